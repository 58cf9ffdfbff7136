import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import result_of, rounds_won, run


def prompt_from_pyftg(frame, own):
    """Made from the server's own message, field by field."""

    def edges(box, order):
        return {edge: box[edge] for edge in order.split()}

    def speed(part):
        return {"x": part["speed_x"], "y": part["speed_y"]}

    def player(index):
        data = frame["character_data"][index]
        return {
            "remaining frames": data["remaining_frame"],
            "hp": data["hp"],
            "action": icebreaker.Action(data["action"]).name,
            "state": icebreaker.Stance(data["state"]).name,
            "position": edges(data, "left right top bottom"),
            "speed": speed(data),
            "energy": data["energy"],
            "projectiles": [
                {
                    "damage": each["hit_damage"],
                    **edges(each["current_hit_area"], "left right bottom top"),
                    "speed": speed(each),
                }
                for each in frame["projectile_data"]
                if each["player_number"] == (index == 0)
            ],
        }

    number = frame["current_frame_number"]
    return {"opponent": player(1 - own), "self": player(own), "frame num": number}


def states_with_projectiles(game):
    state, random = game.start(), np.random.default_rng(1)
    state.p1.energy = state.p2.energy = 300
    while not game.is_over(state) and state.frame < 900:
        moves = [game.legal_moves(state, side) for side in ("p1", "p2")]
        game.step_moves(state, *[m[random.integers(len(m))] if m else None for m in moves])
        yield state.copy()


def test_a_prompt_holds_what_the_servers_message_does_in_the_samples_order():
    game, projectiles = icebreaker.Game(), 0
    for state in states_with_projectiles(game):
        for own, side in enumerate(("p1", "p2")):
            expected = prompt_from_pyftg(game.to_pyftg_dict(state), own)
            assert json.dumps(icebreaker.prompt_of(game, state, side)) == json.dumps(expected)
            projectiles += len(expected["self"]["projectiles"])
    assert projectiles > 0


def test_labels_are_names_that_a_model_has_tokens_for_and_repeat_under_a_seed():
    game = icebreaker.Game()
    prompts = [icebreaker.prompt_of(game, state, "p2") for state in states_with_projectiles(game)]
    teacher = icebreaker.Teacher(game, "p2", "teacher:archetype=zoning", seed=3)
    copy = pickle.loads(pickle.dumps(teacher))
    labels = [teacher.label(prompt) for prompt in prompts]
    assert labels == [copy.label(json.dumps(prompt, indent=4)) for prompt in prompts]
    possible = {name for prompt in prompts for name in teacher.probabilities(prompt)}
    assert len(set(labels)) > 2
    assert len(possible) <= 41
    assert not possible & {"STAND", "AIR", "NEUTRAL", "DOWN"}


def test_a_wrong_prompt_or_teacher_is_named():
    game = icebreaker.Game()
    prompt = icebreaker.prompt_of(game, game.start(), "p1")
    del prompt["opponent"]["position"]["top"]
    with pytest.raises(ValueError, match=r"opponent.*position.* has no .top"):
        icebreaker.Teacher(game).label(prompt)
    with pytest.raises(ValueError, match="cannot teach"):
        icebreaker.Teacher(game, name="icebreaker")


def test_rows_are_the_teachers_own_choices_on_any_number_of_threads():
    command = "teach", "teacher:archetype=zoning,temperature=0", "--against", "random", "fsm"
    terms = "--games", 4, "--round-frames", 200, "--out", "data/rows.jsonl"
    assert run(*command, *terms, "--jobs", 1).returncode == 0
    first = Path("data/rows.jsonl").read_text()
    assert run(*command, *terms, "--jobs", 2).returncode == 0
    assert [file.read_text() for file in Path("data").iterdir()] == [first, first]

    rows = [json.loads(line) for line in first.splitlines()]
    assert 12 * 185 // 9 <= len(rows) <= 12 * 200 // 7
    teacher = icebreaker.Teacher(icebreaker.Game(round_frames=200), name=command[1])
    for row in rows[:60]:
        assert list(row) == ["instruction", "input", "output"]
        assert "ZONING" in row["instruction"]
        assert row["input"] == json.dumps(json.loads(row["input"]), indent=4)
        assert row["output"] == teacher.label(row["input"])


def test_a_failed_run_leaves_the_rows_as_they_were():
    Path("rows.jsonl").write_text("mine")
    assert "cannot teach" in run("teach", "ppo", "--out", "rows.jsonl").stderr
    assert [file.read_text() for file in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize("archetype", ["none", "rushdown", "zoning", "grappling"])
def test_each_teacher_beats_a_state_machine_at_100_ms(archetype):
    name = f"teacher:archetype={archetype}"
    result = result_of("match", name, "fsm", "--latency", "100,0", "--games", 10)
    assert rounds_won(result, name) >= 24
