import pickle

import numpy as np
import pytest

import icebreaker

QUICK = "icebreaker:simulations=8,route_budget=0"


def keys_of(agent, game, state, frames):
    keys = []
    for _ in range(frames):
        keys.append(agent.key(state))
        game.step(state, keys[-1], 0)
    return keys


def test_an_agents_strength_changes_in_mid_round_and_its_copy_remembers_when():
    game = icebreaker.Game()
    plain, turned = (icebreaker.Agent(QUICK, game, "p1") for _ in range(2))
    first, second = game.start(), game.start()
    assert keys_of(plain, game, first, 60) == keys_of(turned, game, second, 60)
    turned.strength = 10
    assert (plain.strength, turned.strength) == (100, 10)
    assert keys_of(plain, game, first, 200) != keys_of(turned, game, second, 200)
    turned.strength = 70
    copy = pickle.loads(pickle.dumps(turned))
    assert copy.strength == 70
    assert keys_of(copy, game, second.copy(), 100) == keys_of(turned, game, second, 100)


def test_only_a_strength_on_the_dial_is_taken_and_only_by_an_agent_with_one():
    game = icebreaker.Game()
    with pytest.raises(ValueError, match="from 0 to 100"):
        icebreaker.Agent(QUICK, game, "p1").strength = float("nan")
    plain = icebreaker.Agent("fsm", game, "p1")
    assert plain.strength is None
    with pytest.raises(ValueError, match="no strength"):
        plain.strength = 5
    with pytest.raises(ValueError, match="No opponent here has a strength"):
        icebreaker.FightingEnv(opponent="fsm").set_opponent_strength(5)


def test_an_environments_opponent_keeps_its_strength_through_copies_and_episodes():
    env = icebreaker.FightingEnv(opponent=QUICK, hp=5000)
    env.reset(seed=1)
    for strength in (0, 90, 30):
        for _ in range(5):
            env.step("STAND_B")
        env.set_opponent_strength(strength)
    copy = pickle.loads(pickle.dumps(env))
    for _ in range(20):
        assert np.array_equal(env.step("CROUCH_B")[0], copy.step("CROUCH_B")[0])
    copy.reset()
    assert copy.opponent_strength() == 30
    copy.reset(options={"opponent": "icebreaker:strength=5"})
    assert copy.opponent_strength() == 5


def test_each_of_many_environments_has_its_own():
    envs = icebreaker.FightingVectorEnv(3, opponent=QUICK)
    envs.reset(seed=1)
    envs.set_opponent_strength([10, 20, 30])
    assert envs.opponent_strengths() == [10, 20, 30]
    with pytest.raises(ValueError, match="one strength, or 3"):
        envs.set_opponent_strength([1, 2])
