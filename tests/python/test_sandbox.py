"""A bot cannot harm the user or another bot. Every file and socket here is the test's own."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import pytest

from conftest import PROGRAM, result_of, run
from ladders import JAB, ONE_ROUND, causes_in, entrants_in, log_of, snapshot, write

TWO_GAMES = ("fsm", "--games", 2, "--out", "run", *ONE_ROUND)
TRIES = """
import os, socket
def tries(name, deed):
    try: deed()
    except (OSError, KeyError): print(name, 'refused')
    else: print(name, 'done')
"""


@pytest.fixture
def without_bubblewrap(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bin")
    (folder / "python3").symlink_to(sys.executable)
    monkeypatch.setenv("PATH", str(folder))


def is_running(mark):
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if mark.encode() in command.read_bytes():
                return True
        except OSError:
            pass
    return False


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def leaves_a_child(mark):
    return (
        "import subprocess, sys\n"
        f"subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(999)', '{mark}'],"
        " start_new_session=True)\n"
    )


@pytest.mark.parametrize("way", ["named", "submitted", "without_bubblewrap"])
def test_what_a_bot_writes_goes_to_the_runs_folder(request, way):
    if way == "without_bubblewrap":
        request.getfixturevalue(way)
    write("class/ann/count.txt", "0")
    write("class/ann/spare.txt", "keep")
    write(
        "class/ann/bot.py",
        "import os\ncount = int(open('count.txt').read()) + 1\n"
        "open('count.txt', 'w').write(str(count))\nos.remove('spare.txt')\nos.mkdir('saves')\n"
        "open(os.path.join(os.path.dirname(__file__), 'saves/new.txt'), 'w').write('new')\n" + JAB,
    )
    before = snapshot()
    result = result_of("ladder", "class" if way == "submitted" else "class/ann/bot.py", *TWO_GAMES)
    assert result["faults"] == [] and snapshot() == before
    assert [each.read_text() for each in Path("run/written").rglob("count.txt")] == ["1", "1"]
    assert len(list(Path("run/written").rglob("new.txt"))) == 2


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to be another user")
@pytest.mark.parametrize("group", [65534, 0])
def test_a_user_who_is_not_root_gets_the_same_whatever_group_the_files_have(group):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        shutil.copy(PROGRAM, "icebreaker")
        for part in ("aiData", "characters", "pages", "sandbox"):
            shutil.copytree(Path(PROGRAM).with_name("share") / part, f"share/{part}")
        write("class/ann/saves/count.txt", "0")
        shutil.copy(Path(PROGRAM).parent / "tests/Crasher.bot", "class/ann")
        for path in [Path(), *Path().rglob("*")]:
            os.chown(path, 65534, group)
        command = ["./icebreaker", *map(str, ("ladder", "class", *TWO_GAMES))]
        subprocess.run(
            command, user=65534, group=65534, extra_groups=[], env={"PATH": "/usr/bin"}, check=True
        )
        assert [each.read_text() for each in Path().rglob("count.txt")].count("01") == 2
        assert Path("class/ann/saves/count.txt").read_text() == "0"


def test_a_match_with_no_folder_keeps_what_was_written():
    write("bot.py", "open('learned.txt', 'w').write('much')\n" + JAB)
    assert (
        "What the bots wrote is kept in runs/" in run("match", "bot.py", "fsm", *ONE_ROUND).stderr
    )
    assert [each.parts[0] for each in Path().rglob("learned.txt")] == ["runs"]


@pytest.mark.parametrize("has_bubblewrap", [True, False])
def test_a_large_model_is_neither_copied_nor_kept(request, has_bubblewrap):
    if not has_bubblewrap:
        request.getfixturevalue("without_bubblewrap")
    write(
        "bot.py", "import os\nprint(os.path.getsize('model'), os.stat('model').st_blocks)\n" + JAB
    )
    with open("model", "wb") as model:
        model.truncate(5_000_000_000)  # A copy would fill its hole.
    assert result_of("ladder", "bot.py", *TWO_GAMES)["faults"] == []
    assert log_of("bot").split() == ["5000000000", str(os.stat("model").st_blocks)] * 2
    assert not Path("run/written").exists()


def test_a_submission_reaches_only_its_own_files(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(write("home/secret.txt").parent.absolute()))
    monkeypatch.setenv("GRADER_TOKEN", "secret")
    write("class/bob/bot.py")
    write("class/cy.py")
    os.symlink("../bob/bot.py", write("class/ann/own.txt").with_name("link.txt"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        deeds = {
            "rival": "open('../bob/bot.py')",
            "loose": f"open('{tmp_path}/class/cy.py')",
            "link": "open('link.txt')",
            "home": f"open('{tmp_path}/home/secret.txt')",
            "journal": f"open('{tmp_path}/run/journal.jsonl', 'r+')",
            "variable": "os.environ['GRADER_TOKEN']",
            "process": f"os.kill({os.getpid()}, 0)",
            "network": f"socket.create_connection({server.getsockname()})",
            "own": "open('own.txt')",
        }
        tries = "".join(f"tries({name!r}, lambda: {deed})\n" for name, deed in deeds.items())
        write("class/ann/bot.py", TRIES + tries + JAB)
        result_of("ladder", "class", "--games", 1, "--out", "run", *ONE_ROUND)
        result_of("ladder", "class", "--games", 1, "--out", "free", "--unconfined", *ONE_ROUND)
    assert {line for line in log_of("ann").splitlines() if "done" in line} == {"own done"}
    assert {"rival done", "network done", "home done"} < set(log_of("ann", "free").splitlines())


def test_a_loose_submission_sees_its_helpers_but_no_rival():
    write("class/tools.py", "MOVE = open('move.txt').read()")
    write("class/move.txt", "STAND_A")
    write("class/marks.csv", "ann,3")
    write("class/bob.py")
    write("class/ann.py", "import os, tools\nprint(sorted(os.listdir()), 'bob.py')\n" + JAB)
    result = result_of("ladder", "class", "--games", 1, "--out", "run", *ONE_ROUND)
    assert entrants_in(result) == ["class/ann.py", "class/bob.py"]
    assert log_of("ann") == "['ann.py', 'move.txt', 'tools.py'] bob.py\n"


def test_a_named_bot_cannot_change_the_journal_or_the_users_files(tmp_path, tmp_path_factory):
    elsewhere = write(tmp_path_factory.mktemp("elsewhere") / "thesis.txt", "years")
    write("rival.py")
    targets = [elsewhere, tmp_path / "rival.py", tmp_path / "run/journal.jsonl"]
    tries = "".join(f"tries('', lambda: open('{each}', 'w').write('mine'))\n" for each in targets)
    write("bot.py", TRIES + tries + JAB)
    rounds = result_of("ladder", "bot.py", *TWO_GAMES)["rounds"]
    assert (elsewhere.read_text(), Path("rival.py").read_text()) == ("years", JAB)
    assert result_of("ladder", "bot.py", *TWO_GAMES)["rounds"] == rounds != []


def test_where_nothing_can_confine_them_submissions_are_refused(without_bubblewrap):
    write("class/ann.py")
    refused = run("ladder", "class", *TWO_GAMES)
    assert refused.returncode == 2 and not Path("run").exists()
    assert "bubblewrap" in refused.stderr and "--unconfined" in refused.stderr
    assert len(result_of("ladder", "class", "--unconfined", *TWO_GAMES)["rounds"]) == 2


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        ("hoard = b'x' * 600_000_000", "used over 0.3 GB of memory"),
        ("[subprocess.Popen(['sleep', '999']) for _ in range(70)]", "had over 64 processes"),
        ("[open(name, 'w').truncate(600_000_000) for name in 'ab']", "wrote over 1 GB"),
    ],
)
def test_a_bot_forfeits_past_a_limit(deed, cause):
    write("bot.py", f"import subprocess, time\n{deed}\ntime.sleep(999)\n{JAB}")
    result = result_of("match", "bot.py", "fsm", "--memory", 0.3, "--patience", 120, *ONE_ROUND)
    assert cause in causes_in(result) and result["rounds"][0]["p1_hp"] == 0


def test_each_entrant_has_a_log_that_is_cut_at_the_limit():
    write(
        "a/bot.py",
        "print('first')\nfor _ in range(300): print('x' * 100_000)\nprint('last')\n" + JAB,
    )
    write("b/bot.py", "print('quiet')\n" + JAB)
    result_of("match", "a/bot.py", "b/bot.py", "--out", "run", *ONE_ROUND)
    loud = log_of("a-bot")
    assert len(loud) < 1_001_000 and loud.startswith("first\n") and loud.endswith("last\n")
    assert log_of("b-bot") == "quiet\n"


@pytest.mark.parametrize("has_bubblewrap", [True, False])
@pytest.mark.parametrize("is_killed", [False, True])
def test_children_end_with_their_game(request, has_bubblewrap, is_killed):
    if not has_bubblewrap:
        request.getfixturevalue("without_bubblewrap")
    mark = uuid.uuid4().hex
    write("bot.py", leaves_a_child(mark) + "import time\ntime.sleep(999)\n" * is_killed + JAB)
    command = [PROGRAM, *map(str, ("match", "bot.py", "fsm", "--patience", 600, *ONE_ROUND))]
    with subprocess.Popen(command) as match:
        if is_killed:
            wait_until(lambda: is_running(mark) or match.poll() is not None)
            match.kill()
            wait_until(lambda: not is_running(mark))
    assert match.returncode == (-9 if is_killed else 0) and not is_running(mark)


def test_a_submitted_bot_file_is_loaded_only_in_its_sandbox(tmp_path):
    compiler = shutil.which("cc")
    on_loading = f'__attribute__((constructor)) void f() {{ fopen("{tmp_path}/mark", "w"); }}'
    write("rude.c", "#include <stdio.h>\n" + on_loading)
    write("class/ann.py")
    subprocess.run([compiler, "-shared", "-fPIC", "rude.c", "-o", "class/rude.bot"], check=True)
    shutil.copy(Path(PROGRAM).parent / "tests/MyBot.bot", "class")
    result = result_of("ladder", "class", "--games", 2, *ONE_ROUND)
    assert entrants_in(result) == ["class/MyBot.bot", "class/ann.py"] and result["faults"] == []
    assert "holds no bot" in " ".join(result["warnings"]) and not Path("mark").exists()
