import os
import shutil
import subprocess
import sys
import time
import zlib
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import PROGRAM, result_of, run
from ladders import games_in, log_of

SHORT = ("--round-frames", 300, "--rounds", 2)


@pytest.fixture(autouse=True)
def bots(tmp_path):
    shutil.copytree(Path(__file__).with_name("bots"), tmp_path, dirs_exist_ok=True)


def fault_of(bot, *more, is_its_own=True):
    """Of a ladder in which the others' games go on."""
    result = result_of("ladder", bot, "random", "fsm", "--games", 1, "--out", "run", *SHORT, *more)
    (fault,) = result["faults"]
    assert (
        fault["agent"] == bot and fault["forfeited_games" if is_its_own else "unscored_games"] == 2
    )
    hp = [each["p1_hp"] for each in result["rounds"] if each["p1"] != "random"]
    assert hp == [0] * 4 * is_its_own and len(result["rounds"]) == 2 + len(hp)
    return " ".join(fault["causes"])


def test_a_pyftg_bot_is_called_as_by_the_server_but_cannot_peek():
    result = result_of("match", "random", "kicker.py", "--versus", "BERG", "--out", "run", *SHORT)
    ends = [f"round_end {r['round']} {r['p1_hp']} {r['p2_hp']}" for r in result["rounds"]]
    said = [
        "initialize FLOE BERG Random kicker False",
        "frames 85 85",
        *ends,
        "game_end",
        "close",
    ]
    assert log_of("kicker").splitlines() == said
    assert result["warnings"] == []
    replay = icebreaker.read_replay(next(Path("run/replays").glob("*.dat")))
    assert icebreaker.Action.STAND_B in replay.actions[:, 1]


def test_peeking_can_be_asked_for_and_is_flagged():
    result = result_of("match", "kicker.py:undelayed=true", "random", "--out", "run", *SHORT)
    assert "frames 85 99" in log_of("kicker")
    assert "was shown the undelayed frame" in result["warnings"][0]


@pytest.mark.parametrize(("observation", "stepping"), [("data", "frameskip"), ("present", "moves")])
def test_a_function_plays_as_the_network_that_it_computes(observation, stepping):
    env = icebreaker.FightingEnv(observation=observation, stepping=stepping)
    weights = np.random.default_rng(0).normal(size=(56, *env.observation_space.shape))
    icebreaker.export_mlp("same.net", [(weights, None)], env, masked=True)
    Path("my bot").mkdir()
    np.save("my bot/own.npy", weights)
    np.save("bias.npy", np.zeros(56))
    Path("my bot/net.py").write_text(
        "import numpy as np\nW = np.load('own.npy')\n"
        "def choose(x, mask, bias=None, scale=0):\n"
        "    return np.where(mask, scale * W @ x + np.load(bias), -np.inf).argmax()\n"
    )
    bot = f"my bot/net.py:observation={observation},stepping={stepping},bias=bias.npy,scale=2"

    def played(agent):
        rounds = result_of("match", agent, "ppo", "--games", 2, "--round-frames", 900)["rounds"]
        return [(each["p1_hp"], each["p2_hp"], each["frames"]) for each in rounds]

    assert played(bot) == played("sac:weights=same.net") != []


def test_a_bot_is_told_the_ladders_own_characters_and_rules():
    Path("teller.py").write_text(
        "import icebreaker\ngame = icebreaker.Game('BERG')\n"
        "print(game.rules, [game.p1[move].frames for move in icebreaker.ATTACKS])\n"
        "def act(observation, mask): return icebreaker.Action.STAND_A\n"
    )
    game = ("--character", "BERG", "--rules", "7.1", "--rebalance", 5)
    result_of("match", "teller.py", "random", *game, "--out", "run", *SHORT)
    berg = icebreaker.Game("BERG", rebalance=5).p1
    assert log_of("teller") == f"7.1 {[berg[move].frames for move in icebreaker.ATTACKS]}\n"
    replay = icebreaker.read_replay(
        next(Path("run/replays").glob("*.dat")), "run/replays/characters"
    )
    assert icebreaker.Action.STAND_A in replay.actions[:, 0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_thing", f"lacks the module no_such_thing. Install it for {sys.prefix}"),
        ("def act(o, m):\n  return {}[3]", "raised KeyError: 3 at bot.py:2, in act"),
        ("def act(o, m) 3", "raised SyntaxError"),
        ("def act(o, m): return 56", "returned 56. Return an action's name"),
        ("def act(o, m): pass", "returned None"),
        ("def act(o, m): exit(3)", "called exit(3) in act"),
        ("import os\ndef act(o, m): os.abort()", "its Python ended by signal 6"),
        ("def act(o, m, depth): pass", "missing a required argument: 'depth'"),
        ("x = 1", "holds no bot"),
        ("def a(o, m): pass\ndef b(o, m): pass", "several bots: a, b"),
        ("STEPPING = 'move'\ndef act(o, m): pass", "Did you mean 'moves'"),
    ],
)
def test_a_fault_is_reported_with_its_cause(source, cause):
    Path("bot.py").write_text(source)
    assert cause in fault_of("bot.py")


def test_a_hang_is_reported_and_the_log_says_where():
    cause = fault_of("kicker.py:trouble=while 1: pass", "--patience", 3)
    assert "hung: no answer from processing in 3 s" in cause
    assert "in processing" in log_of("kicker")


def test_an_exception_that_it_survives_is_a_warning():
    Path("bot.py").write_text(
        "import traceback\ndef act(o, m):\n  try: 1 / 0\n"
        "  except Exception: traceback.print_exc()\n  return 'STAND_A'"
    )
    (warning,) = result_of("match", "bot.py", "random", *SHORT)["warnings"]
    assert "printed an exception in 1 game: ZeroDivisionError" in warning


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffdef act(o, m):\r\n    return 'STAND_A'\r\n".encode(),
        "# coding: shift_jis\n# パンチ\ndef act(o, m): return 'STAND_A'".encode("shift_jis"),
        b"def act(o, m):\n\tmove = 'STAND_A'\n        return move\n",
        b"def act(o, m): return 'STAND_A'\nif __name__ == '__main__': raise SystemExit",
    ],
)
def test_a_file_is_read_as_python_reads_it(saved):
    Path("random.PY").write_bytes(saved)
    assert len(result_of("match", "random.PY", "fsm", *SHORT)["rounds"]) == 2


def test_a_bot_in_a_package_finds_its_parts_and_its_pickles():
    Path("lab/pkg").mkdir(parents=True)
    Path("lab/pkg/__init__.py").write_text("")
    Path("lab/pkg/moves.py").write_text("JAB = 'STAND_A'")
    Path("lab/pkg/model.pickle").write_bytes(b"c__main__\nNet\n)R.")
    Path("lab/pkg/bot.py").write_text(
        "import pickle, moves, pkg.moves\nfrom .moves import JAB\nclass Net: move = JAB\n"
        "net = pickle.load(open('model.pickle', 'rb'))\ndef act(o, m): return net.move"
    )
    assert len(result_of("match", "lab/pkg/bot.py", "fsm", *SHORT)["rounds"]) == 2


def test_a_member_and_a_python_can_be_named():
    Path("two.py").write_text("def a(o, m): raise OSError\ndef b(o, m): return 'STAND_A'")
    Path("other").write_text(f'#!/bin/sh\necho other\nexec {sys.executable} "$@"')
    Path("other").chmod(0o755)
    result_of(
        "match", "two.py:b", "dice.py:python=python3", "--python", "./other", "--out", "run", *SHORT
    )
    assert (log_of("two"), log_of("dice")) == ("other\n", "")
    assert run("match", "two.py:b,python=./other", "fsm", *SHORT).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("match", "gone.py", "fsm"), "There is no file gone.py"),
        (("match", "dice.py", "fsm", "--python", "python0"), "python0, which is not on PATH"),
        (("package", "--agent", "dice.py", "--out", "entry"), "is a Python bot"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(arguments, message):
    outcome = run(*arguments)
    assert outcome.returncode == 2 and message in outcome.stderr


def test_league_and_compare_take_python_bots_and_a_changed_file_is_noticed():
    terms = ("--character", "FLOE", "--rounds", 1, "--round-frames", 200)
    assert result_of("league", "dice.py", "fsm", "--against", "random", *terms)["faults"] == []
    compare = ("compare", "dice.py", "kicker.py", "--games", 2, "--out", "run", *terms)
    assert len(result_of(*compare)["rounds"]) == 2
    Path("dice.py").write_text("def act(o, m): return 0")
    assert "dice.py" in run(*compare).stderr and run(*compare).returncode == 2


def test_a_py4j_bot_needs_the_official_game():
    assert "This needs the official game" in fault_of("puncher.py", is_its_own=False)


def test_a_py4j_bot_plays_on_the_official_engine(official_game):
    result = result_of("match", "random", "puncher.py:move=B", "--out", "run", *SHORT)
    ends = [f"roundEnd {each['p1_hp']} {each['p2_hp']} 300" for each in result["rounds"]]
    assert log_of("puncher").splitlines()[-4:] == ["initialize ZEN", *ends, "close"]
    replay = icebreaker.read_replay(next(Path("run/replays").glob("*.dat")))
    assert icebreaker.Action.DASH in replay.actions[:, 1]


def test_a_py4j_bot_gets_the_present_picture(official_game):
    Path("looker.py").write_text(
        "import zlib\n"
        + Path("puncher.py")
        .read_text()
        .replace(
            "screen):\n        pass",
            "screen):\n        print(zlib.crc32(screen.getDisplayByteBufferAsBytes(96, 64, True)))",
        )
    )
    result_of("match", "looker.py", "fsm", "--out", "run", "--rounds", 1, "--round-frames", 50)
    replay = icebreaker.read_replay(next(Path("run/replays").glob("*.dat")))
    seen = [int(line) for line in log_of("looker").splitlines() if line.isdigit()]
    assert seen[-50:] == [zlib.crc32(each) for each in replay.screens(grey=True, inverted=None)]


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("1/0", "raised ZeroDivisionError: division by zero at puncher.py:22, in processing"),
        ("import no_such_thing", "lacks the module no_such_thing"),
        ("while 1: pass", "hung: no answer from processing in 3 s"),
    ],
)
def test_a_py4j_bots_fault_is_reported_with_its_cause(official_game, trouble, cause):
    assert cause in fault_of(f"puncher.py:trouble={trouble}", "--patience", 3)


@pytest.mark.parametrize("with_java", [False, True])
def test_a_killed_ladder_resumes(request, with_java):
    entrants = ["kicker.py", "dice.py", "ppo"]
    if with_java:
        request.getfixturevalue("official_game")
        entrants += ["puncher.py", "jar:Thunder"]
    ladder = ["ladder", *entrants, "--games", 2, "--rounds", 1, "--round-frames", 200, "--jobs", 1]
    # After two games this bot stops until it is killed, however fast the machine is.
    Path("dice.py").write_text(
        Path("dice.py").read_text() + "\nimport os, time\n"
        "while os.getenv('HOLD') and int(os.popen('grep -c digest run/journal.jsonl').read()) == 2:"
        "\n    time.sleep(1000)\n"
    )
    held = os.environ | {"HOLD": "yes"}
    with subprocess.Popen([PROGRAM, *map(str, ladder), "--out", "run"], env=held) as process:
        while not Path("run/journal.jsonl").exists() or len(games_in()) < 2:
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
    before = Path("run/journal.jsonl").read_text()
    resumed = result_of(*ladder, "--out", "run")
    assert Path("run/journal.jsonl").read_text().startswith(before)
    assert resumed["faults"] == [] and len(resumed["rounds"]) == len(entrants) * (len(entrants) - 1)
    if not with_java:
        assert resumed["rounds"] == result_of(*ladder, "--out", "unbroken")["rounds"]
