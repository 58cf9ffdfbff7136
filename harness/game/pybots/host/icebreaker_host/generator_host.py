"""Makes the calls that pyftg's controller makes on a sound generator."""

from __future__ import annotations

import inspect
import os
from types import ModuleType
from typing import Any

from .faults import Unplayable, blaming
from .pyftg_host import GAME_END, INITIALIZE, PROCESSING, MessageHost

_ANSWER_BYTES = (6400, 3200)


def enter_project(path: str) -> None:
    """A generator is run from the folder that holds its data, and needs no speakers here."""
    os.environ.setdefault("ALSOFT_DRIVERS", "null")
    folder = os.path.dirname(path)
    for each in (folder, os.path.dirname(folder)):
        if os.path.isdir(os.path.join(each, "data")):
            return os.chdir(each)


def generator_in(module: ModuleType) -> Any:
    """It may be one that the file has imported, as the official main.py has."""
    found = [
        member
        for member in vars(module).values()
        if inspect.isclass(member)
        and hasattr(member, "audio_sample")
        and member.__name__ != "SoundGenAIInterface"
    ]
    found = [each for each in found if not any(each in other.__mro__[1:] for other in found)]
    if not found:
        raise Unplayable("holds no subclass of pyftg's SoundGenAIInterface")
    if len(found) > 1:
        names = [each.__name__ for each in found]
        raise Unplayable(f"holds several: {', '.join(names)}. Name one after a colon")
    return found[0]


class GeneratorHost(MessageHost):
    def prepare(self, module: dict[str, Any]) -> dict[str, Any]:
        self.import_pyftg()
        self.generator = self.instance()
        return {"kind": "generator"}

    def answer(self, request: bytes) -> bytes:
        message, generator = self.message_in(request), self.generator
        if message.state_flag == INITIALIZE:
            self.call(generator, "initialize", self.model("GameData", message.game_data))
        elif message.state_flag == PROCESSING:
            self.call(generator, "get_information", self.model("FrameData", message.frame_data))
            self.call(generator, "processing")
            return self._block()
        else:
            self.call(generator, "round_end", self.model("RoundResult", message.round_result))
        if message.state_flag == GAME_END:
            self.call(generator, "game_end")
        return b""

    def _block(self) -> bytes:
        with blaming("audio_sample"):
            block = bytes(self.generator.audio_sample())
            if block and len(block) not in _ANSWER_BYTES:
                raise Unplayable(
                    f"returned {len(block)} bytes from audio_sample, which the server would take "
                    "for silence. Return 1,600 samples, as 32-bit floats or 16-bit integers"
                )
            return block
