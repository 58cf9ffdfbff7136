"""Finds the bot in a module, and the host for its kind."""

from __future__ import annotations

import inspect
import os
from types import ModuleType
from typing import Any

from icebreaker_host.channel import Channel
from icebreaker_host.faults import Unplayable
from icebreaker_host.hosts import FunctionHost, Host, Py4jHost
from icebreaker_host.pyftg_host import PyftgHost, missing_methods


def host_for(module: ModuleType, order: dict[str, Any], channel: Channel) -> Host:
    bot = _named(module, order["member"]) if order["member"] else _only_bot(module)
    kind = _kind_of(bot)
    if kind is None:
        raise Unplayable(f"has a {order['member']} that is no bot. {_WHAT_A_BOT_IS}")
    return kind(bot, module, order, channel)


_WHAT_A_BOT_IS = (
    "A bot is a subclass of pyftg's AIInterface, a py4j class that implements "
    "aiinterface.AIInterface, or a function act(observation, mask)"
)


def _kind_of(member: Any) -> type[Host] | None:
    if not inspect.isclass(member):
        return FunctionHost if callable(member) else None
    if "aiinterface.AIInterface" in getattr(getattr(member, "Java", None), "implements", ()):
        return Py4jHost
    is_pyftg = any(base.__name__ == "AIInterface" for base in member.__mro__[1:])
    return PyftgHost if is_pyftg else None


def _named(module: ModuleType, name: str) -> Any:
    if not hasattr(module, name):
        raise Unplayable(f"has no {name}. Its bots are: {', '.join(_bots_in(module)) or 'none'}")
    return getattr(module, name)


def _only_bot(module: ModuleType) -> Any:
    names = _bots_in(module)
    if not names:
        raise Unplayable(f"holds no bot. {_WHAT_A_BOT_IS}")
    stem = os.path.splitext(os.path.basename(module.__file__ or ""))[0]
    if len(names) > 1 and stem not in names:
        raise Unplayable(
            f"holds several bots: {', '.join(names)}. Name one after a colon, as in "
            f"{stem}.py:{names[0]}"
        )
    return getattr(module, stem if len(names) > 1 else names[0])


def _bots_in(module: ModuleType) -> list[str]:
    """Of the likeliest sort that it has any of."""
    own = {
        name: member
        for name, member in vars(module).items()
        if getattr(member, "__module__", None) == module.__name__ and not name.startswith("_")
    }
    classes = [name for name, member in own.items() if inspect.isclass(member) and _kind_of(member)]
    complete = [name for name in classes if not missing_methods(own[name])]
    return (
        [name for name in complete if not any(_extends(own[n], own[name]) for n in complete)]
        or classes
        or ["act"] * callable(getattr(module, "act", None))
        or [name for name, member in own.items() if _takes_two(member)]
    )


def _extends(member: type, base: type) -> bool:
    return member is not base and issubclass(member, base)


def _takes_two(member: Any) -> bool:
    if not inspect.isfunction(member):
        return False
    parameters = inspect.signature(member).parameters.values()
    return sum(parameter.default is parameter.empty for parameter in parameters) == 2
