"""One policy plays the same keys wherever it is seated."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import HAS_PYFTG, result_of, run
from ladders import causes_in, write
from policies import SHORT, SILENT_VIEWS, VIEWS, Hasher, pair_for, play_in_environment
from servers import FRAMES, HP, ON_A_SERVER, ROUNDS, keys_in, newest, our_server, real_server

GATEWAY = """
import asyncio, sys
from pyftg.socket.aio.gateway import Gateway
import icebreaker

async def main():
    gateway = Gateway(port=int(sys.argv[1]))
    for name in ("one", "two"):
        policy = icebreaker.load_policy(f"{name}.policy")
        gateway.register_ai(name, icebreaker.to_pyftg(policy, round_frames=int(sys.argv[3])))
    await gateway.run_game([sys.argv[2]] * 2, ["one", "two"], 1)

asyncio.run(main())
"""


def in_a_ladder(agents, folder, **game):
    terms = {"hp": HP, "round_frames": FRAMES, "rounds": ROUNDS, "openings": "never", **game}
    result = icebreaker.match(agents, games=1, replays=folder, progress=False, **terms)
    assert not result.faults
    return keys_in(newest(folder))


def export(pair):
    for name, policy in zip(("one", "two"), pair, strict=True):
        icebreaker.export_bot(f"{name}.py", policy)


def by_connect(pair, port, character):
    """P1 is a live object, and P2 is its exported file."""
    terms = {"port": port, "rules": "7.1", "round_frames": FRAMES, "progress": False}
    with ThreadPoolExecutor() as pool:
        second = pool.submit(icebreaker.connect, "two.py", side="p2", **terms)
        first = icebreaker.connect(pair[0], against="two", character=character, **terms)
        assert first["warnings"] == second.result()["warnings"] == []


def by_gateway(port, character):
    script = [sys.executable, "-c", GATEWAY, str(port), character, str(FRAMES)]
    subprocess.run(script, check=True, env={**os.environ, "ICEBREAKER_RULES": "7.1"})


pytestmark = pytest.mark.filterwarnings("ignore:.*undelayed frame")
each_view = pytest.mark.parametrize("view", VIEWS, ids="-".join)


@each_view
def test_an_environment_a_ladder_and_serve_play_the_same_keys(view):
    pair, game = pair_for(view), {"character": "FLOE", "rules": "7.1"}
    keys = in_a_ladder(pair, "ladder", **game)
    assert len(np.unique(keys[:, 0])) > 3

    first_round = keys_in(play_in_environment(*pair, "env.dat", hp=HP, round_frames=FRAMES, **game))
    assert np.array_equal(first_round, keys[: len(first_round)])

    export(pair)
    agents = ("--agent", "one=one.py", "--agent", "two=two.py", "--a1", "one", "--a2", "two")
    own = run("serve", "--port", 0, "--rules", "7.1", *ON_A_SERVER, *agents, "--out", "own")
    assert own.returncode == 0, own.stderr
    assert np.array_equal(keys_in(newest("own/log/replay")), keys)

    with our_server() as port:
        by_connect(pair, port, "FLOE")
    assert np.array_equal(keys_in(newest("log/replay")), keys)


@each_view
def test_as_a_pyftg_bot_it_plays_the_same_keys(view):
    pair = pair_for(view)
    export(pair)
    bots = [f"{name}.py:{name},undelayed=true,round_frames={FRAMES}" for name in ("one", "two")]
    game = {"character": "SLEET", "rules": "7.1"}
    assert np.array_equal(in_a_ladder(bots, "bots", **game), in_a_ladder(pair, "live", **game))


def test_a_pyftg_bot_learns_of_time_mode_from_the_frames():
    pair = Hasher("present", "moves", 1), Hasher("display", "frameskip", 2)
    export(pair)
    bots = [f"{name}.py:{name},undelayed=true,round_frames={FRAMES}" for name in ("one", "two")]
    game = {"character": "BERG", "hp": None, "time_mode": True}
    assert np.array_equal(in_a_ladder(bots, "bots", **game), in_a_ladder(pair, "live", **game))


@pytest.mark.skipif(not HAS_PYFTG, reason="needs pyftg")
@each_view
def test_through_pyftgs_gateway_on_serve(view):
    export(pair_for(view))
    with our_server("--any-name") as port:
        by_gateway(port, "FLOE")
    keys = in_a_ladder(pair_for(view), "ladder", character="FLOE", rules="7.1")
    assert np.array_equal(keys_in(newest("log/replay")), keys)


# Without a generator it is silent, so test_real_senses.py has those that listen.
@pytest.mark.parametrize("client", ["connect", "gateway"])
@pytest.mark.parametrize("view", SILENT_VIEWS, ids="-".join)
def test_the_real_server_plays_the_same_keys(view, client, game_7_1, monkeypatch):
    if client == "gateway" and not HAS_PYFTG:
        pytest.skip("needs pyftg")
    monkeypatch.setenv("FIGHTINGICE_HOME", str(game_7_1))
    pair, game = pair_for(view), {"character": "ZEN", "rules": "7.1"}
    export(pair)
    with real_server(game_7_1) as port:
        by_connect(pair, port, "ZEN") if client == "connect" else by_gateway(port, "ZEN")
    keys = keys_in(newest("log/replay"))
    assert np.array_equal(keys, in_a_ladder(pair, "ladder", **game))
    first_round = keys_in(play_in_environment(*pair, "env.dat", hp=HP, round_frames=FRAMES, **game))
    assert np.array_equal(first_round, keys[: len(first_round)])


def test_a_picture_without_the_undelayed_frame_is_refused():
    with our_server("--fair") as port, pytest.warns(UserWarning, match="without `fair`"):
        terms = {"against": "fsm", "character": "FLOE", "rules": "7.1", "progress": False}
        icebreaker.connect(Hasher("display"), port=port, **terms)


def test_connect_goes_on_after_a_fault_and_says_so():
    write("bad.py", "def act(observation, mask): return 1 / 0\n")
    with our_server() as port:
        result = result_of(
            "connect", "bad.py", "--port", port, "--against", "fsm", "--character", "FLOE"
        )
    assert len(result["rounds"]) == ROUNDS
    assert "ZeroDivisionError" in result["warnings"][0]


def test_connect_seats_a_pyftg_bot():
    bot = Path(__file__).with_name("bots") / "kicker.py"
    with our_server() as port:
        result = result_of(
            "connect", bot, "--port", port, "--against", "Keyboard", "--character", "FLOE"
        )
    assert result["warnings"] == []
    assert all(each["p2_hp"] < HP for each in result["rounds"])


POLICY_CLASS = """
    class Counter:
        STEPPING = "moves"
        def __init__(self, move="STAND_A"): self.move = move
        def begin_round(self): print("begins with", self.move)
        def act(self, observation, mask): return self.move
"""


@pytest.mark.parametrize(
    ("more", "agent", "move"),
    [
        ("", "mine.py", "STAND_A"),
        ("", "mine.py:move=stand_b", "stand_b"),
        ("    best = Counter('DASH')", "mine.py", "DASH"),
    ],
)
def test_a_file_may_hold_a_policys_class_or_an_object(more, agent, move):
    write("mine.py", POLICY_CLASS + more)
    result = result_of("match", agent, "fsm", "--round-frames", 100, "--out", "run")
    assert causes_in(result) == ""
    assert next(Path("run/logs").glob("*.log")).read_text().count(f"begins with {move}") == 3


def test_an_exported_bot_needs_neither_its_source_nor_its_folder(monkeypatch):
    icebreaker.export_bot("here/my-bot 2.py", Hasher("present"))
    Path("here").rename("there")
    tests = str(Path(__file__).parent)
    paths = os.environ["PYTHONPATH"].split(os.pathsep)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(p for p in paths if not p.startswith(tests)))
    rounds = [
        [(row["p1_hp"], row["p2_hp"]) for row in icebreaker.match(bot, "fsm", **SHORT).rounds]
        for bot in ("there/my-bot 2.py", Hasher("present"))
    ]
    assert rounds[0] == rounds[1]


def test_an_exported_bot_takes_the_helpers_beside_its_script():
    write("lab/helper.py", "def move(): return 'STAND_B'")
    script = """
        import helper, icebreaker
        icebreaker.export_bot("bot.py", lambda observation, mask: helper.move())
    """
    subprocess.run([sys.executable, write("lab/train.py", script)], check=True)
    Path("lab/helper.py").unlink()
    assert not icebreaker.match("bot.py", "fsm", **SHORT).faults


def test_export_never_writes_over_somebodys_file():
    mine = write("mine.py")
    with pytest.raises(ValueError, match="did not write it"):
        icebreaker.export_bot(mine, Hasher())
    assert mine.read_text().startswith("def act")
    assert not Path("mine.policy").exists()


def test_a_policy_file_that_cannot_be_used_says_why():
    icebreaker.export_bot("bot.py", Hasher())
    whole = Path("bot.policy").read_bytes()
    version = "{}.{}".format(*sys.version_info).encode()
    cases = {
        "is damaged": whole[:-9],
        "Use Python 9": whole.replace(version, b"9" + version[1:], 1),
        "If a later Icebreaker": whole.replace(b"version\x01", b"version\x09"),
    }
    for message, contents in cases.items():
        Path("bot.policy").write_bytes(contents)
        with pytest.raises(ValueError, match=message):
            icebreaker.load_policy("bot.policy")
