"""A policy as a .py file, with its pickle beside it."""

import contextlib
import os
import pathlib
import pickle
import re
import sys
from collections.abc import Iterator
from keyword import iskeyword
from typing import Any

import cloudpickle

from icebreaker import _core
from icebreaker._fingerprint import is_installed
from icebreaker._policy import FunctionPolicy, PlayerMaker
from icebreaker._settings import Path

_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_HEADING = '"""A pyftg bot, written by icebreaker.export_bot."""'
_SOURCE = """{heading}

from pathlib import Path

import icebreaker

policy = icebreaker.load_policy(Path(__file__).with_suffix(".policy"))


class {name}(icebreaker.PyftgBot):
    def __init__(self, **settings):
        super().__init__(policy, "{name}", **settings)
"""


def export_bot(path: Path, policy: Any) -> None:
    """Writes a policy or a function as a .py file, with a .policy file beside it.

    The file is an agent for any command, and has a pyftg bot whose class is named as the file is.
    """
    file = pathlib.Path(path)
    if file.suffix != ".py":
        raise ValueError(f"A bot's file ends in .py, and {file} does not.")
    if file.exists() and not file.read_bytes().startswith(_HEADING.encode()):
        raise ValueError(
            f"{file} is already there, and export_bot did not write it. Choose another."
        )
    maker = PlayerMaker(policy)
    if maker.is_pyftg:
        raise ValueError(f"{maker.name} is a pyftg bot already. Give a policy or a function.")
    with _own_modules_by_value(maker.original):
        try:
            pickled = cloudpickle.dumps(maker.original)
        except (TypeError, pickle.PicklingError) as error:
            raise ValueError(f"{maker.name} cannot be written to a file: {error}.") from error
    _core.write_policy(os.fspath(file.with_suffix(".policy")), pickled, _PYTHON)
    source = _SOURCE.format(heading=_HEADING, name=_class_name(file.stem))
    _core.write_file(os.fspath(file), source)


def load_policy(path: Path) -> Any:
    """Reads a .policy file. That is a pickle, so it runs the code of whoever wrote it."""
    pickled, python = _core.read_policy(os.fspath(path))
    if python != _PYTHON and b"cloudpickle" in pickled:
        raise ValueError(
            f"{os.fspath(path)} holds code that Python {python} compiled, and this is {_PYTHON}. "
            f"Use Python {python}, or export the policy again."
        )
    return pickle.loads(pickled)


def _class_name(stem: str) -> str:
    name = re.sub(r"\W", "_", stem, flags=re.ASCII)
    is_free = name.isidentifier() and name not in ("Path", "icebreaker", "policy")
    return name if is_free and not iskeyword(name) else f"Bot_{name}"


@contextlib.contextmanager
def _own_modules_by_value(policy: Any) -> Iterator[None]:
    """So that the bot needs neither the policy's source file, nor those beside it."""
    code = policy.function if isinstance(policy, FunctionPolicy) else policy
    own = sys.modules.get(getattr(code, "__module__", ""))
    folders = {os.getcwd(), *(_folder_of(each) for each in (own, sys.modules.get("__main__")))}
    registered = cloudpickle.list_registry_pickle_by_value()
    modules = [
        module
        for name, module in list(sys.modules.items())
        if (module is own or _folder_of(module) in folders - {None})
        and name == getattr(module, "__name__", None)
        and not (name in registered or is_installed(name))
    ]
    try:
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def _folder_of(module: Any) -> str | None:
    file = getattr(module, "__dict__", {}).get("__file__") or ""
    return os.path.dirname(os.path.abspath(file)) if file.endswith(".py") else None
