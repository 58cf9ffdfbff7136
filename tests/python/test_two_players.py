import copy

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import icebreaker
from icebreaker import Action, TwoPlayerEnv, TwoPlayerVectorEnv

INTERFACES = [
    {},
    {"stepping": "every-frame", "delay": 0},
    {"observation": "present", "stepping": "moves", "rules": "7.1"},
    {"observation": "display"},
]


def policy(observation, mask):
    allowed = np.flatnonzero(mask)
    return allowed[int(observation.sum() * 1000) % len(allowed)]


def finish(env, observations, infos):
    steps = []
    while env.agents:
        acting = [agent for agent in env.agents if infos[agent]["acts"]]
        actions = {a: policy(observations[a], infos[a]["action_mask"]) for a in acting}
        observations, rewards, over, _, infos = env.step(actions)
        steps.append((observations, rewards, over, infos))
    return steps


@pytest.mark.parametrize("settings", INTERFACES)
def test_pettingzoos_own_tests_pass(settings):
    tests = pytest.importorskip("pettingzoo.test", reason="needs PettingZoo")
    from pettingzoo.utils import parallel_to_aec

    def make():
        return icebreaker.parallel_env(round_frames=400, **settings)

    tests.parallel_api_test(make(), 1000)
    tests.parallel_seed_test(make)
    tests.api_test(parallel_to_aec(make()), 1000)
    tests.seed_test(lambda: parallel_to_aec(make()))


@pytest.mark.parametrize("settings", INTERFACES)
def test_either_side_sees_what_it_would_alone(settings):
    settings = {"round_frames": 900, **settings}
    env = TwoPlayerEnv(**settings)
    steps = finish(env, *env.reset(seed=0))
    for side in ("p1", "p2"):
        alone = icebreaker.FightingEnv(side=side, opponent=policy, **settings)
        observation, info = alone.reset(seed=0)
        own = []
        while "winner" not in info:
            observation, *_, info = alone.step(policy(observation, info["action_mask"]))
            own.append(observation)
        seen = [step[0][side] for step in steps if step[3][side]["acts"] or step[2][side]]
        assert np.array_equal(seen, own)
        assert sum(step[1][side] for step in steps) == info["hp"] - info["opponent_hp"]
        assert all(env.observation_space(side).contains(step[0][side]) for step in steps)
    assert steps[-1][3]["p1"]["winner"] == (env.game.winner(env.true_state) or "draw")


def test_a_player_without_a_choice_has_one_action():
    env = TwoPlayerEnv(openings="never")
    env.reset(seed=0)
    infos = env.step({"p1": Action.STAND_B, "p2": Action.STAND})[4]
    assert (infos["p1"]["acts"], infos["p2"]["acts"]) == (False, True)
    assert np.flatnonzero(infos["p1"]["action_mask"]).tolist() == [Action.NEUTRAL.gym_index]
    with pytest.raises(ValueError, match="Give actions for"):
        env.step({"p1": 0})
    with pytest.raises(ValueError, match="no opponent"):
        TwoPlayerEnv(opponent="fsm")


def test_a_refused_action_leaves_the_round_as_it_was():
    env, untouched = TwoPlayerEnv(), TwoPlayerEnv()
    start = env.reset(seed=0)
    with pytest.raises(ValueError, match="no action 56"):
        env.step({"p1": 56, "p2": 56})
    expected = finish(untouched, *untouched.reset(seed=0))
    assert data_equivalence(finish(env, *start), expected, exact=True)


def test_it_is_copied_in_mid_round():
    env = TwoPlayerEnv(hp=(80, 60), rebalance=True)
    env.reset(seed=3)
    for action in range(30):
        observations, *_, infos = env.step({"p1": action, "p2": 55 - action})
    again = copy.deepcopy(env)
    assert data_equivalence(
        finish(again, observations, infos), finish(env, observations, infos), exact=True
    )


def test_each_of_a_vector_plays_as_a_single_one_and_then_begins_again():
    settings = {"observation": "present", "stepping": "moves", "hp": 80, "rebalance": True}
    env, envs = TwoPlayerEnv(**settings), TwoPlayerVectorEnv(3, threads=2, **settings)
    observations, info = envs.reset(seed=10)
    assert envs.observation_space.contains(observations)
    for seen, rewards, _, infos in finish(env, *env.reset(seed=12)):
        rows = zip(observations, info["action_mask"], strict=True)
        actions = np.array([[*map(policy, pair, masks)] for pair, masks in rows])
        observations, reward, over, _, info = envs.step(actions)
        assert np.array_equal(observations[2], [seen["p1"], seen["p2"]])
        assert reward[2].tolist() == [rewards["p1"], rewards["p2"]]
        assert info["acts"][2].tolist() == [infos["p1"]["acts"], infos["p2"]["acts"]]
    assert over[2] and info["winner"][2] == infos["p1"]["winner"]
    assert envs.step(envs.action_space.sample())[4]["hp"][2].tolist() == [80, 80]
