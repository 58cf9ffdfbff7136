"""Imports the bot's file, as a script beside it would."""

from __future__ import annotations

import collections
import collections.abc
import importlib
import importlib.util
import os
import random
import re
import sys
import tokenize
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from . import older_pyftg

_LEVELS_TO_A_ROOT = 5


def load_module(path: str, seed: int) -> tuple[ModuleType, dict[str, str]]:
    """The module, and perhaps a "warning"."""
    folder, file = os.path.split(path)
    stem = os.path.splitext(file)[0]
    sys.path.insert(0, folder)
    if os.path.isdir(os.path.join(folder, "py4j")):
        _restore_collections()
    sys.meta_path.append(_ProjectModules(folder))
    with tokenize.open(path) as source:
        text = source.read()
    older_pyftg.support(text)
    random.seed(seed)
    module = _empty_module(folder, stem, text)
    module.__file__ = path
    warning = {}
    try:
        code = compile(text, path, "exec", dont_inherit=True)
    except TabError:  # As in the official machete.py.
        code = compile(text.expandtabs(8), path, "exec", dont_inherit=True)
        warning["warning"] = "had its mixed tabs and spaces read as Python 2 did"
    random.seed(seed)
    exec(code, module.__dict__)
    return module, warning


def working_folder(path: str) -> str:
    """The bot's own, unless the files that it names are found only from its project's root."""
    own = os.path.dirname(path)
    root = next((folder for folder in _folders_above(own) if _names_a_file_in(folder, path)), own)
    scripts = [] if root == own else [each.path for each in os.scandir(own) if each.is_file()]
    has_data = any(each.endswith(".py") and _names_a_file_in(own, each) for each in scripts)
    return own if has_data else root


def _names_a_file_in(folder: str, script: str) -> bool:
    with open(script, "rb") as source:
        names = re.findall(rb"[\"'](\w[\w ./-]{0,200}\.\w+)[\"']", source.read())
    return any(os.path.isfile(os.path.join(folder, os.fsdecode(name))) for name in names)


def _folders_above(folder: str) -> list[str]:
    folders = [folder]
    for _ in range(_LEVELS_TO_A_ROOT):
        folders.append(os.path.dirname(folders[-1]))
    return folders


class _ProjectModules:
    """Finds what a bot imports from its project's root, wherever the ladder was started."""

    def __init__(self, folder: str) -> None:
        self._folders = _folders_above(folder)

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        importer: Any = sys._getframe(1)
        while importer and "importlib" in importer.f_code.co_filename:
            importer = importer.f_back
        file = importer.f_code.co_filename if importer else ""
        if path is not None or "-packages" in file or "/lib/python3" in file:
            return None
        for folder in self._folders:
            for root in (folder, os.path.join(folder, "src")):
                place = os.path.join(root, name)
                if os.path.exists(place + ".py") or os.path.isdir(place):
                    sys.path.append(root)
                    return PathFinder.find_spec(name, [root])
        return None


def _package_of(folder: str, text: str) -> str:
    """Imports the packages that the file is in, by their __init__.py or by its relative imports."""
    dots = max(map(len, re.findall(r"^\s*from\s+(\.+)", text, re.MULTILINE)), default=0)
    names: list[str] = []
    while os.path.basename(folder) and (
        len(names) < dots or os.path.isfile(os.path.join(folder, "__init__.py"))
    ):
        folder, name = os.path.split(folder)
        names.insert(0, name)
    if not names:
        return ""
    sys.path.insert(1, folder)
    top = os.path.join(folder, names[0])
    found = "." not in names[0] and importlib.util.find_spec(names[0])
    if not found or top not in (found.submodule_search_locations or ()):
        # Its name is another module's, or none that Python can import.
        names[0] = "_project"
        start = os.path.join(top, "__init__.py")
        sys.modules[names[0]] = package = ModuleType(names[0])
        package.__path__ = [top]
        if os.path.isfile(start):
            package.__file__, package.__package__ = start, names[0]
            with tokenize.open(start) as source:
                exec(compile(source.read(), start, "exec", dont_inherit=True), vars(package))
    importlib.import_module(".".join(names))
    return ".".join(names)


def _empty_module(folder: str, stem: str, text: str) -> ModuleType:
    package = _package_of(folder, text)
    name = f"{package}.{stem}" if package else stem
    module = ModuleType(f"{name}_bot" if name in sys.modules else name)
    module.__package__ = package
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
