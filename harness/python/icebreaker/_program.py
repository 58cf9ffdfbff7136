"""Runs a command of the program, and plays live bots for it. caller.cpp is the other end.

So a job is the command line's own, and a bot that crashes cannot take this Python with it.
"""

import contextlib
import json
import os
import re
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import IO, Any

from icebreaker._fingerprint import fingerprint_of
from icebreaker._host.faults import Fault, print_traceback
from icebreaker._live import LivePlayer
from icebreaker._policy import PlayerMaker
from icebreaker._progress import Progress
from icebreaker._random_states import RandomStates

_HEADER = struct.Struct("<cII")
_BAD_INPUT, _INTERRUPTED = 2, 130
_SECONDS_TO_STOP = 10
# With these, the program would take itself for one of MPI's ranks.
_OF_MPI = re.compile("(OMPI|PMI|PMIX)_.*|SLURM_STEP_NUM_TASKS")


def run_command(
    words: Sequence[str], bots: Mapping[str, PlayerMaker], progress: bool
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Returns its JSON, and its `tables`, `text`, `folder` and whether it is `complete`."""
    session = _Session(bots, Progress(progress))
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with _started(words, output, errors) as (program, connection), contextlib.closing(session):
            session.serve(connection)
        printed, said = _text_in(output), _text_in(errors)
    if program.returncode == _INTERRUPTED:
        raise KeyboardInterrupt
    if session.error or not printed:
        message = session.error or said or f"The program ended with status {program.returncode}."
        kind = ValueError if program.returncode == _BAD_INPUT else RuntimeError
        raise kind(in_keywords(message.removesuffix("\nRun with --help for more information.")))
    if said:
        print(said, file=sys.stderr)
    return json.loads(printed), {**session.result, "complete": program.returncode == 0}


def in_keywords(message: str) -> str:
    """The program speaks of flags."""
    flag = r"(?<![^\s('])--([a-z][a-z0-9]*(?:-[a-z]+)*)"
    message = re.sub(flag, lambda found: f"`{found[1].replace('-', '_')}`", message)
    return message.replace("the command", "the call").replace("run's command", "run's call")


@contextlib.contextmanager
def _started(
    words: Sequence[str], output: IO[bytes], errors: IO[bytes]
) -> Iterator[tuple["subprocess.Popen[bytes]", socket.socket]]:
    path = str(files("icebreaker") / "icebreaker")
    if not os.path.exists(path):
        raise RuntimeError(
            "This needs the icebreaker program, which only the package for Linux has. On Windows, "
            "install that in WSL."
        )
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            variables = {name: os.environ[name] for name in os.environ if not _OF_MPI.match(name)}
            program = subprocess.Popen(
                [path, *words, "--json"],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                env={**variables, "ICEBREAKER_CALLER": str(theirs.fileno())},
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Or a terminal's Ctrl-C would reach it twice.
            )
        try:
            yield program, ours
            program.wait()
        finally:
            program.send_signal(signal.SIGINT)
            ours.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                program.wait(_SECONDS_TO_STOP)
            program.kill()
            program.wait()


def _text_in(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace").strip()


class _Session:
    """All calls of live bots are made here, on the caller's own thread."""

    def __init__(self, bots: Mapping[str, PlayerMaker], progress: Progress) -> None:
        self._bots, self._progress = bots, progress
        self._players: dict[int, LivePlayer] = {}
        self._unseeded: set[int] = set()
        self._random = RandomStates()
        self._causes_shown: set[str] = set()
        self.result: dict[str, Any] = {}
        self.error = ""

    def serve(self, connection: socket.socket) -> None:
        with connection.makefile("rb") as messages:
            while len(header := messages.read(_HEADER.size)) == _HEADER.size:
                topic, player, length = _HEADER.unpack(header)
                reply = self._handle(topic, player, messages.read(length))
                if reply is not None:
                    with contextlib.suppress(ConnectionError):  # Its status will say why.
                        connection.sendall(len(reply).to_bytes(4, "little") + reply)

    def close(self) -> None:
        self._random.switch_to(None)
        self._progress.clear()

    def _handle(self, topic: bytes, player: int, body: bytes) -> bytes | None:
        if topic == b"?":
            return self._answer(player, body)
        text = body.decode(errors="replace")
        if topic == b"f":
            prints = {name: fingerprint_of(maker.original) for name, maker in self._bots.items()}
            return json.dumps(prints).encode()
        if topic == b"+":
            self._players[player] = LivePlayer(self._bots[text])
            self._unseeded.add(player)
        elif topic == b"-":
            del self._players[player]
            self._random.end(player)
        elif topic == b"r":
            self.result = json.loads(text)
        elif topic == b"s":
            self._progress.show(text)
        elif text.startswith("Error: "):
            self.error = text.removeprefix("Error: ")
        else:
            self._progress.note(in_keywords(text))
        return None

    def _answer(self, player: int, request: bytes) -> bytes:
        if player in self._unseeded:
            self._unseeded.remove(player)
            self._random.begin(player, json.loads(request)["seed"])
        self._random.switch_to(player)
        began = time.process_time_ns(), time.perf_counter_ns()
        try:
            answer = self._players[player].answer(request)
        except Fault as fault:
            if isinstance(fault.__cause__, KeyboardInterrupt):
                raise fault.__cause__ from None
            self._show_once(fault)
            return b"!" + " ".join(str(fault).split())[:500].encode(errors="replace")
        # Threads may have worked side by side, so it is never more than the time that passed.
        thought = min(time.process_time_ns() - began[0], time.perf_counter_ns() - began[1])
        return b"=" + thought.to_bytes(8, "little") + answer

    def _show_once(self, fault: Fault) -> None:
        kind = type(fault.__cause__).__name__
        if kind not in self._causes_shown:
            self._causes_shown.add(kind)
            self._progress.clear()
            print_traceback(fault)
