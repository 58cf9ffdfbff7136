"""How each kind of bot is called. Each has a seat on the referee's side."""

from __future__ import annotations

import ast
import inspect
import operator
import os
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


class Py4jHost(Host):
    """Java makes the calls, on py4j's threads."""

    def prepare(self, module: ModuleType) -> dict[str, Any]:
        from py4j import java_gateway

        self.py4j = java_gateway
        self.require_arguments("gateway")
        return {"kind": "py4j"}

    def serve(self) -> None:
        import logging  # Here, since every game of every other kind would pay for them.
        import subprocess

        folder, *command = self.channel.receive().split(b"\0")
        reader, writer = os.pipe()
        # From here the JVM takes the referee's requests. What it reads is not the bot's doing.
        java = subprocess.Popen(
            [*command, b"/dev/fd/%d" % writer],
            cwd=folder,
            pass_fds=(3, 4, writer),
            env={name: value for name, value in os.environ.items() if name != "LD_PRELOAD"},
        )
        os.close(writer)
        with blaming(self.channel, "its constructor"), open(reader) as pipe:
            port = int(pipe.readline())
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
        java.wait()
        # It would complain of each Java object that it can no longer release.
        logging.getLogger("py4j").setLevel(logging.CRITICAL)
        if java.returncode != 0:
            self.channel.report(f"stopped: its JVM exited with status {java.returncode}")


class _Proxy:
    """Stands between Java and the bot, since py4j would swallow what the bot raises."""

    class Java:
        implements = ("aiinterface.AIInterface",)

    def __init__(self, host: Host, bot: Any) -> None:
        self._host, self._bot = host, bot

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)
        if method in ("getAudioData", "getScreenData") and not hasattr(self._bot, method):
            return lambda *arguments: None  # It was written before the game had them.
        return lambda *arguments: self._host.call(self._bot, method, *arguments)
