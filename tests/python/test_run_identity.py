"""A result belongs to the code that played."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT, result_of, run
from ladders import JAB, ONE_ROUND, games_in, write

REST = ("random", "--games", 4, "--out", "run", *ONE_ROUND)
PLAYS_MOVE = "def act(observation, mask, model=None): return MOVE\n"


def pretend_another_build_played(games):
    """And that it had got no further than so many games."""
    journal = Path("run/journal.jsonl")
    lines = journal.read_text().splitlines(keepends=True)
    kept = [line for line in lines if not re.match(rf'{{"game":[{games}-9],', line)]
    journal.write_text(re.sub(r'"code":"\w+"', '"code":"older"', "".join(kept)))
    assert len(games_in()) == games


@pytest.mark.parametrize(
    ("typed", "source", "changed"),
    [
        ("bot/b.py", "import helper\nMOVE = 0\n", "bot/helper.py"),
        ("bot/b.py", "import helper, parts.deep\nMOVE = 0\n", "bot/parts/deep.py"),
        ("bot/b.py", "MOVE = len(open('table.txt').read())\n", "bot/table.txt"),
        (
            "bot/b.py",
            "import numpy\nMOVE = numpy.fromfile('table.txt', 'u1').size\n",
            "bot/table.txt",
        ),
        ("bot/b.py:model=m.txt", "MOVE = 0\n", "m.txt"),
        ("bot/b.py", "import glob\nMOVE = len(glob.glob('parts/*'))\n", "bot/parts/new.txt"),
        ("bot/b.py", "try: open('new.txt')\nexcept OSError: MOVE = 0\n", "bot/new.txt"),
    ],
)
def test_a_change_to_anything_that_a_bot_loads_is_refused(typed, source, changed):
    for name in ("bot/helper.py", "bot/parts/deep.py", "bot/table.txt", "m.txt", "bot/notes.txt"):
        write(name, "x = 1")
    write("bot/b.py", source + PLAYS_MOVE)
    first = result_of("ladder", typed, *REST)
    assert first["faults"] == []
    write("bot/notes.txt", "It loads no notes.")
    assert result_of("ladder", typed, *REST)["rounds"] == first["rounds"]

    journal = Path("run/journal.jsonl").read_text()
    write(changed, "x = 2")
    refused = run("ladder", typed, *REST)
    assert refused.returncode == 2 and changed.removesuffix("/new.txt") in refused.stderr
    assert Path("run/journal.jsonl").read_text() == journal


def test_a_project_may_be_moved_and_its_files_touched():
    write("old/bot/helper.py", "MOVE = 3")
    write("old/bot/b.py", "from helper import MOVE\n" + PLAYS_MOVE)
    os.chdir("old")
    rounds = result_of("ladder", "bot/b.py", *REST)["rounds"]
    shutil.copytree(".", "../new", copy_function=shutil.copy)
    os.chdir("../new")
    shutil.rmtree("../old")
    assert result_of("ladder", "bot/b.py", *REST)["rounds"] == rounds


def test_a_file_that_is_saved_in_mid_run_ends_the_run():
    write("bot/helper.py", "MOVE = 'STAND_A'")
    # Its third game waits for the new version, however fast the machine is.
    write(
        "bot/b.py",
        f"""
        import os, subprocess, time
        def count(): return subprocess.getoutput('grep -c digest ../run/journal.jsonl')
        while count() == '2' and subprocess.call(['grep', '-q', 'STAND_A', 'helper.py']) == 0:
            time.sleep(0.05)
        from helper import MOVE
        {PLAYS_MOVE}""",
    )
    command = [PROGRAM, *map(str, ("ladder", "bot/b.py", *REST, "--jobs", 1))]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as ladder:
        while not Path("run/journal.jsonl").exists() or len(games_in()) < 2:
            assert ladder.poll() is None
            time.sleep(0.02)
        write("bot/helper.py", "MOVE = 'STAND_B'")
        assert "helper.py has changed" in ladder.communicate()[1]
    assert ladder.returncode == 2 and len(games_in()) == 2


def test_a_run_goes_on_after_an_upgrade_if_its_bots_play_as_they_did():
    write("b.py")
    whole = result_of("ladder", "b.py", *REST)
    pretend_another_build_played(2)
    resumed = result_of("ladder", "b.py", *REST)
    assert resumed["rounds"] == whole["rounds"] and resumed["warnings"] == whole["warnings"]


def test_otherwise_it_only_reports(monkeypatch):
    write("b.py", "import os\nMOVE = os.environ.get('MOVE', 'STAND_A')\n" + PLAYS_MOVE)
    whole = result_of("ladder", "b.py", *REST)
    pretend_another_build_played(2)
    monkeypatch.setenv("MOVE", "JUMP")
    stopped = run("ladder", "b.py", *REST)
    assert stopped.returncode == 1 and "b.py no longer plays as it did" in stopped.stderr
    assert result_of("ladder", "b.py", *REST)["rounds"] == whole["rounds"][:2]
    assert len(games_in()) == 2


def test_a_journal_of_version_2_goes_on():
    shutil.copytree(ROOT / "tests/released/files/journal-2", ".", dirs_exist_ok=True)
    before = Path("run/journal.jsonl").read_text()
    game = ("--games", 4, "--rounds", 1, "--round-frames", 600, "--character", "FLOE")
    result = result_of(
        "ladder", "utility", "fsm", "jab.py", "fails.py", "--gauntlet", *game, "--out", "run"
    )
    played = [each for each in result["rounds"] if "forfeit" not in each]
    assert played == json.loads(Path("rounds.json").read_text())
    assert Path("run/journal.jsonl").read_text().startswith(before) and len(games_in()) == 12
    assert [result["faults"][0][key] for key in ("unscored_games", "forfeited_games")] == [2, 2]


def test_functions_go_on_from_when_they_pressed_their_own_key_before_a_round():
    shutil.copytree(ROOT / "tests/released/files/journal-2-functions", ".", dirs_exist_ok=True)
    game = ("--games", 4, "--round-frames", 300, "--character", "FLOE", "--out", "run")
    result = result_of("ladder", "walker.py", "walker.py:stepping=moves", "random", *game)
    assert result["warnings"] == [] and len(games_in()) == 12


def test_a_bot_with_dice_of_its_own_goes_on_by_its_files():
    write("b.py", "import secrets\ndef act(observation, mask): return secrets.randbelow(56)")
    result_of("ladder", "b.py", *REST)
    pretend_another_build_played(2)
    assert len(result_of("ladder", "b.py", *REST)["rounds"]) == 4


def test_but_not_if_its_library_or_an_unrecorded_model_has_changed(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(write("site-packages/policy.py", "").parent.absolute()))
    write("model.txt", "1")
    dice = "def act(observation, mask): return secrets.randbelow(56)"
    write("b.py", "import policy, secrets\nopen('model.txt').read()\n" + dice)
    result_of("ladder", "b.py", *REST)
    pretend_another_build_played(2)
    write("site-packages/policy.py", "x = 2")
    assert "policy.py has changed" in run("ladder", "b.py", *REST).stderr

    journal = Path("run/journal.jsonl")
    journal.write_text(re.sub(r'{"loaded".*\n', "", journal.read_text()))
    later = journal.stat().st_mtime + 5
    os.utime("model.txt", (later, later))
    assert "model.txt has changed" in run("ladder", "b.py", *REST).stderr
    assert len(games_in()) == 2


def test_a_run_that_cannot_go_on_reports_the_games_after_a_gap(monkeypatch):
    write("b.py", "import os\nMOVE = os.environ.get('MOVE', 'STAND_A')\n" + PLAYS_MOVE)
    whole = result_of("ladder", "b.py", *REST)["rounds"]
    pretend_another_build_played(3)
    journal = Path("run/journal.jsonl")
    journal.write_text(re.sub(r'{"game":1,.*\n', "", journal.read_text()))
    monkeypatch.setenv("MOVE", "JUMP")
    result = result_of("ladder", "b.py", *REST)
    assert result["rounds"] == [whole[0], whole[2]]
    assert sum(result["standings"][0][key] for key in ("won", "drawn", "lost")) == 2


@pytest.mark.parametrize("search", ["glob.glob('*.pt')", "list(pathlib.Path().glob('*.pt'))"])
def test_only_the_files_that_match_a_bots_search_count(search):
    write("b.py", f"import glob, pathlib\nMOVE = len({search})\n" + PLAYS_MOVE)
    rounds = result_of("ladder", "b.py", *REST)["rounds"]
    write("notes.md", "")
    assert result_of("ladder", "b.py", *REST)["rounds"] == rounds
    write("newer.pt", "")
    assert "*.pt has gained or lost a file" in run("ladder", "b.py", *REST).stderr


def test_an_earlier_releases_run_keeps_the_bots_that_it_chose():
    write("class/ann/deep/old.py")
    write("class/bob/bot.py", JAB.replace("_A", "_B"))
    league = ("league", "class", "--against", "random", "--out", "run", "--time-mode", *ONE_ROUND)
    rounds = result_of(*league)["rounds"]
    pretend_another_build_played(2)
    write("class/ann/bot.py")
    again = result_of(*league)
    assert again["rounds"] == rounds
    assert "class/ann/bot.py is left out: an earlier release began" in " ".join(again["warnings"])
