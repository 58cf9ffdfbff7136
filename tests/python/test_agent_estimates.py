import numpy as np
import pytest

import icebreaker
from icebreaker import Action, Agent, Game

WITH_A_VALUE = ["blind", "icebreaker", "ppo", "teacher", "mcts", "sample-mcts"]
WITH_PROBABILITIES = [*WITH_A_VALUE, "sac", "random"]


def positions(game, count=6):
    states = (game.rollout(game.standing(150), 10 * n, seed=n) for n in range(100))
    return [state for state in states if state.p1.control][:count]


@pytest.mark.parametrize("name", icebreaker.agent_names())
def test_an_agent_gives_the_numbers_that_it_has(name):
    game = Game()
    agent, state = Agent(name, game, "p1"), game.standing(150)
    probabilities, value = agent.probabilities(state), agent.value(state)
    assert (probabilities is not None) == (name in WITH_PROBABILITIES)
    assert (value is not None) == (name in WITH_A_VALUE)
    if probabilities is not None:
        assert probabilities.shape == (56,)
        assert probabilities.min() >= 0
        assert probabilities.sum() == pytest.approx(1, abs=1e-12)
    game.begin_action(state, "p1", Action.DOWN)
    assert agent.move(state) is agent.probabilities(state) is agent.value(state) is None


@pytest.mark.parametrize(
    "name",
    ["icebreaker", "icebreaker:prior_weight=0", "icebreaker:simulations=0", "ppo:temperature=0"],
)
def test_the_move_is_the_likeliest_in_either_order_of_asking(name):
    game = Game()
    agent, untroubled = Agent(name, game, "p1", seed=3), Agent(name, game, "p1", seed=3)
    for state in positions(game):
        before = agent.probabilities(state)
        move = agent.move(state)
        assert move == untroubled.move(state) == Action.from_gym(before.argmax())
        assert np.array_equal(untroubled.probabilities(state), before)
        assert not before[~game.action_mask(state, "p1")].any()


def test_the_champion_gives_a_share_to_each_move_that_it_searched():
    game = Game()
    probabilities = Agent("icebreaker:candidates=6", game, "p1").probabilities(game.standing(600))
    assert np.count_nonzero(probabilities) == 6


def test_a_search_gives_shares_of_its_playouts():
    game = Game()
    agent, state = Agent("mcts:playouts=200", game, "p1"), game.standing(100)
    visits = 200 * agent.probabilities(state)
    assert np.allclose(visits, visits.round())
    assert Action.from_gym(visits.argmax()) == agent.move(state)


def test_a_network_draws_its_moves_by_its_probabilities():
    game = Game()
    agent, state = Agent("ppo:temperature=2", game, "p1"), game.standing(300)
    probabilities = agent.probabilities(state)
    drawn = np.bincount([agent.move(state).gym_index for _ in range(400)], minlength=56) / 400
    assert probabilities.max() < 0.9
    assert np.abs(drawn - probabilities).max() < 0.08


@pytest.mark.parametrize("name", WITH_A_VALUE)
def test_a_value_is_in_hp_for_the_agents_own_side(name):
    game = Game()
    for side, victim in [("p1", "p2"), ("p2", "p1")]:
        state = game.standing(80)
        state[side].energy = 300
        game.begin_action(state, victim, Action.STAND_RECOV)
        state[victim].timer = 50
        assert 5 < Agent(name, game, side).value(state) < 500


@pytest.mark.parametrize("name", ["icebreaker", "ppo", "sample-mcts"])
def test_the_last_decision_under_the_delay_is_kept_for_its_round(name):
    game = Game(round_frames=240)
    asked, untroubled = Agent(name, game, "p1"), Agent(name, game, "p1")
    assert asked.probabilities() is asked.value() is asked.decision_frame is None
    state, decisions = game.start(), {}
    while not game.is_over(state):
        key = asked.key(state)
        assert key == untroubled.key(state)
        if asked.decision_frame == state.frame:
            decisions[state.frame] = asked.probabilities().tolist(), asked.value()
        elif decisions:
            assert (asked.probabilities().tolist(), asked.value()) == decisions[max(decisions)]
        game.step(state, key, 0)
    assert 5 < len(decisions) < 200
    assert len({value for _, value in decisions.values()}) > 3
    asked.key(game.start())
    assert asked.probabilities() is asked.decision_frame is None
