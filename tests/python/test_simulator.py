import copy
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import ROOT
from icebreaker import Action, Game, Key, State


def busy_states(game, count):
    """From random play with energy to spare, so that some have attacks and projectiles."""
    start = game.start()
    start.p1.energy = start.p2.energy = 300
    return [game.rollout(start, 20 + 7 * seed, seed=seed) for seed in range(count)]


def test_a_step_is_in_place_and_copies_stay_apart():
    game = Game("floe", "BERG", hp=(300, 50))
    state = game.start()
    copies = [state.copy(), copy.copy(state), copy.deepcopy(state)]
    for _ in range(60):
        game.step(state, Key.RIGHT, np.uint8(0))
    assert (state.frame, state.p1.action, state.p1.key) == (60, Action.FORWARD_WALK, Key.RIGHT)
    assert (state["p1"].hp, state["P2"].hp, game.p2.name) == (300, 50, "BERG")
    assert all(each == game.start() != state for each in copies)
    assert state != 3


def test_states_survive_pickling_with_their_attacks_and_key_histories():
    game = Game()
    states = busy_states(game, 100)
    assert any(state.projectiles for state in states) and any(state.p1.attack for state in states)
    assert pickle.loads(pickle.dumps(states)) == states
    projectiles = [state.projectiles for state in states]
    assert pickle.loads(pickle.dumps(projectiles)) == projectiles
    assert len({state.to_bytes() for state in states + copy.deepcopy(states)}) == 100
    whole = states[0].to_bytes()
    for damaged in (b"", whole[:-4], whole + b"\0" * 4, whole[:44] + b"\x70" + whole[45:]):
        with pytest.raises(ValueError, match="no state"):
            State.from_bytes(damaged)
    with pytest.raises(ValueError, match="later Icebreaker"):
        State.from_bytes(b"\2" + whole[1:])


def test_a_pickled_game_needs_no_files():
    shutil.copytree(ROOT / "simulator/characters/SLEET", "mine/OWN")
    game = Game("OWN", "FLOE", characters=Path("mine"), rules="7.1", rebalance=4, time_mode=True)
    saved = pickle.dumps(game)
    shutil.rmtree("mine")
    again = pickle.loads(saved)
    assert (again.p1.name, again.rules, again.time_mode) == ("OWN", "7.1", True)
    assert again.rollout(again.start(), 3600, seed=1) == game.rollout(game.start(), 3600, seed=1)
    assert repr(pickle.loads(pickle.dumps(game.p1))["STAND_B"]) == repr(game.p1["STAND_B"])
    assert f"frames={game.p1['STAND_B'].frames}," in repr(game.p1["STAND_B"])


def test_a_state_set_up_by_hand_plays_as_it_should():
    game = Game()
    jab = game.p1[Action.STAND_A].attack
    state = game.standing(80)
    assert game.distance(state) == 80
    state.p2.hp = jab.hit_damage
    game.begin_action(state, "p1", "stand_a")
    while not game.is_over(state):
        game.step(state, 0, 0)
    assert (game.winner(state), state.frame) == ("p1", jab.start_up + 1)

    state = game.standing(600)
    body = game.body(state, "p2")
    state.projectiles = [icebreaker.Attack(Action.STAND_D_DF_FA, "p1", body.left, body.top)]
    game.step(state, 0, 0)
    assert state.p2.hp == 400 - game.p1[Action.STAND_D_DF_FA].attack.hit_damage
    assert game.winner(state) is None and state.projectiles == ()


def test_a_fighter_keeps_its_state_alive():
    fighter = Game().start().p2
    others = [Game(hp=7).start() for _ in range(10)]
    assert (fighter.hp, others[0].p2.hp) == (400, 7)


def test_every_legal_move_comes_out():
    game = Game()
    start = game.standing(700)
    assert Action.STAND_D_DF_FC not in game.legal_moves(start, "p1")
    start.p1.energy = 300
    moves = game.legal_moves(start, "p1")
    assert sorted(moves) == sorted(
        icebreaker.from_gym(np.flatnonzero(game.action_mask(start, "p1")))
    )
    assert len(moves) > 25
    for move in moves:
        state = start.copy()
        assert game.step_moves(state, move, None) == state.frame
        assert state.p1.action == move
    assert game.legal_moves(state, "p1") == []
    with pytest.raises(ValueError, match="P1 cannot begin STAND_A"):
        game.step_moves(state, Action.STAND_A, None)


def test_stepping_by_moves_always_reaches_a_choice_or_the_end():
    game, random = Game("SLEET", "BERG"), np.random.default_rng(0)
    state = game.start()
    while not game.is_over(state):
        options = [game.legal_moves(state, side) for side in ("p1", "p2")]
        assert any(options)
        game.step_moves(
            state, *[each[random.integers(len(each))] if each else None for each in options]
        )
    assert state.p1.hp < 400 and state.p2.hp < 400


def test_key_for_enters_a_special():
    game = Game()
    state, done, keys = game.standing(700), False, []
    state.p2.energy = 300
    while not done:
        key, done = game.key_for(state, "p2", Action.STAND_D_DF_FC)
        game.step(state, 0, key)
        keys.append(key)
    assert keys == [Key.DOWN, Key.DOWN | Key.LEFT, Key.LEFT | Key.C]
    assert state.p2.action == Action.STAND_D_DF_FC


@pytest.mark.parametrize("count", [1, 5, 40])
@pytest.mark.parametrize("hp", [400, 50_000])
def test_batched_rollouts_equal_single_ones(count, hp):
    game = Game("FLOE", "SLEET", hp=hp)
    starts = busy_states(game, 37)
    plan = [Action.DASH, (Action.STAND_GUARD, 9), "stand_b"]
    ends = game.rollouts(starts, 90, count, p2=plan, seed=3, keep_states=True)
    assert ends.states[::count] == [game.rollout(each, 90, p2=plan, seed=3) for each in starts]
    assert ends.hp.shape == (37, count, 2)
    assert ends.hp.reshape(-1, 2).tolist() == [[s.p1.hp, s.p2.hp] for s in ends.states]
    assert ends.energy[..., 1].ravel().tolist() == [s.p2.energy for s in ends.states]
    assert ends.centre_x[..., 0].ravel().tolist() == [
        game.body(s, "p1").centre_x for s in ends.states
    ]
    assert len({each.to_bytes() for each in ends.states[:count]}) == count
    more = game.rollouts(starts, 90, 64, p2=plan, seed=3)
    assert np.array_equal(more.centre_x[:, :count], ends.centre_x)


def test_rollouts_repeat_only_under_a_seed():
    game = Game()
    assert game.rollout(game.start(), 3600) != game.rollout(game.start(), 3600)
    assert game.rollout(game.start(), 99, seed=np.int64(1)) == game.rollout(
        game.start(), 99, seed=1
    )


def test_plans_come_as_an_array_with_a_row_each():
    game = Game()
    state = game.standing(80)
    state.p1.energy = 100
    plans = [[Action.THROW_A, Action.STAND_B], [Action.BACK_STEP]]
    array = np.array([plans[0], [*plans[1], -1]])
    ends = game.rollouts(state, 100, p1=array, then="rest", keep_states=True)
    assert ends.states == [game.rollout(state, 100, p1=plan, then="rest") for plan in plans]
    assert ends.hp[0, 0, 1] < ends.hp[1, 0, 1] == 400
    assert game.rollouts([], 10).hp.shape == (0, 1, 2)


def test_keys_in_a_batch_equal_steps():
    game = Game(rules="7.1", hp=60)
    starts = busy_states(game, 35)
    keys = np.random.default_rng(0).integers(128, size=(35, 60, 2)).repeat(4, axis=1)
    ends = game.play_keys(starts, keys, keep_states=True)
    for state, own in zip(starts, keys, strict=True):
        for pair in own:
            if not game.is_over(state):
                game.step(state, *pair)
    assert ends.states == starts
    assert ends.frame.tolist() == [state.frame for state in starts]


def test_frame_data_is_that_of_the_files():
    berg = icebreaker.read_character("berg")
    rows = (ROOT / "simulator/characters/BERG/Motion.csv").read_text().splitlines()
    row = dict(zip(rows[0].split(","), rows[1 + int(Action.STAND_B)].split(","), strict=True))
    kick = berg["STAND_B"]
    assert (kick.frames, kick.attack.hit_damage) == (
        int(row["frameNumber"]),
        int(row["attack.HitDamage"]),
    )
    facts = berg.frame_data(Action.STAND_B)
    assert facts.start_up + facts.active + facts.recovery == kick.frames
    assert icebreaker.character_names() == ["FLOE", "SLEET", "BERG"]


def test_the_two_orders_of_actions_convert():
    names = icebreaker.FightingEnv().action_names
    assert [Action.from_gym(i).name for i in range(56)] == names
    assert (Action(27).name, names[27]) == ("STAND_A", "CROUCH_GUARD_RECOV")
    assert icebreaker.to_gym([27, 0]).tolist() == [Action.STAND_A.gym_index, names.index("NEUTRAL")]
    assert icebreaker.from_gym(icebreaker.to_gym(range(56))).tolist() == list(range(56))
    assert icebreaker.to_gym([Action.DASH]).tolist() == [names.index("DASH")]
    assert (np.array([27, 3]) == Action.DASH).tolist() == [False, True]
    with pytest.raises(IndexError):
        np.zeros(56)[Action.DASH]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda g, s: Game("FLO"), "Did you mean 'FLOE'"),
        (lambda g, s: Game("ZEN"), "FIGHTINGICE_HOME"),
        (lambda g, s: Game(characters="nowhere"), "holds no character"),
        (lambda g, s: Game(rules="8"), "rule set"),
        (lambda g, s: Game(hp=0), "hp is a whole number"),
        (lambda g, s: Game(rebalance=True), "rebalance is a seed"),
        (lambda g, s: g.step(s, Action.STAND_A, 0), "step_moves"),
        (lambda g, s: g.step(s, 128, 0), "no key 128"),
        (lambda g, s: g.step(s, 1.0, 0), "is no key"),
        (lambda g, s: g.step_moves(s, 27, None), "from_gym"),
        (lambda g, s: g.legal_moves(s, "left"), "no side"),
        (lambda g, s: g.rollout(s, 9, p1=[27]), "from_gym"),
        (lambda g, s: g.rollout(s, 9, p1=["STAND_Z"]), "Did you mean"),
        (lambda g, s: g.rollout(s, 9, p1=[Action.DASH] * 256), "up to 255"),
        (lambda g, s: g.rollouts([s] * 2, 9, p1=np.zeros((3, 1), int)), "the same number"),
        (lambda g, s: g.rollouts(s, 9, 10**9), "at most"),
        (lambda g, s: g.rollouts(s, 9, then="idle"), "'random', 'rest'"),
        (lambda g, s: g.play_keys(s, np.full((1, 1, 2), 200)), "from 0 to 127"),
        (lambda g, s: setattr(s.p1, "x", 2**40), "x is from"),
        (lambda g, s: setattr(s, "frame", -1), "frame is from 0"),
        (lambda g, s: Action.from_gym(Action.DASH), "no environment's number"),
        (lambda g, s: icebreaker.from_gym([Action.DASH]), "whole numbers"),
        (lambda g, s: icebreaker.Agent("jar:MctsAi", g, "p1"), "is a jar"),
        (lambda g, s: icebreaker.to_gym([-1]), "from 0 to 55"),
    ],
)
def test_mistakes_are_named(mistake, message):
    game = Game()
    with pytest.raises((TypeError, ValueError), match=message):
        mistake(game, game.start())


def test_the_columns_name_the_values():
    game = Game()
    state = game.standing(96)
    state.p1.hp, state.p2.energy, state.p2.combo = 100, 150, 2
    game.begin_action(state, "p2", Action.THROW_A)
    state.projectiles = [icebreaker.Attack(Action.STAND_D_DF_FA, "p2", 0, 0)]

    def named(observation):
        columns = icebreaker.observation_columns(observation)
        assert len(set(columns)) == len(columns)
        return dict(zip(columns, game.observe(state, "p1", observation).tolist(), strict=True))

    data, present = named("data"), named("present")
    assert (data["own.hp"], data["their.energy"], data["their.action.THROW_A"]) == (0.25, 0.5, 1)
    assert data["p1.projectile0.damage"] == 0 < data["p2.projectile0.damage"]
    assert (present["own.hp"], present["their.energy"], present["their.combo"]) == (0.25, 0.5, 0.5)
    assert present["distance"] == pytest.approx(game.distance(state) / 960)
    ones = "facing_each_other own.control own.stance.STAND their.doing.throwing their.move.throw"
    assert [present[name] for name in [*ones.split(), "their.projectile.exists"]] == [1] * 6
    second = named("present-2")
    assert second.items() >= present.items()
    assert second["own.walk_speed"] == pytest.approx(game.p1[Action.FORWARD_WALK].speed_x / 10)
    assert (second["rules_of_7_1"], second["own.STAND_A.links"]) == (0, 1)
    kick = game.p1[Action.STAND_B].attack.hit_damage
    assert present["own.STAND_B.damage"] == pytest.approx(kick / 50)
