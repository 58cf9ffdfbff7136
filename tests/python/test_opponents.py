"""Policies and pyftg bots as an environment's opponents."""

import copy
import pickle
import threading
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from bots.kicker import Kicker
from conftest import needs_linux
from policies import FLOE, Hasher

JAB = icebreaker.Action.STAND_A.gym_index
BRIEF = {**FLOE, "round_frames": 300}


def finish(env):
    while not env.step(JAB)[2]:
        pass
    return env.true_state


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("opponent", [Hasher("present", "moves"), Kicker()], ids=type)
def test_each_environment_of_a_vector_has_its_own_state(opponent, threads):
    envs = icebreaker.FightingVectorEnv(3, opponent=opponent, threads=threads, **BRIEF)
    envs.reset(seed=10)
    ends = {}
    while len(ends) < 3:
        for index in np.flatnonzero(envs.step(np.full(3, JAB))[2]):
            ends.setdefault(index, envs.true_state(index))
    for index, end in ends.items():
        env = icebreaker.FightingEnv(opponent=opponent, **BRIEF)
        env.reset(seed=10 + int(index))
        assert finish(env) == end
    assert ends[0] != ends[1]


def test_a_policy_is_told_of_each_round_with_a_new_seed():
    seeds = []

    class Listener(icebreaker.Policy):
        def begin_round(self, seed):
            seeds.append(seed)

        def act(self, observation, mask):
            return "STAND"

    for _ in range(2):
        envs = icebreaker.FightingVectorEnv(2, opponent=Listener(), **BRIEF)
        envs.reset(seed=0)
        while len(seeds) % 6 != 4:
            envs.step(np.full(2, JAB))
        seeds += [None, None]
    assert len(set(seeds[:4])) == 4
    assert seeds[:6] == seeds[6:]


@pytest.mark.parametrize("opponent", [Hasher("present-2", "long-guards"), Kicker], ids=str)
def test_a_copy_in_mid_round_goes_on_as_the_original(opponent):
    env = icebreaker.FightingEnv(opponent=[opponent], **BRIEF)
    _, info = env.reset(seed=1)
    assert info["opponent"] in ("Hasher", "Kicker")
    for _ in range(4):
        env.step(JAB)
    copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    assert finish(env) == finish(copies[0]) == finish(copies[1])


@needs_linux
def test_a_pyftg_bot_in_a_file_plays_as_its_class_does():
    ends = []
    for opponent in (Kicker, Path(__file__).with_name("bots") / "kicker.py"):
        env = icebreaker.FightingEnv(opponent=opponent, **BRIEF)
        env.reset(seed=2)
        ends.append(finish(env))
    assert ends[0] == ends[1]
    assert ends[0].p2.x != env.game.start().p2.x


def test_what_a_pyftg_bot_raises_reaches_the_caller():
    env = icebreaker.FightingEnv(opponent=Kicker("1 / 0"), **BRIEF)
    env.reset(seed=0)
    with pytest.raises(ZeroDivisionError):
        finish(env)
    with pytest.raises(ValueError, match="reset"):
        env.step(JAB)
    env.reset(options={"opponent": Kicker()})
    assert finish(env).frame == 300


def test_a_policy_that_cannot_be_copied_is_refused_by_a_vector():
    policy = Hasher()
    policy.lock = threading.Lock()
    icebreaker.FightingEnv(opponent=policy, **BRIEF).reset()
    with pytest.raises(ValueError, match=r"own state in each environment.*__deepcopy__"):
        icebreaker.FightingVectorEnv(2, opponent=policy, **BRIEF)
