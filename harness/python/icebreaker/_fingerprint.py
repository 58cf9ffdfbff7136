"""A hash of an object's code and data, by which a run knows its live bots when it resumes.

The run also plays some of its games again. Only the hash can vouch for a bot that never repeats.
"""

import hashlib
import pickle
import random
import secrets
import sys
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

_DICE = (random.Random, np.random.Generator, np.random.RandomState)
_BOOKKEEPING = ("__dict__", "__weakref__", "__slotnames__", "__firstlineno__", "_abc_impl")


def fingerprint_of(bot: Any) -> str:
    digest = hashlib.sha256()
    try:
        _Hasher(SimpleNamespace(write=digest.update), protocol=4).dump(bot)
    except Exception:  # It may hold anything. Then it is never known to be the same.
        return secrets.token_hex(8)
    return digest.hexdigest()[:16]


def is_installed(module_name: str | None) -> bool:
    """Whether it is a library's, and not the user's own."""
    top = (module_name or "").partition(".")[0]
    file = getattr(sys.modules.get(top), "__file__", None) or ""
    return top in ("icebreaker", *sys.stdlib_module_names) or "-packages" in file


class _Hasher(pickle.Pickler):
    """What it writes is never read. It leaves out what differs from one Python to the next."""

    def reducer_override(self, value: Any) -> Any:
        parts = _parts_of(value)
        # As state they are written last, so a function may refer to itself.
        return NotImplemented if parts is None else (tuple, (), parts)


def _parts_of(value: Any) -> tuple[Any, ...] | None:
    torch = sys.modules.get("torch")
    if isinstance(value, _DICE) or (torch and isinstance(value, torch.Generator)):
        return ("dice",)
    if torch and isinstance(value, torch.Tensor):
        numbers = value.detach().cpu().contiguous().reshape(-1).view(torch.uint8)
        return str(value.dtype), tuple(value.shape), numbers.numpy().tobytes()
    if isinstance(value, CodeType):
        return value.co_code, value.co_consts, value.co_names
    if isinstance(value, ModuleType):
        # Which of its names a function reads is not known, so the user's own count whole.
        names = {} if is_installed(value.__name__) else vars(value)
        return value.__name__, {name: names[name] for name in names if not name.startswith("__")}
    if isinstance(value, staticmethod | classmethod):
        return (value.__func__,)
    if isinstance(value, property):
        return value.fget, value.fset
    if isinstance(value, FunctionType):
        return _parts_of_function(value)
    if isinstance(value, type) and not is_installed(value.__module__):
        members = {name: each for name, each in vars(value).items() if name not in _BOOKKEEPING}
        return value.__bases__, members
    return None


def _parts_of_function(function: FunctionType) -> tuple[Any, ...] | None:
    is_local = "<locals>" in function.__qualname__
    if is_installed(function.__module__) and not is_local:
        return None
    names = sorted(_names_in(function.__code__) & function.__globals__.keys())
    return (
        function.__code__,
        function.__defaults__,
        function.__kwdefaults__,
        vars(function),
        [cell.cell_contents for cell in function.__closure__ or ()],
        [function.__globals__[name] for name in names],
    )


def _names_in(code: CodeType) -> set[str]:
    inner = [_names_in(each) for each in code.co_consts if isinstance(each, CodeType)]
    return set(code.co_names).union(*inner)
