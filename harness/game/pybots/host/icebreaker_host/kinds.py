"""Finds the bot in a module, and the host for its kind."""

from __future__ import annotations

import inspect
import os
from types import ModuleType
from typing import Any

from .faults import Unplayable
from .generator_host import GeneratorHost, generator_in
from .hosts import FunctionHost, Host, Py4jHost
from .policies import is_policy
from .pyftg_host import PyftgHost, missing_methods


def host_for(module: ModuleType, order: dict[str, Any]) -> Host:
    if order["is_generator"]:
        generator = _named(module, order["member"]) if order["member"] else generator_in(module)
        return GeneratorHost(generator, vars(module), order)
    bot = _named(module, order["member"]) if order["member"] else _only_bot(module)
    kind = kind_of(bot)
    if kind is None:
        raise Unplayable(f"has a {order['member']} that is no bot. {_WHAT_A_BOT_IS}")
    return kind(bot, vars(module), order)


_WHAT_A_BOT_IS = (
    "A bot is a subclass of pyftg's AIInterface, a py4j class that implements "
    "aiinterface.AIInterface, a policy with begin_round and act, or a function "
    "act(observation, mask)"
)


def kind_of(member: Any) -> type[Host] | None:
    kind = member if inspect.isclass(member) else type(member)
    interfaces = getattr(getattr(kind, "Java", None), "implements", ())
    if inspect.isclass(member) and "aiinterface.AIInterface" in interfaces:
        return Py4jHost
    if _derives_from("AIInterface", kind) or _derives_from("PyftgBot", kind):
        return PyftgHost
    is_function = callable(member) and not inspect.isclass(member)
    return FunctionHost if is_policy(member) or is_function else None


def _derives_from(name: str, kind: type) -> bool:
    return any(base.__name__ == name for base in kind.__mro__)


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
    classes = {name: member for name, member in own.items() if inspect.isclass(member)}
    servers = [
        name
        for name, member in classes.items()
        if kind_of(member) is Py4jHost
        or any(_derives_from("AIInterface", b) for b in member.__bases__)
    ]
    objects = [
        name
        for name, member in vars(module).items()
        if is_policy(type(member)) and not name.startswith("_")
    ]
    return (
        _most_derived([name for name in servers if not missing_methods(own[name])], own)
        or servers
        or ["act"] * callable(getattr(module, "act", None))
        or (["policy"] if "policy" in objects else objects)
        or _most_derived([name for name, member in classes.items() if kind_of(member)], own)
        or [name for name, member in own.items() if _takes_two(member)]
    )


def _most_derived(names: list[str], members: dict[str, Any]) -> list[str]:
    return [name for name in names if not any(_extends(members[n], members[name]) for n in names)]


def _extends(member: type, base: type) -> bool:
    return member is not base and issubclass(member, base)


def _takes_two(member: Any) -> bool:
    if not inspect.isfunction(member):
        return False
    parameters = inspect.signature(member).parameters.values()
    return sum(parameter.default is parameter.empty for parameter in parameters) == 2
