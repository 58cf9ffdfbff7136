"""A pyftg bot that plays by sound. It hands each call to Icebreaker's library."""

import argparse
import asyncio
import ctypes
import platform
import struct
import sys
import time
import wave
from pathlib import Path
from typing import Any

from pyftg import AIInterface, Key

HERE = Path(__file__).resolve().parent

# source/native/wire.hpp and icebreaker.h describe the messages and the calls.
WIRE_VERSION = 2
DEADLINE_MICROSECONDS = 4000
HAS_REPORTS = 256
BUTTONS = {"A": 1, "B": 2, "C": 4, "D": 8, "L": 16, "R": 32, "U": 64}
CHANNEL_BYTES = 4096
USED_CHANNEL_BYTES = 3200

Sink = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


def load_library() -> ctypes.CDLL:
    name = "icebreaker.dll" if sys.platform == "win32" else "libicebreaker.so"
    folder = "aarch64" if platform.machine() == "aarch64" else ""
    library = ctypes.CDLL(str(HERE / "lib" / folder / name))
    player, message = ctypes.c_void_p, (ctypes.c_char_p, ctypes.c_size_t)
    library.icebreaker_open.argtypes, library.icebreaker_open.restype = message, player
    library.icebreaker_hear.argtypes = (player, *message)
    library.icebreaker_round_end.argtypes = (player, *[ctypes.c_int] * 3)
    library.icebreaker_take_reports.argtypes = (player, Sink, ctypes.c_void_p)
    library.icebreaker_free.argtypes = (player,)
    return library


def numbers(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}i", *values)


def text(value: str | bytes) -> bytes:
    data = value.encode() if isinstance(value, str) else value
    return numbers(len(data)) + data


def sound_message(path: Path) -> bytes:
    with wave.open(str(path)) as sound:
        samples, width = sound.readframes(sound.getnframes()), sound.getsampwidth()
        # The two highest bytes of each sample. Those of 8 bits are unsigned.
        top = bytearray(2 * (len(samples) // width))
        if width == 1:
            top[1::2] = bytes(sample ^ 128 for sample in samples)
        else:
            top[0::2], top[1::2] = samples[width - 2 :: width], samples[width - 1 :: width]
        layout = numbers(sound.getframerate(), sound.getnchannels())
    return text(path.name) + layout + text(bytes(top))


class EntryName(AIInterface):  # type: ignore[misc]
    def __init__(self) -> None:
        self._library = load_library()
        self._player: int | None = None
        self._data = self._read_data()
        self._heading = numbers(0, 0, -1, 0, 0)
        self._sound = bytes(2 * USED_CHANNEL_BYTES)
        self._key = 0

    def name(self) -> str:
        return "EntryName"

    def is_blind(self) -> bool:
        return True

    def initialize(self, game_data: Any, player_number: bool) -> None:
        self.close()
        setup = numbers(WIRE_VERSION) + struct.pack("<q", time.time_ns())
        setup += numbers(0 if player_number else 1, DEADLINE_MICROSECONDS) + text("") + text("")
        for side in (0, 1):
            setup += text(game_data.ai_names[side]) + text(game_data.character_names[side])
            setup += numbers(game_data.max_hps[side], 0)  # Its motions are among the files.
        setup += self._data
        self._player = self._library.icebreaker_open(setup, len(setup))
        self._pass_on_reports()

    def get_non_delay_frame_data(self, frame_data: Any) -> None:
        """A blind player may not read it."""

    def get_screen_data(self, screen_data: Any) -> None:
        """Nor this."""

    def get_information(self, frame_data: Any, is_control: bool) -> None:
        number = -1 if frame_data.empty_flag else frame_data.current_frame_number
        facings = frame_data.front if number >= 0 else (False, False)
        self._heading = numbers(is_control, 0, number, *facings)

    def get_audio_data(self, audio_data: Any) -> None:
        raw = audio_data.raw_data_bytes.ljust(2 * CHANNEL_BYTES, b"\0")
        self._sound = raw[:USED_CHANNEL_BYTES] + raw[CHANNEL_BYTES:][:USED_CHANNEL_BYTES]

    def processing(self) -> None:
        frame = self._heading + self._sound
        self._key = self._library.icebreaker_hear(self._player, frame, len(frame))
        if self._key & HAS_REPORTS:
            self._pass_on_reports()

    def input(self) -> Key:
        return Key(**{name: bool(self._key & bit) for name, bit in BUTTONS.items()})

    def round_end(self, round_result: Any) -> None:
        hp = round_result.remaining_hps
        self._library.icebreaker_round_end(self._player, hp[0], hp[1], round_result.elapsed_frame)

    def game_end(self) -> None:
        self.close()

    def close(self) -> None:
        self._library.icebreaker_free(self._player)
        self._player = None

    def _read_data(self) -> bytes:
        """The end of the setup message: the files, and then the sounds."""
        files, sounds = [], []
        for path in sorted((HERE / "data").iterdir()):
            if path.name.startswith(".") or not path.is_file():
                continue
            if path.suffix.lower() != ".wav":
                files.append(text(path.name) + text(path.read_bytes()))
                continue
            try:
                sounds.append(sound_message(path))
            except (wave.Error, EOFError, ValueError) as fault:
                self._report(f"plays without {path}: {fault}. Save it as a 16-bit WAV file.")
        return b"".join([numbers(len(files)), *files, numbers(len(sounds)), *sounds])

    def _pass_on_reports(self) -> None:
        def take(_context: int, start: int, size: int) -> None:
            for line in ctypes.string_at(start, size).decode(errors="replace").splitlines():
                self._report(line)

        self._library.icebreaker_take_reports(self._player, Sink(take), None)

    def _report(self, line: str) -> None:
        print(f"{self.name()}: {line}", file=sys.stderr)


async def play(options: argparse.Namespace) -> None:
    from pyftg.socket.aio.gateway import Gateway

    gateway = Gateway(options.host, options.port)
    gateway.register_ai("EntryName", EntryName())
    players = ["EntryName", options.against][:: 1 if options.side == "p1" else -1]
    await gateway.run_game([options.character] * 2, players, options.games)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Plays in a game that has --pyftg-mode.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=31415)
    parser.add_argument("--against", default="MctsAi23i", help="a jar in the game's data/ai")
    parser.add_argument("--character", default="ZEN")
    parser.add_argument("--side", choices=("p1", "p2"), default="p1")
    parser.add_argument("--games", type=int, default=1)
    asyncio.run(play(parser.parse_args()))
