"""A bot in this Python, for one game. live_seat.cpp is the other end."""

import json
from typing import Any

from icebreaker._core import Action, audio_message
from icebreaker._host.faults import blaming
from icebreaker._host.hosts import FunctionHost, Host
from icebreaker._host.pyftg_host import PyftgHost
from icebreaker._policy import PlayerMaker
from icebreaker._settings import HostedGame, hosted_game

_ACTIONS = [Action.from_gym(index).name for index in range(len(Action))]


class _LivePyftgHost(PyftgHost):
    def audio_message(self, raw: bytes) -> bytes:
        return audio_message(raw)


class LivePlayer:
    """Its first request is the order for its game."""

    def __init__(self, maker: PlayerMaker) -> None:
        self._maker = maker
        self._host: Host | None = None
        self._game: HostedGame | None = None

    def answer(self, request: bytes) -> bytes:
        """Raises Fault."""
        order = json.loads(request) if self._host is None else {}
        if order:
            self._game = HostedGame(order["rules"], order["characters"])
        outer = hosted_game.set(self._game)
        try:
            return self._host.answer(request) if self._host else self._start(order)
        finally:
            hosted_game.reset(outer)

    def _start(self, order: dict[str, Any]) -> bytes:
        kind = _LivePyftgHost if self._maker.is_pyftg else FunctionHost
        with blaming("its start"):
            self._host = kind(self._maker.make(), {}, {**order, "values": {}, "actions": _ACTIONS})
        return json.dumps(self._host.description).encode()
