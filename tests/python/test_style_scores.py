import copy
import csv
import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import ROOT, run
from icebreaker import Game, Key, State


@pytest.fixture
def characters():
    """Scores go by a character's name alone."""
    for name in ("GARNET", "LUD", "NEZ"):
        shutil.copytree(ROOT / "simulator/characters/FLOE", Path("characters", name))
    return Path("characters").absolute()


def logged(path):
    """A side's rounds, from a style log."""
    rows = list(csv.DictReader(path.read_text().splitlines()))
    return {
        side: [{k[3:]: int(v) for k, v in row.items() if k[:2].lower() == side} for row in rows]
        for side in ("p1", "p2")
    }


def wait(game, state, frames):
    for _ in range(frames):
        game.step(state, Key.NONE, Key.NONE)
    return state


def test_a_stepped_state_has_its_running_scores(characters):
    game = Game("GARNET", "NEZ", characters=characters)
    state = wait(game, game.standing(400), 59)
    assert set(game.style_scores(state, "p1").values()) == {0}
    wait(game, state, 61)
    assert game.style_scores(state, "p1") == {
        "comboCount": 0,
        "ProximityScore": -4,
        "corneredFrames": 0,
    }
    state.p2.energy = 300
    game.step_moves(state, None, "STAND_D_DF_FA")
    assert game.style_scores(state, "p2") == {
        "ProjectileScore": 3,
        "ProximityScore": 4,
        "AntiAirCount": 0,
    }


def test_copies_keep_the_scores_and_equality_ignores_them(characters):
    game = Game("LUD", characters=characters)
    state = wait(game, game.standing(100), 100)
    twins = [state.copy(), copy.copy(state), copy.deepcopy(state)]
    twins.append(pickle.loads(pickle.dumps(state)))
    bare = State.from_bytes(state.to_bytes())
    assert bare == state
    assert bare.to_bytes() == state.to_bytes()
    for each in (state, *twins):
        assert game.style_scores(wait(game, each, 20), "p2")["ProximityScore"] == 4


def test_scores_that_cannot_be_known_are_an_error(characters):
    game = Game("GARNET", "FLOE", characters=characters)
    start = wait(game, game.start(), 70)
    moved_on = start.copy()
    moved_on.frame += 100
    for state in [
        game.rollout(start, 60),
        game.rollouts(start, 60, keep_states=True).states[0],
        game.play_keys(start, np.zeros((1, 5, 2), int), keep_states=True).states[0],
        game.from_pyftg(game.to_pyftg_json(start)),
        State.from_bytes(start.to_bytes()),
        moved_on,
    ]:
        for each in (state, pickle.loads(pickle.dumps(state)), wait(game, state.copy(), 60)):
            with pytest.raises(ValueError, match=r"unknown.*step\(\)"):
                game.style_scores(each, "p1")
        assert game.style_scores(state, "p2") == {}


def test_a_replay_has_the_scores_of_its_games_log(characters):
    arguments = ["--characters", characters, "--character", "LUD", "--versus", "NEZ"]
    arguments += ["--rules", "7.1", "--games", 1, "--replays", "kept", "--out", "run", "--json"]
    outcome = run("match", "ppo", "fsm", *arguments)
    assert outcome.returncode == 0, outcome.stderr
    rounds = json.loads(outcome.stdout)["rounds"]
    (path,) = Path("kept").rglob("*.dat")
    replay = icebreaker.read_replay(path, characters)
    printed = json.loads(run("replay", "stats", path, "--characters", characters, "--json").stdout)
    last_rows = np.flatnonzero(np.diff(replay.round, append=0))
    for side in ("p1", "p2"):
        expected = [each[f"{side}_style"] for each in rounds]
        assert replay.stats()[side]["style"] == printed[side]["style"] == expected
        running = [replay.game.style_scores(replay.state(row), side) for row in last_rows]
        scale = 3600 / rounds[0]["frames"]
        assert scale > 1
        assert running[0] != expected[0]
        assert {name: int(score * scale) for name, score in running[0].items()} == expected[0]
        assert running[1:] == expected[1:]
    tables = run("replay", "stats", path, "--characters", characters).stdout
    assert "Style scores of fsm on NEZ" in tables
    assert "hardKnockdownScore" in tables

    path.write_bytes(path.read_bytes()[:-400])
    assert icebreaker.read_replay(path, characters).stats()["p2"]["style"] == expected[:2]


def test_other_characters_have_none():
    stats = icebreaker.read_replay(ROOT / "tests/simulator/replays/FLOE.dat").stats()
    assert "style" not in stats["p1"]


def test_a_real_replay_has_the_scores_of_the_official_log(reference):
    name, characters = "server_GARNET_GARNET_hp400", reference / "characters/official"
    replay = icebreaker.read_replay(reference / f"v7.1/replays/official/{name}.dat", characters)
    for side, rounds in logged(reference / f"v7.1/wire/{name}.style.csv").items():
        assert replay.stats()[side]["style"] == rounds
        assert replay.game.style_scores(replay.state(-1), side) == rounds[-1]
