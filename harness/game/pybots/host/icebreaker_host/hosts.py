"""How each kind of bot is called. Each has a seat on the referee's side."""

from __future__ import annotations

import ast
import dis
import inspect
import operator
import os
from abc import ABC, abstractmethod
from typing import Any, Callable

from . import policies
from .channel import Channel
from .faults import Unplayable, blaming, reporting


class Host(ABC):
    description: dict[str, Any]

    def __init__(self, bot: Any, module: dict[str, Any], order: dict[str, Any]):
        self.bot, self.order = bot, order
        self.values = {key: _literal(text) for key, text in order["values"].items()}
        self.description = self.prepare(module)

    @abstractmethod
    def prepare(self, module: dict[str, Any]) -> dict[str, Any]:
        """Takes its own settings out of `values`, and describes the bot to the referee."""

    def answer(self, request: bytes) -> bytes:
        """Raises Fault."""
        raise NotImplementedError

    def serve(self, channel: Channel) -> None:
        while True:
            channel.reply(self.answer(channel.receive()))

    def instance(self) -> Any:
        """The bot may be a class, or one of its objects already."""
        if inspect.isclass(self.bot):
            self.require_arguments()
            with blaming("its constructor"):
                return self.bot(**self.values)
        if self.values:
            raise Unplayable(f"is an object, so it takes no {next(iter(self.values))}")
        return self.bot

    def require_arguments(self, *given: Any) -> None:
        try:
            inspect.signature(self.bot).bind(*given, **self.values)
        except TypeError as error:
            raise Unplayable(
                f"cannot be called with its arguments: {error}. "
                "They go after its path, as in bot.py:name=value"
            ) from None

    def call(self, bot: Any, method: str, *arguments: Any) -> Any:
        with blaming(method):
            return getattr(bot, method)(*arguments)


def does_nothing(bot: Any, method: str) -> bool:
    """Whether it is missing, or its whole body is `pass`. Nothing need then be made for it."""
    function = getattr(bot, method, None)
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return function is None
    idle = ("RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE")
    return all(step.opname in idle for step in dis.get_instructions(function))


def _literal(text: str) -> Any:
    """A number or a truth value, where it reads as one."""
    try:
        value = ast.literal_eval(text.capitalize())
    except (ValueError, SyntaxError):
        return text
    return value if isinstance(value, (int, float)) else text


class FunctionHost(Host):
    """For a policy too. hosted_policy.hpp makes the requests."""

    def prepare(self, module: dict[str, Any]) -> dict[str, Any]:
        import numpy  # noqa: F401  Its lack is then a fault of the import.

        given = {name: self.values.pop(name, None) for name in ("observation", "stepping")}
        self.policy = self.instance() if policies.is_policy(self.bot) else None
        if self.policy is None:
            self.require_arguments("observation", "mask")
        own = policies.view_of(self.bot if self.policy is None else self.policy, module)
        self.observation = str(given["observation"] or own[0])
        stepping = given["stepping"] or own[1]
        return {"kind": "function", "observation": self.observation, "stepping": stepping}

    def answer(self, request: bytes) -> bytes:
        if request.startswith(b"r"):
            if self.policy is not None:
                with blaming("begin_round"):
                    policies.begin_round(self.policy, int(request[1:]))
            return b""
        count = len(self.order["actions"])
        arrays = policies.arrays_of(self.observation, request[1:-count], request[-count:])
        act, values = (self.bot, self.values) if self.policy is None else (self.policy.act, {})
        with blaming(getattr(act, "__name__", "its function")):
            return bytes([self._number_of(act(*arrays, **values))])

    def _number_of(self, action: Any) -> int:
        names: list[str] = self.order["actions"]
        name = action.name if type(action).__name__ == "Action" else action
        try:
            number = names.index(name.upper()) if isinstance(name, str) else operator.index(action)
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

    def prepare(self, module: dict[str, Any]) -> dict[str, Any]:
        from py4j import java_gateway

        self.py4j = java_gateway
        self.require_arguments("gateway")
        return {"kind": "py4j", "listens": not does_nothing(self.bot, "getAudioData")}

    def serve(self, channel: Channel) -> None:
        import subprocess  # Here, since every game of every other kind would pay for it.

        folder, *command = channel.receive().split(b"\0")
        reader, writer = os.pipe()
        # From here the JVM takes the referee's requests. What it reads is not the bot's doing.
        java = subprocess.Popen(
            [*command, b"/dev/fd/%d" % writer],
            cwd=folder,
            pass_fds=(3, 4, writer),
            env={name: value for name, value in os.environ.items() if name != "LD_PRELOAD"},
        )
        os.close(writer)
        with blaming("its constructor"), open(reader) as pipe:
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
            gateway.entry_point.register(_Proxy(self, channel, self.bot(gateway, **self.values)))
        channel.reply()
        java.wait()
        _silence_py4j()
        if java.returncode != 0:
            channel.report(f"stopped: its JVM exited with status {java.returncode}")


def _silence_py4j() -> None:
    """It would complain of each Java object that it can no longer release."""
    import logging

    logging.getLogger("py4j").setLevel(logging.CRITICAL)
    # One of its complaints goes to the root logger.
    logging.getLogger().addFilter(lambda record: record.module != "java_gateway")


class _Proxy:
    """Stands between Java and the bot, since py4j would swallow what the bot raises."""

    class Java:
        implements = ("aiinterface.AIInterface",)

    def __init__(self, host: Host, channel: Channel, bot: Any) -> None:
        self._host, self._channel, self._bot = host, channel, bot

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)
        if method in ("getAudioData", "getScreenData") and not hasattr(self._bot, method):
            return lambda *arguments: None  # It was written before the game had them.
        return lambda *arguments: self._call(method, *arguments)

    def _call(self, method: str, *arguments: Any) -> Any:
        with reporting(self._channel):
            answer = self._host.call(self._bot, method, *arguments)
        if method == "close":  # The JVM may be gone before Python learns of it.
            _silence_py4j()
        return answer
