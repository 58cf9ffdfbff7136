"""Our server and the real one, for as long as a test needs them."""

import contextlib
import os
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import icebreaker
from conftest import PROGRAM

FRAMES, HP, ROUNDS = 500, 60, 3
ON_A_SERVER = ("--input-sync", "--limithp", HP, HP, "-r", ROUNDS, "-f", FRAMES)


def keys_in(path):
    return icebreaker.read_replay(path).keys


def newest(folder):
    return max(Path(folder).glob("*.dat"), key=lambda path: path.stat().st_mtime_ns)


@contextlib.contextmanager
def running(command, ready, **launch):
    """Yields the line that said that it was ready."""
    words = list(map(str, command))
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen(words, stderr=subprocess.STDOUT, stdout=-1, text=True, **launch) as server,
    ):
        try:
            line = next(line for line in server.stdout if re.search(ready, line))
            pool.submit(server.stdout.read)
            yield line
        finally:
            server.terminate()


@contextlib.contextmanager
def our_server(*more):
    command = [PROGRAM, "serve", "--port", 0, "--rules", "7.1", *ON_A_SERVER, *more]
    with running(command, r"127\.0\.0\.1:\d+") as line:
        yield int(re.search(r"127\.0\.0\.1:(\d+)", line)[1])


@contextlib.contextmanager
def real_server(home, *more):
    Path("data").symlink_to(home / "data")
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    libraries = os.pathsep.join(map(str, [home / "FightingICE.jar", *home.glob("lib/**/*.jar")]))
    flags = ("--lightweight-mode", "--pyftg-mode", "--port", port, *ON_A_SERVER, *more)
    variables = {**os.environ, "SERVER_HOST": "127.0.0.1"}
    with running(["java", "-cp", libraries, "Main", *flags], "Waiting to launch", env=variables):
        yield port
