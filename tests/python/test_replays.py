import csv
import io
import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import ROOT, run
from icebreaker import Action

BUNDLED = ROOT / "tests/simulator/replays"


def recorded(path):
    """The file's own frames, read without the package."""
    fighter = [("facing", "u1"), ("timer", "u1"), ("action", "u1"), ("hp", ">i4")]
    fighter += [("energy", ">i4"), ("x", ">i4"), ("y", ">i4"), ("key", "u1")]
    return np.frombuffer(path.read_bytes()[24:], fighter).reshape(-1, 2)


def expect_stepping_to_reproduce(path, characters=None):
    file, replay = recorded(path), icebreaker.read_replay(path, characters)
    game, played = replay.game, []
    state = game.start()
    for keys in file["key"].tolist():
        if game.is_over(state):
            state = game.start()
        game.step(state, *keys)
        played.append(
            [
                (f.facing_right, f.timer % 256, f.action, f.hp, f.energy, f.x, f.y, f.key)
                for f in (state.p1, state.p2)
            ]
        )
    assert played == file.tolist(), path
    for ours, theirs in [("keys", "key"), ("hp", "hp"), ("actions", "action"), ("y", "y")]:
        assert np.array_equal(getattr(replay, ours), file[theirs])
    assert replay.state(-1) == state
    return game


@pytest.mark.parametrize("name", ["FLOE", "SLEET", "BERG"])
def test_stepping_reproduces_the_bundled_replays(name):
    assert expect_stepping_to_reproduce(BUNDLED / f"{name}.dat").p1.name == name


@pytest.mark.parametrize(("folder", "rules", "count"), [(".", "4.50", 22), ("v7.1", "7.1", 9)])
def test_stepping_reproduces_every_reference_replay(reference, folder, rules, count):
    paths = sorted((reference / folder / "replays").glob("*/*.dat"))
    assert len(paths) >= count
    for path in paths:
        assert (
            expect_stepping_to_reproduce(path, reference / "characters" / path.parent.name).rules
            == rules
        )


def test_users_replays_open_or_say_why(reference):
    def read(name, **settings):
        path = reference / "users/replays" / f"{name}.dat"
        return icebreaker.read_replay(path, reference / "characters/official", **settings)

    lengths = {"cut_short": 4782, "header_only": 0, "time_mode": 445, "unknown_character": 3615}
    assert {name: len(read(name)) for name in lengths} == lengths
    assert read("header_only").hp.shape == (0, 2)
    assert read("header_only").decisions("p1").observations.shape == (0, 174)
    with pytest.raises(ValueError, match=r"differs at frame 374.*characters=.*partial=True"):
        read("version_4.30")
    with pytest.warns(UserWarning, match="374"):
        assert read("version_4.30", partial=True).observations("p2", "data").shape == (374, 143)


def test_rounds_and_states_line_up():
    replay = icebreaker.read_replay(BUNDLED / "FLOE.dat")
    states = list(replay.states())
    assert [state.frame - 1 for state in states] == replay.frame.tolist()
    assert [state.p2.vx for state in states] == replay.vx[:, 1].tolist()
    assert np.array_equal(replay.round, np.cumsum(replay.frame == 0))
    assert replay.state(700) == states[700]


def test_any_state_is_a_few_steps_away():
    replay = icebreaker.read_replay(BUNDLED / "FLOE.dat")
    states, step, steps = list(replay.states()), replay.game.step, []
    replay.state(0).p1.hp = 1  # It is the caller's own.
    replay.game.step = lambda *arguments: steps.append(step(*arguments))
    assert [replay.state(row) for row in range(-1, -len(replay) - 1, -1)] == states[::-1]
    assert len(steps) < 4 * len(replay)
    for row in (len(replay), -len(replay) - 1):
        with pytest.raises(IndexError, match=f"no row {row}"):
            replay.state(row)


def test_a_rebalanced_episode_opens_with_its_game_and_pickles():
    env = icebreaker.FightingEnv(rebalance=True, opponent="fsm")
    env.reset(seed=0)
    while not env.step(Action.STAND_B)[2]:
        pass
    env.save_replay("round.dat")
    with pytest.raises(ValueError, match="differs at frame"):
        icebreaker.read_replay("round.dat")
    replay = pickle.loads(pickle.dumps(icebreaker.read_replay("round.dat", game=env.game)))
    assert replay.state(-1) == env.true_state


def played_in_an_environment(observation, stepping, openings="never"):
    env = icebreaker.FightingEnv(
        observation=observation, stepping=stepping, side="p2", opponent="fsm", openings=openings
    )
    random, steps = np.random.default_rng(0), {}
    seen, info = env.reset(seed=0)
    while "winner" not in info:
        action = random.choice(np.flatnonzero(info["action_mask"]))
        steps[info["frame"]] = (seen, info["action_mask"], action)
        seen, *_, info = env.step(action)
    env.save_replay("round.dat")
    return steps, icebreaker.read_replay("round.dat")


@pytest.mark.parametrize("observation", ["data", "present"])
@pytest.mark.parametrize("openings", ["never", "always"])
def test_a_replay_gives_what_the_environment_gave_on_each_frame(observation, openings):
    steps, replay = played_in_an_environment(observation, "every-frame", openings)
    rows = replay.observations("p2", observation)
    assert len(rows) == len(replay)
    assert np.array_equal(rows[list(steps)], [seen for seen, *_ in steps.values()])


@pytest.mark.parametrize("observation", ["data", "present"])
def test_decisions_are_the_moves_that_were_chosen(observation):
    steps, replay = played_in_an_environment(observation, "moves")
    found = replay.decisions("p2", observation)
    assert found.masks[np.arange(len(found.masks)), found.gym_actions].all()
    right = 0
    for row in np.flatnonzero(found.exact & np.isin(found.frames, list(steps))):
        seen, mask, action = steps[found.frames[row]]
        assert np.array_equal(found.observations[row], seen)
        assert np.array_equal(found.masks[row], mask)
        assert found.gym_actions[row] == action
        right += 1
    assert right > 0.8 * len(steps) and right > 0.95 * found.exact.sum()


def test_a_player_with_its_own_way_of_entering_moves_is_understood():
    env = icebreaker.TwoPlayerEnv(round_frames=600, openings="never")
    env.reset(seed=0)
    while env.agents:
        env.step({"p1": Action.BACK_STEP, "p2": Action.CROUCH_B})
    env.save_replay("round.dat")
    replay = icebreaker.read_replay("round.dat")
    for side, move in (("p1", Action.BACK_STEP), ("p2", Action.CROUCH_B)):
        found = replay.decisions(side)
        assert (found.actions[found.frames > 20] == move).mean() > 0.9


def test_the_command_line_exports_the_same_frames():
    shutil.copy(BUNDLED / "BERG.dat", "game.dat")
    replay = icebreaker.read_replay("game.dat")
    printed = run("replay", "export", "game.dat").stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [Action[row["p2_action"]] for row in rows] == replay.actions[:, 1].tolist()
    for column, values in [
        ("p1_hp", replay.hp[:, 0]),
        ("round", replay.round),
        ("frame", replay.frame),
    ]:
        assert [int(row[column]) for row in rows] == values.tolist()
    assert run("replay", "export", "game.dat", "--out", "a b/game.csv").returncode == 0
    assert Path("a b/game.csv").read_text() == printed
    assert run("replay", "export", "game.dat", "--out", "./game.dat").returncode == 2
    differing = run("replay", "export", "game.dat", "--character", "FLOE")
    assert differing.returncode == 1 and "The table ends there" in differing.stderr


def test_statistics_and_analysis_are_those_of_the_command_line():
    path = BUNDLED / "SLEET.dat"
    replay = icebreaker.read_replay(path)
    stats = json.loads(run("replay", "stats", path, "--json").stdout)
    assert replay.stats() == {"p1": stats["p1"], "p2": stats["p2"]}
    last = np.append(replay.frame[1:] == 0, True)
    assert stats["p1"]["damage"] == (400 - replay.hp[last, 1]).sum()
    review = json.loads(run("replay", "analyse", path, "--json").stdout)
    made_by = {"version": icebreaker.__version__, "commit": icebreaker.__commit__}
    assert {**replay.analyse(), "warnings": [], **made_by} == review
    assert review["p1"]
