"""A user's script, with what it computed."""

import hashlib
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import icebreaker_gym

EPISODES = {
    ("DataFrameskip", "data", "fsm"): "f8eccaec3025c762",
    ("DataNoFrameskip", "data", "random"): "3a71dace1061329a",
    ("DataFrameskip", "present", "ppo"): "4f58bb7cb711c232",
    ("DisplayFrameskip", "display", "utility"): "3cf16f3f2e85b43e",
}


@pytest.fixture(autouse=True)
def bundled_characters(monkeypatch):
    monkeypatch.delenv("FIGHTINGICE_HOME", raising=False)


@pytest.mark.parametrize("episode", EPISODES)
def test_an_episode_is_as_it_was(episode, tmp_path):
    name, observation, opponent = episode
    env = gymnasium.make(
        f"Fightingice{name}-v0",
        observation=observation,
        opponent=opponent,
        side="random",
        character="FLOE",
        opponent_character="BERG",
        rebalance=True,
    )
    digest = hashlib.sha256()
    for seed in (1, 2):
        seen, info = env.reset(seed=seed)
        over, steps = False, 0
        while not over:
            steps += 1
            allowed = np.flatnonzero(env.unwrapped.action_masks())
            seen, reward, over, _, info = env.step(allowed[steps * 7 % len(allowed)])
            facts = (reward, info["hp"], info["opponent_hp"], info["frame"], info["side"])
            digest.update(seen.tobytes() + repr(facts).encode())
        digest.update(f"{info['winner']} {info['knockout']}".encode())
    env.unwrapped.save_replay(tmp_path / "episode.dat")
    digest.update((tmp_path / "episode.dat").read_bytes())
    assert digest.hexdigest()[:16] == EPISODES[episode]


def test_the_classes_take_the_same_arguments():
    single = icebreaker_gym.FightingEnv("rgb_array", False, stepping="every-frame")
    single.reset(seed=0, options={"opponent": "icebreaker:trials=0,foresee=20"})
    assert single.render().shape == (320, 480, 3)
    assert single.description["observation"] == "data-1"
    many = icebreaker_gym.FightingVectorEnv(2, None, True, opponent="fsm")
    many.reset(seed=[1, 2])
    assert many.step(np.zeros(2, np.int64))[0].shape == (2, 143)
    assert len(many.action_names) == 56
    assert callable(icebreaker_gym.export_mlp)


def test_pickles_of_version_1_open_and_go_on():
    stored = (Path(__file__).with_name("files") / "python.pickle").read_bytes()
    game, state, later, replay, rounds = pickle.loads(stored)
    assert state.projectiles and game.rollout(state, 100, seed=1) == later
    assert replay.state(-1) == rounds.native.state(0)
    rounds.step()
    assert rounds.native.state(0).frame > len(replay) > 100
