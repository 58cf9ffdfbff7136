"""Imports the bot's file, as a script beside it would."""

from __future__ import annotations

import collections
import collections.abc
import importlib
import os
import random
import sys
import tokenize
from types import ModuleType
from typing import Any


def load_module(path: str, seed: int) -> tuple[ModuleType, dict[str, str]]:
    """The module, and perhaps a "warning"."""
    folder, file = os.path.split(path)
    stem = os.path.splitext(file)[0]
    sys.path.insert(0, folder)
    if os.path.isdir(os.path.join(folder, "py4j")):
        _restore_collections()
    module = _empty_module(folder, stem)
    module.__file__ = path
    with tokenize.open(path) as source:
        text = source.read()
    warning = {}
    try:
        code = compile(text, path, "exec", dont_inherit=True)
    except TabError:  # As in the official machete.py.
        code = compile(text.expandtabs(8), path, "exec", dont_inherit=True)
        warning["warning"] = "had its mixed tabs and spaces read as Python 2 did"
    random.seed(seed)
    exec(code, module.__dict__)
    return module, warning


def _empty_module(folder: str, stem: str) -> ModuleType:
    packages: list[str] = []
    while (
        os.path.isfile(os.path.join(folder, "__init__.py"))
        and os.path.basename(folder).isidentifier()
    ):
        folder, name = os.path.split(folder)
        packages.insert(0, name)
    if packages:
        sys.path.insert(1, folder)
        importlib.import_module(".".join(packages))
    name = ".".join([*packages, stem])
    module = ModuleType(f"{name}_bot" if name in sys.modules else name)
    module.__package__ = ".".join(packages)
    sys.modules[module.__name__] = module
    # What the file pickled when it was run as a script has its classes in __main__.
    vars(sys.modules["__main__"])["__getattr__"] = lambda member: getattr(module, member)
    return module


def _restore_collections() -> None:
    """The py4j that comes with FightingICE 4.50 looks for these where they were until 3.10."""
    for name in ("MutableMapping", "MutableSequence", "MutableSet", "Sequence", "Set"):
        setattr(collections, name, getattr(collections.abc, name))


def seed_libraries(seed: int) -> None:
    """Those that the bot has imported."""
    modules: dict[str, Any] = sys.modules
    if "numpy" in modules:
        modules["numpy"].random.seed(seed % 2**32)
    if "torch" in modules:
        modules["torch"].manual_seed(seed)
