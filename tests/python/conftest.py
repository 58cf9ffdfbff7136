import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ.get("ICEBREAKER_PROGRAM", ROOT / "build" / "icebreaker")
OFFICIAL_GAME = os.environ.get("FIGHTINGICE_HOME")

NO_PROGRAM = "needs Linux, or the program, which only Linux has"
needs_linux = pytest.mark.skipif(sys.platform == "win32", reason=NO_PROGRAM)
LINUX_ONLY = (
    "blind",
    "bot_faults",
    "examples",
    "jobs",
    "listeners",
    "python_bots",
    "real_senses",
    "run_identity",
    "sandbox",
    "submissions",
    "tutorials",
)


class SkippedModule(pytest.Module):
    def collect(self):
        pytest.skip(f"{self.path.name} {NO_PROGRAM}")


class NoProgram:
    def __fspath__(self):
        pytest.skip(NO_PROGRAM)

    __str__ = __fspath__


if sys.platform == "win32":
    PROGRAM = NoProgram()

    def pytest_pycollect_makemodule(module_path, parent):
        if module_path.stem.removeprefix("test_") in LINUX_ONLY:
            return SkippedModule.from_parent(parent, path=module_path)

    @pytest.fixture(autouse=True)
    def no_jobs(monkeypatch):
        monkeypatch.setattr("icebreaker._program._started", lambda *_: pytest.skip(NO_PROGRAM))


# pyftg is in neither Debian nor conda-forge. The real one is used where it is installed.
HAS_PYFTG = importlib.util.find_spec("pyftg") is not None
if not HAS_PYFTG:
    sys.path.append(str(Path(__file__).with_name("stand_in")))


def pytest_configure(config):
    # Most tests take the bundled character and the usual rules on purpose.
    config.addinivalue_line("filterwarnings", "ignore:Icebreaker chose")


def pytest_report_header():
    return "pyftg: the real one" if HAS_PYFTG else "pyftg: not installed, so a stand-in is used"


@pytest.fixture(autouse=True)
def bundled_characters(monkeypatch, tmp_path):
    monkeypatch.delenv("FIGHTINGICE_HOME", raising=False)
    paths = [os.path.abspath(path) for path in sys.path if path and sys.prefix not in path]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def official_game(monkeypatch):
    if not OFFICIAL_GAME:
        pytest.skip("needs the official game in FIGHTINGICE_HOME")
    monkeypatch.setenv("FIGHTINGICE_HOME", OFFICIAL_GAME)


def later_game_with(entry, without, what):
    for home in map(Path, filter(None, os.environ.get("ICEBREAKER_LATER_GAMES", "").split(":"))):
        jar = (home / "FightingICE.jar").read_bytes()
        if entry in jar and without not in jar:
            return home
    pytest.skip(f"needs {what} in ICEBREAKER_LATER_GAMES")


@pytest.fixture
def game_5_2():
    return later_game_with(b"struct/AudioData", b"protoc/", "FightingICE 5.2, with its sounds,")


@pytest.fixture
def game_7_1():
    return later_game_with(b"styletrackers/", b"grpc/GrpcServer", "DareFightingICE 7.1")


@pytest.fixture
def official_generator():
    if "ICEBREAKER_GENERATOR" not in os.environ:
        pytest.skip("needs the official sound generator's folder in ICEBREAKER_GENERATOR")
    return Path(os.environ["ICEBREAKER_GENERATOR"])


@pytest.fixture
def reference():
    if "ICEBREAKER_REFERENCE" not in os.environ:
        pytest.skip("needs the reference replays in ICEBREAKER_REFERENCE")
    return Path(os.environ["ICEBREAKER_REFERENCE"])


def run(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, errors="replace")


def result_of(*arguments):
    outcome = run(*arguments, "--json")
    assert outcome.stdout, outcome.stderr
    return json.loads(outcome.stdout)


def rounds_won(result, agent):
    sides = [("p1", "p2") if each["p1"] == agent else ("p2", "p1") for each in result["rounds"]]
    pairs = zip(result["rounds"], sides, strict=True)
    return sum(each[f"{own}_hp"] > each[f"{their}_hp"] for each, (own, their) in pairs)
