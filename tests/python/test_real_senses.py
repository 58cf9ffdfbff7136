"""Bots that look or listen play the same game here as in the real servers."""

import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import HAS_PYFTG, OFFICIAL_GAME, ROOT, result_of, run
from media import write_wav
from policies import Hasher
from servers import FRAMES, HP, ROUNDS, keys_in, newest, our_server, real_server, running

TERMS = ("--character", "ZEN", "--rounds", 2, "--round-frames", 300, "--openings", "never")


def jar_of(source, home):
    subprocess.run(["javac", "-cp", Path(home, "FightingICE.jar"), "-d", ".", source], check=True)
    jar = Path("data/ai", f"{source.stem}.jar")
    jar.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(jar, "w") as archive:
        archive.write(f"{source.stem}.class")
    return jar


def ends_without_deadlock(command, variables):
    """The official server's lock step can miss a bot's answer, and then waits for ever."""
    with subprocess.Popen(command, env=variables, start_new_session=True) as server:
        try:
            assert server.wait(90) == 0
        except subprocess.TimeoutExpired:
            os.killpg(server.pid, signal.SIGKILL)
    return server.returncode == 0


def keys_in_the_real_server(jar, home, *flags):
    """It plays itself."""
    game = ("--a1", jar.stem, "--a2", jar.stem, "-r", "2", "-f", "300")
    return play_in_the_real_server(home, *game, *flags).keys


def play_in_the_real_server(home, *flags, tries=5):
    if not shutil.which("xvfb-run"):
        pytest.skip("needs xvfb-run")
    for part in Path(home, "data").iterdir():
        if (
            part.name in ("characters", "graphics", "sounds")
            and not Path("data", part.name).exists()
        ):
            Path("data", part.name).symlink_to(part)
    for folder in ("log/replay", "log/point"):
        Path(folder).mkdir(parents=True)
    libraries = os.pathsep.join(
        f"{home}/{each}"
        for each in (
            "FightingICE.jar",
            "lib/*",
            "lib/lwjgl/*",
            "lib/natives/linux/*",
            "lib/lwjgl/natives/linux/amd64/*",
        )
    )
    game = "--c1 ZEN --c2 ZEN -n 1 --limithp 400 400"
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1024x768x24"]
    command = [*screen, "java", "-cp", libraries, "Main", *game.split(), *flags]
    variables = {**os.environ, "ALSOFT_DRIVERS": "null"}
    while not ends_without_deadlock(command, variables):
        tries -= 1
        assert tries > 0, "the official server hung every time"
    return icebreaker.read_replay(newest("log/replay"))


def keys_in_a_ladder(jar, *flags):
    assert not result_of("match", jar, jar, *TERMS, "--replays", "ours", *flags)["faults"]
    keys = keys_in(newest("ours"))
    assert len(np.unique(keys)) > 8
    return keys


def test_a_jar_that_reads_pixels(official_game):
    jar, inverted = (
        jar_of(ROOT / "tests/harness/jars/Sensor.java", OFFICIAL_GAME),
        ("--inverted-player", "1"),
    )
    write_wav("data/sounds/BGM0.wav", [0])
    real = keys_in_the_real_server(jar, OFFICIAL_GAME, "--fastmode", "--mute", *inverted)
    assert np.array_equal(keys_in_a_ladder(jar, *inverted), real)


def test_the_official_match_draws_for_a_jar_that_looks(official_game):
    jar = jar_of(ROOT / "tests/harness/jars/Sensor.java", OFFICIAL_GAME)
    short = ("--character", "ZEN", "--rounds", 1, "--round-frames", 60, "--replays", "real")
    result = result_of("match", jar, "fsm", "--official", "--out", "run", *short)
    assert not result["faults"]
    assert "saw something" in next(Path("run/logs").glob("*.log")).read_text()


def test_a_jar_that_listens_in_5_2(game_5_2, monkeypatch):
    monkeypatch.setenv("FIGHTINGICE_HOME", str(game_5_2))
    jar = jar_of(ROOT / "tests/harness/jars/later/Ear.java", game_5_2)
    real = keys_in_the_real_server(jar, game_5_2, "--fastmode", "--disable-window")
    assert np.array_equal(keys_in_a_ladder(jar), real)


def test_blinded_in_5_2_our_jar_beats_a_bot_that_sees(game_5_2, monkeypatch, capfd):
    monkeypatch.setenv("FIGHTINGICE_HOME", str(game_5_2))
    for agent, name in (("icebreaker:simulations=0", "Ours"), ("fsm", "Theirs")):
        assert run("package", "--agent", agent, "--name", name, "--out", ".").returncode == 0
    game = "--a1 Ours --a2 Theirs -r 1 -f 500 --blind-player 1 --fastmode --disable-window"
    replay = play_in_the_real_server(game_5_2, *game.split())
    assert replay.hp[-1, 0] > replay.hp[-1, 1]
    said = capfd.readouterr().err
    assert "Ours: cannot see the fighters, so it plays by sound" in said
    assert "guess" not in said


class Loudness(Hasher):
    """It goes by rough levels, since OpenAL's samples differ from ours in their last bits."""

    def act(self, observation, mask):
        levels = np.log2(np.square(observation, dtype=float).sum(axis=1) + 1e-3).astype(np.int8)
        return super().act(levels, mask)


def test_a_policy_that_listens_to_the_official_generator(game_7_1, official_generator, monkeypatch):
    if not HAS_PYFTG:
        pytest.skip("needs pyftg, and the generator's other packages")
    monkeypatch.setenv("FIGHTINGICE_HOME", str(game_7_1))
    # With speakers, its border alert would depend on the clock.
    start = (
        "import logging, runpy, src.config; logging.basicConfig(level='INFO'); "
        "src.config.ENABLE_AUDIO_OUTPUT = False; runpy.run_path('main.py', run_name='__main__')"
    )
    ear, games = Loudness("sound-stereo", "frameskip"), []
    for server in (real_server(game_7_1, "--blind-player", 0), our_server("--blind-player", 0)):
        with server as port:
            variables = {**os.environ, "SERVER_PORT": str(port), "ALSOFT_DRIVERS": "null"}
            with running(
                [sys.executable, "-c", start], "Start Sound", cwd=official_generator, env=variables
            ):
                icebreaker.connect(
                    ear, port=port, against="Keyboard", character="ZEN", progress=False
                )
        games.append(keys_in(newest("log/replay")))
    terms = {"hp": HP, "round_frames": FRAMES, "rounds": ROUNDS, "openings": "never"}
    icebreaker.match(
        ear,
        lambda *_: "STAND",
        blind=ear,
        character="ZEN",
        sounds=official_generator,
        replays="ours",
        **terms,
    )
    assert np.array_equal(games[0], games[1])
    assert np.array_equal(games[0], keys_in(newest("ours")))
