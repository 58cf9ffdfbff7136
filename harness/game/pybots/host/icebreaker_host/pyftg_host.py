"""Makes the calls of pyftg's own controller, in their order, for any version of pyftg."""

from __future__ import annotations

import inspect
from typing import Any

from . import command_watch
from .audio import lazy_audio, message_by_library
from .faults import Unplayable, blaming
from .hosts import Host, does_nothing

INITIALIZE, PROCESSING, GAME_END = 1, 3, 5
_KEY_BITS = "ABCDLRU"
# Later versions added these, and refuse a class that lacks them.
_ADDED_LATER = frozenset({"close", "get_non_delay_frame_data"})


def missing_methods(bot: type) -> frozenset[str]:
    return frozenset(getattr(bot, "__abstractmethods__", ())) - _ADDED_LATER


class MessageHost(Host):
    """For whatever is sent the server's messages."""

    def import_pyftg(self) -> None:
        import pyftg
        from pyftg.protoc.service_pb2 import PlayerGameState

        self.pyftg, self.message_type = pyftg, PlayerGameState

    def message_in(self, request: bytes) -> Any:
        message = self.message_type()
        message.ParseFromString(request)
        return message

    def model(self, name: str, message: Any) -> Any:
        """Until 2.0, a model's constructor took the message."""
        model = getattr(self.pyftg, name)
        return getattr(model, "from_proto", model)(message)


class PyftgHost(MessageHost):
    def prepare(self, module: dict[str, Any]) -> dict[str, Any]:
        self.import_pyftg()
        undelayed = self.values.pop("undelayed", False)
        if undelayed not in (True, False):
            raise Unplayable(f"was given undelayed={undelayed}. Give true or false")
        if inspect.isclass(self.bot):
            self.require_arguments()
            self.bot.__abstractmethods__ = missing_methods(self.bot)
        self.player: Any = None
        return {
            "kind": "pyftg",
            "undelayed": bool(undelayed),
            "listens": not does_nothing(self.bot, "get_audio_data"),
        }

    def answer(self, request: bytes) -> bytes:
        if self.player is None:
            with blaming("its constructor"):
                self.player = self.instance()
                self.has = {method for method in _ADDED_LATER if _defines(self.player, method)}
                self.takes_both_frames = _takes_both_frames(self.player)
        if request:
            return self._handle(self.player, self.message_in(request))
        if "close" in self.has:
            self.call(self.player, "close")
        return b""

    def audio_message(self, raw: bytes) -> bytes:
        return message_by_library(self.order["audio_library"], raw)

    def _audio(self, sent: Any) -> Any:
        if sent.fft_data:
            return self.model("AudioData", sent)
        raw = sent.raw_data_as_bytes

        def make_whole() -> Any:
            return self.model("AudioData", self.message_in(self.audio_message(raw)).audio_data)

        return lazy_audio(self.pyftg.AudioData, raw, make_whole)

    def _handle(self, bot: Any, message: Any) -> bytes:
        if message.state_flag == PROCESSING:
            return self._process(bot, message)
        if message.state_flag == INITIALIZE:
            game = self.model("GameData", message.game_data)
            self.call(bot, "initialize", game, self.order["is_p1"])
        else:
            self.call(bot, "round_end", self.model("RoundResult", message.round_result))
        if message.state_flag == GAME_END:
            self.call(bot, "game_end")
        return b""

    def _process(self, bot: Any, message: Any) -> bytes:
        command_watch.begin_answer()
        undelayed = self.model("FrameData", message.non_delay_frame_data)
        if "get_non_delay_frame_data" in self.has:
            self.call(bot, "get_non_delay_frame_data", undelayed)
        information = (self.model("FrameData", message.frame_data), message.is_control, undelayed)
        self.call(bot, "get_information", *information[: 3 if self.takes_both_frames else 2])
        self.call(bot, "get_audio_data", self._audio(message.audio_data))
        self.call(bot, "processing")
        with blaming("input"):
            key = bot.input()
            if not all(hasattr(key, name) for name in _KEY_BITS):
                raise Unplayable(f"returned {key!r} from input. Return a pyftg Key")
            bits = sum(bool(getattr(key, name)) << i for i, name in enumerate(_KEY_BITS))
        return bytes([bits]) + (b"queued" if command_watch.was_queued() else b"")


def _defines(bot: Any, method: str) -> bool:
    owner = next((base for base in type(bot).__mro__ if method in vars(base)), None)
    return owner is not None and owner.__name__ != "AIInterface"


def _takes_both_frames(bot: Any) -> bool:
    """As get_information did in 1.x."""
    try:
        inspect.signature(bot.get_information).bind("frame", "control")
    except TypeError:
        return True
    return False
