"""Copies and pickles of agents and predictors."""

import copy
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import ROOT
from icebreaker import Agent, Game, Predictor

COPIERS = [copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))]


def play_round(game, agent):
    state = game.start()
    while not game.is_over(state):
        game.step(state, agent.key(state), state.frame // 7 * 5 % 128)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", icebreaker.agent_names())
def test_an_agents_copies_go_on_as_it_does(name):
    game, random = Game("SLEET", "BERG", round_frames=90, rebalance=1), np.random.default_rng(0)
    cheaply = {"plans": "plans:simulations=64", "icebreaker": "icebreaker:simulations=16"}
    agent, copiers = Agent(cheaply.get(name, name), game, "p2", seed=2**63 + 5), list(COPIERS)
    twins = [copy.copy(agent)]
    for number in range(5):
        state = game.start()
        while not game.is_over(state):
            if (number, state.frame) in [(1, 50), (3, 0), (3, 70)]:
                twins.append(copiers.pop()(agent))
            if state.frame == 30:
                state.p1.x, state.p2.energy = state.p2.x - 100, 200
            key = agent.key(state)
            assert [twin.key(state) for twin in twins] == [key] * len(twins)
            assert {twin.value() for twin in twins} == {agent.value()}
            game.step(state, int(random.integers(128)), key)
    assert not copiers


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_has_the_same_dice_for_its_moves(copier):
    game = Game()
    agent, state = Agent("sample-mcts:playouts=5", game, "p1"), game.standing(200)
    agent.move(state)
    twin = copier(agent)
    assert np.array_equal(twin.probabilities(state), agent.probabilities(state))
    moves = [agent.move(state) for _ in range(8)]
    assert [twin.move(state) for _ in range(8)] == moves
    assert len(set(moves)) > 1


def test_an_agents_weights_travel_with_it():
    game = Game()
    shutil.copy(ROOT / "aiData/ppo/ppo.net", "mine.net")
    agent, state = Agent("ppo:weights=mine.net", game, "p1"), game.standing(200)
    saved = pickle.dumps(agent)
    Path("mine.net").unlink()
    assert np.array_equal(pickle.loads(saved).probabilities(state), agent.probabilities(state))


def test_an_agents_pickle_holds_one_game_at_two_bytes_a_frame():
    game = Game(round_frames=1000, time_mode=True)
    agent, sizes = Agent("fsm", game, "p1"), []
    empty = len(pickle.dumps(agent))
    for _ in range(30):
        play_round(game, agent)
        sizes.append(len(pickle.dumps(agent)) - empty)
    assert 6000 < max(sizes) < 7000


def test_what_an_agent_has_learned_lasts_into_its_next_game():
    game = Game(round_frames=40)
    agent = Agent("icebreaker:simulations=0", game, "p1")
    for _ in range(4):
        assert b"icebreaker-habits" not in pickle.dumps(agent)
        play_round(game, agent)
    assert b"icebreaker-habits" in pickle.dumps(agent)


def test_a_copy_that_would_have_played_otherwise_says_so():
    game = Game(round_frames=100)
    agent = Agent("random", game, "p1", seed=7)
    play_round(game, agent)
    with pytest.warns(UserWarning, match="chose other keys"):
        pickle.loads(pickle.dumps(agent).replace(b"dseed\x07", b"dseed\x08"))


@pytest.mark.parametrize("kind", ["agent", "predictor"])
def test_a_later_releases_pickle_is_refused_by_name(kind):
    saved = pickle.dumps(Agent("fsm", Game(), "p1") if kind == "agent" else Predictor(Game(), "p1"))
    header = f"icebreaker-{kind}gversion".encode()
    with pytest.raises(ValueError, match=f"reads icebreaker-{kind} up to version 1"):
        pickle.loads(saved.replace(header + b"\x01", header + b"\x02"))


def knowledge(predictor):
    seen = [predictor.observation(name).tolist() for name in ("data", "present-2")]
    terms = predictor.game.rules, predictor.game.hp, predictor.game.time_mode
    return predictor.present, predictor.legal_moves, seen, terms


@pytest.mark.filterwarnings("ignore:The predictor has seen the rules of 7.1")
@pytest.mark.parametrize("misses_frames", [False, True])
def test_a_predictors_copies_go_on_as_it_does(misses_frames):
    """It is told the wrong rules and HP, and must keep what it has found out."""
    game = Game("SLEET", "BERG", rules="7.1", hp=(900, 700), round_frames=500)
    random, key = np.random.default_rng(1), 0
    predictor = Predictor(Game("SLEET", "BERG"), "p2")
    everyone, sizes = [predictor], []

    def sometimes_copy():
        if random.random() < 0.05:
            everyone.append(COPIERS[random.integers(3)](everyone[-1]))
            del everyone[1:-3]
            sizes.append(len(pickle.dumps(predictor._native)))

    for _round in range(3):
        state, past = game.start(), [None] * 14
        while not game.is_over(state):
            game.step(state, state.frame // 5 * 37 % 128, key)
            past.append(state.copy())
            if misses_frames and state.frame > 20 and random.random() < 0.05:
                continue
            sometimes_copy()
            for each in everyone:
                each.observe(past[-15], state.p2.control)
            sometimes_copy()
            assert all(knowledge(each) == knowledge(predictor) for each in everyone)
            if moves := predictor.legal_moves:
                move = moves[random.integers(len(moves))]
                for each in everyone:
                    each.start(move)
            sometimes_copy()
            (key,) = {each.key() for each in everyone}
    assert (predictor.game.rules, predictor.game.hp) == ("7.1", (900, 700))
    assert len(sizes) > 100
    assert max(sizes) - min(sizes) < 1000


def test_a_predictors_copy_is_its_own():
    predictor = Predictor(Game(), "p1")
    twin = copy.copy(predictor)
    predictor.observe(None, True)
    assert (predictor.present.frame, twin.present.frame) == (1, 0)
    with pytest.raises(ValueError, match="on every frame"):
        copy.copy(predictor).observe(None, True)
