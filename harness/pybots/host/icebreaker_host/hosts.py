"""How each kind of bot is called. Each has a seat on the referee's side."""

from __future__ import annotations

import ast
import inspect
import operator
from abc import ABC, abstractmethod
from types import ModuleType
from typing import Any, Callable

from icebreaker_host.channel import Channel
from icebreaker_host.faults import Unplayable, blaming


class Host(ABC):
    description: dict[str, Any]

    def __init__(self, bot: Any, module: ModuleType, order: dict[str, Any], channel: Channel):
        self.bot, self.order, self.channel = bot, order, channel
        self.values = {key: _literal(text) for key, text in order["values"].items()}
        self.description = self.prepare(module)

    @abstractmethod
    def prepare(self, module: ModuleType) -> dict[str, Any]:
        """Takes its own settings out of `values`, and describes the bot to the referee."""

    @abstractmethod
    def serve(self) -> None: ...

    def require_arguments(self, *given: Any) -> None:
        try:
            inspect.signature(self.bot).bind(*given, **self.values)
        except TypeError as error:
            raise Unplayable(
                f"cannot be called with its arguments: {error}. "
                "They go after its path, as in bot.py:name=value"
            ) from None

    def call(self, bot: Any, method: str, *arguments: Any) -> Any:
        with blaming(self.channel, method):
            return getattr(bot, method)(*arguments)


def _literal(text: str) -> Any:
    """A number or a truth value, where it reads as one."""
    try:
        value = ast.literal_eval(text.capitalize())
    except (ValueError, SyntaxError):
        return text
    return value if isinstance(value, (int, float)) else text


class FunctionHost(Host):
    def prepare(self, module: ModuleType) -> dict[str, Any]:
        import numpy

        self.numpy = numpy
        observation = self.values.pop("observation", getattr(module, "OBSERVATION", "data"))
        stepping = self.values.pop("stepping", getattr(module, "STEPPING", "frameskip"))
        self.require_arguments("observation", "mask")
        versions = {"data": "data-1", "present": "present-1"}
        observation = versions.get(str(observation).lower(), observation)
        return {"kind": "function", "observation": observation, "stepping": stepping}

    def serve(self) -> None:
        count = len(self.order["actions"])
        while True:
            request = self.channel.receive()
            observation = self.numpy.frombuffer(bytearray(request[:-count]), "float32")
            mask = self.numpy.frombuffer(bytearray(request[-count:]), "bool")
            with blaming(self.channel, getattr(self.bot, "__name__", "its function")):
                action = self._number_of(self.bot(observation, mask, **self.values))
            self.channel.reply(bytes([action]))

    def _number_of(self, action: Any) -> int:
        names: list[str] = self.order["actions"]
        name = action.name if type(action).__name__ == "Action" else action
        try:
            number = names.index(name) if isinstance(name, str) else operator.index(action)
        except (TypeError, ValueError):
            number = -1
        if not 0 <= number < len(names):
            raise Unplayable(
                f"returned {action!r}. Return an action's name, or its number from 0 to "
                f"{len(names) - 1}"
            )
        return number


class PyftgHost(Host):
    """It makes the calls of pyftg's own controller, in their order."""

    _INITIALIZE, _PROCESSING, _GAME_END = 1, 3, 5
    _KEY_BITS = "ABCDLRU"

    def prepare(self, module: ModuleType) -> dict[str, Any]:
        import pyftg
        from pyftg.protoc.service_pb2 import PlayerGameState

        self.pyftg, self.message_type = pyftg, PlayerGameState
        undelayed = self.values.pop("undelayed", False)
        if undelayed not in (True, False):
            raise Unplayable(f"was given undelayed={undelayed}. Give true or false")
        self.require_arguments()
        description = {"kind": "pyftg", "undelayed": bool(undelayed)}
        return (
            {**description, "warning": "was shown the undelayed frame"}
            if undelayed
            else description
        )

    def serve(self) -> None:
        request = self.channel.receive()
        with blaming(self.channel, "its constructor"):
            bot = self.bot(**self.values)
        while request:
            message = self.message_type()
            message.ParseFromString(request)
            self.channel.reply(self._handle(bot, message))
            request = self.channel.receive()
        self.call(bot, "close")
        self.channel.reply()
        self.channel.receive()

    def _handle(self, bot: Any, message: Any) -> bytes:
        if message.state_flag == self._PROCESSING:
            return self._process(bot, message)
        if message.state_flag == self._INITIALIZE:
            game = self.pyftg.GameData.from_proto(message.game_data)
            self.call(bot, "initialize", game, self.order["is_p1"])
        else:
            self.call(bot, "round_end", self.pyftg.RoundResult.from_proto(message.round_result))
        if message.state_flag == self._GAME_END:
            self.call(bot, "game_end")
        return b""

    def _process(self, bot: Any, message: Any) -> bytes:
        frame = self.pyftg.FrameData.from_proto
        self.call(bot, "get_non_delay_frame_data", frame(message.non_delay_frame_data))
        self.call(bot, "get_information", frame(message.frame_data), message.is_control)
        self.call(bot, "get_audio_data", self.pyftg.AudioData.from_proto(message.audio_data))
        self.call(bot, "processing")
        with blaming(self.channel, "input"):
            key = bot.input()
            if not all(hasattr(key, name) for name in self._KEY_BITS):
                raise Unplayable(f"returned {key!r} from input. Return a pyftg Key")
            return bytes(
                [sum(bool(getattr(key, name)) << i for i, name in enumerate(self._KEY_BITS))]
            )


class Py4jHost(Host):
    """Java makes the calls, on py4j's threads."""

    def prepare(self, module: ModuleType) -> dict[str, Any]:
        from py4j import java_gateway

        self.py4j = java_gateway
        self.require_arguments("gateway")
        return {"kind": "py4j"}

    def serve(self) -> None:
        port = int(self.channel.receive())
        with blaming(self.channel, "its constructor"):
            gateway = self.py4j.JavaGateway(
                gateway_parameters=self.py4j.GatewayParameters(port=port),
                callback_server_parameters=self.py4j.CallbackServerParameters(
                    port=0, daemonize=True, daemonize_connections=True
                ),
            )
            server = gateway.java_gateway_server
            server.resetCallbackClient(
                server.getCallbackClient().getAddress(),
                gateway.get_callback_server().get_listening_port(),
            )
            gateway.entry_point.register(_Proxy(self, self.bot(gateway, **self.values)))
        self.channel.reply()
        self.channel.receive()


class _Proxy:
    """Stands between Java and the bot, since py4j would swallow what the bot raises."""

    class Java:
        implements = ("aiinterface.AIInterface",)

    def __init__(self, host: Host, bot: Any) -> None:
        self._host, self._bot = host, bot

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)
        return lambda *arguments: self._host.call(self._bot, method, *arguments)
