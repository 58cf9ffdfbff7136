"""The package as pip installs it. .ci/wheel-test runs these, with only its environment on PATH."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import urllib.request
import zipfile
from importlib import metadata
from pathlib import Path

import gymnasium
import pytest

import icebreaker

HOME = Path(icebreaker.__file__).parent
EXAMPLES = Path(__file__).parents[1] / "examples"
BOT = "import icebreaker, sys\nprint(sys.prefix)\ndef act(observation, mask): return 'STAND_A'\n"
SHORT = ("--rounds", "1", "--round-frames", "300")
IS_PORTABLE = "manylinux" in metadata.distribution("icebreaker-gym").read_text("WHEEL")


@pytest.fixture(autouse=True)
def empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def run(*words, status=0):
    outcome = subprocess.run(["icebreaker", *words], capture_output=True, text=True)
    assert outcome.returncode == status, outcome.stderr
    return outcome


@contextlib.contextmanager
def listening(*words):
    """Gives the port that the command names, and stops it as Ctrl-C does."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(["icebreaker", *words], **pipes) as server:
        try:
            found = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stdout)
            yield next(filter(None, found))[1]
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate(timeout=60)


def test_it_is_the_installed_one_and_knows_its_commit():
    assert HOME.is_relative_to(sys.prefix)
    for part in ("_core.pyi", "_host/hosts.py", "share/java/host", "share/java/rehearsal"):
        assert (HOME / part).exists()
    assert icebreaker.__commit__[:12] == os.environ["ICEBREAKER_TEST_COMMIT"][:12]
    version = f"icebreaker {metadata.version('icebreaker-gym')} (commit {icebreaker.__commit__})\n"
    assert run("--version").stdout == version
    assert (
        subprocess.check_output(["python", "-m", "icebreaker", "--version"], text=True) == version
    )


@pytest.mark.skipif(not IS_PORTABLE, reason="pip built it for this machine")
def test_it_loads_nothing_of_the_system_but_the_c_library():
    tracing = {"LD_TRACE_LOADED_OBJECTS": "1"}
    listed = subprocess.check_output([HOME / "icebreaker"], env=tracing, text=True)
    files = [Path(each) for each in re.findall(r"=> (.+) \(", listed)]
    outside = {file.name.split(".")[0] for file in files if not file.is_relative_to(sys.prefix)}
    assert "libc" in outside and outside <= {"libc", "libdl", "libm", "libpthread", "librt"}


def test_agents_and_environments():
    gymnasium.make(
        "FightingiceDataFrameskip-v0", opponent="ppo", rules="4.50", character="FLOE"
    ).reset(seed=0)
    game = icebreaker.Game("FLOE", rules="4.50")
    assert icebreaker.Agent("icebreaker", game, "p1").move(game.standing(100)) is not None


def test_the_readmes_ladder():
    assert "icebreaker" in run("ladder").stdout
    assert icebreaker.__commit__ in next(Path("runs").rglob("report.html")).read_text()


def test_a_python_bot_plays_in_this_environment_without_bubblewrap():
    Path("my_bot.py").write_text(BOT)
    result = json.loads(
        run("ladder", "my_bot.py", "fsm", "--games", "2", "--out", "run", "--json", *SHORT).stdout
    )
    assert len(result["rounds"]) == 2
    assert sys.prefix in next(Path("run/logs").glob("my_bot*.log")).read_text()


def test_the_strict_referee():
    run("match", "fsm", "random", "--strict", *SHORT)


def test_replay_view():
    run("match", "fsm", "random", "--replays", "replays", *SHORT)
    run("replay", "view", next(Path("replays").rglob("*.dat")), "--out", "game.html")
    assert "<title>Icebreaker</title>" in Path("game.html").read_text()


def test_serve():
    with listening(
        "serve", "--input-sync", "--limithp", "400", "400", "--port", "0", "-r", "1"
    ) as port:
        words = ("--against", "icebreaker", "--character", "FLOE", "--deadline", "0", "--json")
        result = json.loads(run("connect", "fsm", "--port", port, *words).stdout)
    assert len(result["rounds"]) == 1 and result["commit"] == icebreaker.__commit__


def test_play():
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        listening("play", "--no-browser") as port,
        direct.open(f"http://127.0.0.1:{port}/") as page,
    ):
        assert b"sample-mcts" in page.read()


def test_package():
    outcome = run("package", "--out", "entry")
    if IS_PORTABLE and os.uname().machine == "x86_64":
        assert "not ready" not in outcome.stderr
    assert (
        "Icebreaker/source/simulator/step.cpp" in zipfile.ZipFile("entry/Icebreaker.zip").namelist()
    )


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        (("train", "sac", "--out", "run"), "libtorch-dev.*/run train"),
        (("new", "MyBot"), "SDK.*/run new MyBot"),
        (("check", "fsm"), "install (strace|default-j)"),
        (("ladder", "class"), "install bubblewrap"),
    ],
)
def test_what_it_lacks_comes_with_a_remedy(words, remedy):
    Path("class").mkdir()
    for name in ("ann.py", "bo.py"):
        Path("class", name).write_text(BOT)
    assert re.search(remedy, run(*words, status=2).stderr, re.DOTALL)
    assert os.access(HOME / "share/source/run", os.X_OK)


def test_ppo_trains_without_libtorch():
    run("train", "ppo", "--steps", "1", "--set", "games=1", "--pool", "random", "--out", "run")
    run("match", "run/ppo.json", "random")


def test_a_ladder_from_python():
    assert len(icebreaker.ladder(["fsm", "random"], games=2).standings) == 2


def test_the_recurrent_example():
    subprocess.run(["python", EXAMPLES / "recurrent.py", "20"], check=True)
    assert Path("ratings.png").read_bytes().startswith(b"\x89PNG")
    result = json.loads(run("match", "Recurrent.py", "fsm", "--json", *SHORT).stdout)
    assert len(result["rounds"]) == 1
