"""What is the same about a policy wherever it plays."""

from __future__ import annotations

import inspect
from typing import Any

# By how an observation's name begins. Any other is a flat array of floats.
_LAYOUTS = {
    "display": ("uint8", (64, 96, 1)),
    "sound-mel": ("float32", (2, 80, 3)),
    "sound": ("float32", (2, -1)),
    "": ("float32", (-1,)),
}


def is_policy(member: Any) -> bool:
    """Such an object, or its class."""
    return all(callable(getattr(member, name, None)) for name in ("act", "begin_round"))


def view_of(bot: Any, module: dict[str, Any]) -> tuple[Any, Any]:
    """Its observation and stepping. A function's may be variables of its module."""
    around = {} if is_policy(bot) else module
    observation = getattr(bot, "OBSERVATION", around.get("OBSERVATION", "data"))
    return observation, getattr(bot, "STEPPING", around.get("STEPPING", "frameskip"))


def begin_round(policy: Any, seed: int) -> None:
    takes_seed = bool(inspect.signature(policy.begin_round).parameters)
    policy.begin_round(*[seed] * takes_seed)


def arrays_of(observation_name: str, observation: bytes, mask: bytes) -> tuple[Any, Any]:
    import numpy  # A pyftg bot may not have it.

    name = observation_name.lower()
    kind, shape = next(layout for start, layout in _LAYOUTS.items() if name.startswith(start))
    seen: Any = numpy.frombuffer(bytearray(observation), kind).reshape(shape)
    return seen, numpy.frombuffer(bytearray(mask), "bool")
