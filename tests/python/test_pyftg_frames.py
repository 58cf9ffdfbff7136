"""States to pyftg's frames and their JSON, and back."""

import json
import sys

import numpy as np
import pytest
from pyftg import FrameData

from captures import captured_messages, captured_replay
from conftest import HAS_PYFTG
from icebreaker import Action, Game, Predictor

needs_pyftg = pytest.mark.skipif(not HAS_PYFTG, reason="needs the real pyftg")


def random_states(game, frames=600):
    state, random = game.start(), np.random.default_rng(0)
    while state.frame < frames:
        yield state.copy()
        state.p1.energy = state.p2.energy = 300
        if state.frame % 100 == 20:
            game.begin_action(state, ["p1", "p2"][state.frame // 100 % 2], Action.STAND_D_DF_FA)
        game.step(state, *random.integers(128, size=2))


def shown(state):
    """All but the keys."""
    fields = "hp energy x y vx vy timer combo last_hit_frame action stance facing_right control"
    names = [*fields.split(), "confirmed"]
    fighters = [[getattr(f, name) for name in names] for f in (state.p1, state.p2)]
    attacks = [state.p1.attack, state.p2.attack, *state.projectiles]
    return state.frame, fighters, [a and (a.owner, a.left, a.top, a.age) for a in attacks]


def attacks_in(frame):
    return [*(each["attack_data"] for each in frame["character_data"]), *frame["projectile_data"]]


def real_game(reference):
    """Each frame's game, state and round, with the real server's undelayed frame of it."""
    replay = captured_replay(reference)
    frames = [message for message in captured_messages(reference) if message.state_flag == 3]
    return replay.game, list(zip(replay.states(), replay.round.tolist(), frames, strict=True))


def test_a_state_comes_back_from_its_json_as_text_or_a_dictionary():
    game = Game("SLEET", "BERG", hp=5000)
    states = list(random_states(game))
    for state in states:
        text, frame = game.to_pyftg_json(state), game.to_pyftg_dict(state)
        assert json.loads(text) == frame
        for form in (text, text.encode(), frame):
            assert shown(game.from_pyftg(form)) == shown(state)
    assert any(state.projectiles for state in states)
    assert game.from_pyftg(game.to_pyftg_json(None)) is None


def test_an_attack_keeps_its_own_identifier_from_state_to_state():
    game, ages = Game("SLEET", "BERG", hp=5000), {}
    for state in random_states(game):
        for attack in attacks_in(game.to_pyftg_dict(state)):
            if not attack["empty_flag"]:
                ages.setdefault(attack["identifier"], []).append(attack["current_frame"])
    assert len(ages) > 10
    assert all(each == list(range(each[0], each[-1] + 1)) for each in ages.values())
    assert {each[0] for each in ages.values()} == {0}


def test_a_predictor_takes_json():
    game = Game(hp=5000)
    by_text, by_state = Predictor(game, "p1"), Predictor(game, "p1")
    state, past = game.start(), [None] * 14
    for frame in range(100):
        game.step(state, by_text.sent(by_state.sent(frame % 128)), 0)
        past.append(state.copy())
        present = by_text.observe(game.to_pyftg_json(past[-15]), state.p1.control)
        assert shown(present) == shown(by_state.observe(past[-15], state.p1.control))


def test_a_bad_frame_is_named():
    game = Game()
    good = game.to_pyftg_dict(game.standing(100))

    def with_fighter(**changes):
        return {**good, "character_data": [{**good["character_data"][0], **changes}] * 2}

    for frame, complaint in [
        ("{", "no JSON.*to_dict"),
        ("[]", "has no empty_flag"),
        (7, "has no empty_flag"),
        ({**good, "projectile_data": 3}, "projectile_data is no list"),
        ({**good, "character_data": [None, None], "current_frame_number": 3}, "blind-player"),
        (with_fighter(action=56), "action is '56'.*0 to 55"),
        (with_fighter(hp="full"), "hp is .*full"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            game.from_pyftg(frame)
    with pytest.raises(ValueError, match="counted from 1"):
        game.to_pyftg_json(game.start(), round=0)


def test_only_pyftgs_own_class_needs_pyftg(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyftg", None)
    game = Game()
    assert json.loads(game.to_pyftg_json(game.start(), round=2))["current_round"] == 2
    with pytest.raises(ImportError, match="to_pyftg_json"):
        game.to_pyftg(game.start())


@needs_pyftg
def test_the_json_is_pyftgs_own():
    game = Game("SLEET", "BERG", hp=5000)
    for state in random_states(game):
        frame = game.to_pyftg(state)
        assert isinstance(frame, FrameData)
        assert json.dumps(frame.to_dict()) == game.to_pyftg_json(state)
        assert shown(game.from_pyftg(frame)) == shown(state)
    assert game.to_pyftg(None) == FrameData()


def test_the_fighters_are_as_the_real_server_showed_them(reference):
    game, frames = real_game(reference)
    for state, number, message in frames[::5]:
        ours, real = game.to_pyftg_dict(state, round=number), message.non_delay_frame_data
        assert ours["current_frame_number"] == real.current_frame_number
        for fighter, theirs in zip(ours["character_data"], real.character_data, strict=True):
            plain = {name: value for name, value in fighter.items() if isinstance(value, int)}
            assert plain == {name: getattr(theirs, name) for name in plain}
            assert len(plain) == 22


@needs_pyftg
def test_only_identifiers_and_sound_slots_differ_from_the_real_servers_frames(reference):
    def knowable(frame):
        for attack in attacks_in(frame):
            attack["identifier"] = len(attack["identifier"])
        for fighter in frame["character_data"]:
            fighter["projectile_attack"] = len(fighter["projectile_attack"])
        return json.dumps(frame)

    game, frames = real_game(reference)
    for state, number, message in frames:
        real = FrameData.from_proto(message.non_delay_frame_data).to_dict()
        assert shown(game.from_pyftg(real)) == shown(state)
        assert knowable(game.to_pyftg_dict(state, round=number)) == knowable(real)
    assert game.to_pyftg(None) == FrameData.from_proto(frames[0][2].frame_data)
