"""A large vector plays in the vector lanes, and a single environment never does."""

import pickle

import numpy as np
import pytest

from icebreaker import FightingEnv, FightingVectorEnv

COUNT = 26


def first_allowed(_, mask):
    return int(np.flatnonzero(mask)[0])


@pytest.mark.parametrize("opponent", ["random", "ppo", ["random", "fsm", first_allowed]])
@pytest.mark.parametrize(
    ("observation", "stepping", "steps"),
    [("data", "every-frame", 330), ("data", "frameskip", 30), ("present-2", "moves", 30)],
)
def test_a_vector_plays_as_single_ones_through_a_pickle(observation, stepping, steps, opponent):
    settings = {"observation": observation, "stepping": stepping, "opponent": opponent}
    settings |= {"side": "random", "character": "FLOE", "round_frames": 200, "hp": 40}
    vector = FightingVectorEnv(COUNT, threads=2, **settings)
    vector.reset(seed=5)
    singles = [FightingEnv(**settings) for _ in range(COUNT)]
    for index, single in enumerate(singles):
        single.reset(seed=5 + index)
    playing = np.ones(COUNT, np.bool_)
    for step, actions in enumerate(np.random.default_rng(0).integers(56, size=(steps, COUNT))):
        if step == steps // 5:
            vector = pickle.loads(pickle.dumps(vector))
        observations, rewards, over, _, info = vector.step(actions)
        for index in np.flatnonzero(playing):
            seen, reward, is_over, _, facts = singles[index].step(actions[index])
            assert np.array_equal(observations[index], seen)
            assert (rewards[index], over[index]) == (reward, is_over)
            for key in ("action_mask", "hp", "opponent_hp", "frame", "side"):
                assert np.array_equal(info[key][index], facts[key]), key
            assert vector.true_state(index) == singles[index].true_state
        playing &= ~over
    assert np.count_nonzero(~playing) > COUNT / 2


def test_a_step_that_an_opponent_breaks_leaves_every_round_between_two_frames():
    calls = iter(range(10_000))

    def fails_once(observation, mask):
        if next(calls) == 150:
            raise KeyError("once")
        return first_allowed(observation, mask)

    settings = {"observation": "present", "stepping": "moves", "character": "FLOE"}
    vector = FightingVectorEnv(COUNT, opponent=["ppo", fails_once], **settings)
    vector.reset(seed=1)
    actions = np.full(COUNT, 3)
    frames = np.zeros(COUNT, np.int32)
    with pytest.raises(KeyError):
        while True:
            frames = vector.step(actions)[4]["frame"]
    halted = np.array([vector.true_state(index).frame for index in range(COUNT)])
    assert np.all(halted >= frames)
    assert np.all(vector.step(actions)[4]["frame"] >= halted)
