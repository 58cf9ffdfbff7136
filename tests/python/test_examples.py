import re
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import HAS_PYFTG, ROOT, result_of, rounds_won

EXAMPLES = ROOT / "harness/python/examples"


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True)


def test_look_ahead_beats_the_sample():
    bot = str(EXAMPLES / "look_ahead.py")
    result = result_of("ladder", bot, "sample-mcts", "--games", 20)
    assert len(result["rounds"]) == 60
    assert rounds_won(result, bot) >= 48


@pytest.mark.skipif(not HAS_PYFTG, reason="needs the real pyftg, for its CommandCenter")
def test_the_slow_model_presses_the_teachers_keys_through_pyftgs_command_center():
    text = (EXAMPLES / "slow_model.py").read_text()
    Path("sure.py").write_text(text.replace("={archetype}", "={archetype},temperature=0"))
    terms = "fsm", "--latency", "100,0", "--rounds", 1, "--games", 2, "--openings", "never"
    ours, theirs = (
        [(each["p1_hp"], each["p2_hp"], each["frames"]) for each in result["rounds"]]
        for result in (result_of("match", a, *terms) for a in ("teacher:temperature=0", "sure.py"))
    )
    assert ours == theirs


def test_both_policies_of_self_play_come_to_beat_random():
    python(EXAMPLES / "self_play.py")
    for agent in ("ppo:weights=p1.net", "ppo:weights=p2.net"):
        result = result_of("match", agent, "random", "--games", 20)
        assert rounds_won(result, agent) >= 45


def test_a_clone_of_the_champion_beats_fsm():
    result_of("match", "icebreaker", "fsm", "--games", 60, "--replays", "lessons")
    python(EXAMPLES / "clone.py", *sorted(Path("lessons").glob("*.dat")))
    agent = "ppo:weights=clone.net"
    assert rounds_won(result_of("match", agent, "fsm", "--games", 40), agent) > 72


def test_the_recurrent_policy_learns_and_is_written_out():
    for library in ("torch", "matplotlib"):
        pytest.importorskip(library)
    example = EXAMPLES / "recurrent.py"
    assert len(example.read_text().splitlines()) < 100
    python(example)
    assert Path("ratings.png").read_bytes().startswith(b"\x89PNG")
    result = result_of("match", "Recurrent.py", "random", "--games", 6, "--seed", 9)
    assert rounds_won(result, "Recurrent.py") >= 15


def test_stable_baselines3_learns_to_beat_random():
    pytest.importorskip("stable_baselines3")
    python(EXAMPLES / "sb3_ppo.py")
    agent = "ppo:weights=sb3.net"
    assert rounds_won(result_of("match", agent, "random", "--games", 20), agent) >= 42


def test_the_manuals_snippets_run():
    names = ("python", "environments", "policies", "observations", "opponents", "teacher")
    page = "".join((ROOT / "docs" / f"{name}.md").read_text() for name in names)
    snippets = re.findall(
        r"^```python\n(?!def initialize)(.*?)^```", page, re.DOTALL | re.MULTILINE
    )
    assert len(snippets) >= 5
    result_of("match", "ppo", "fsm", "--replays", "replays")
    next(Path("replays").glob("*.dat")).rename("game.dat")
    python("-c", "\n".join(snippets))
