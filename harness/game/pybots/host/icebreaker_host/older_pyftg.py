"""Lets a bot that was written for one version of pyftg be imported with a later one."""

from __future__ import annotations

import importlib
import importlib.util
import pkgutil
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# Where modules were in 1.x, 2.0, 2.1 and 2.2, and where they went.
_MOVED = {
    "pyftg.struct": "pyftg.models",
    "pyftg.enum": "pyftg.models.enums",
    "pyftg.ai_interface": "pyftg.aiinterface.ai_interface",
    "pyftg.gateway": "pyftg.socket.aio.gateway",
    "pyftg.aio": "pyftg.socket.aio",
    "pyftg.grpc": "pyftg.socket",
    "pyftg.grpc.asyncio": "pyftg.socket.aio",
    "pyftg.grpc.threading": "pyftg.socket.aio",
    "pyftg.socket.asyncio": "pyftg.socket.aio",
    "pyftg.socket.threading": "pyftg.socket.aio",
}


def support(source: str) -> None:
    """`source` is the bot's. Importing pyftg takes time, so this does so only if that will."""
    sys.meta_path.insert(0, _MovedModules())
    if "pyftg" in source and importlib.util.find_spec("pyftg"):
        pyftg = importlib.import_module("pyftg")
        for name, member in _classes_in("pyftg.models", "pyftg.aiinterface").items():
            vars(pyftg).setdefault(name, member)
            for package in {"pyftg.aiinterface", "pyftg.models"} & sys.modules.keys():
                vars(sys.modules[package]).setdefault(name, member)
        vars(pyftg).setdefault("__getattr__", _gateway)


def _gateway(name: str) -> Any:
    if name != "Gateway":
        raise AttributeError(f"module 'pyftg' has no attribute {name!r}")
    return importlib.import_module("pyftg.gateway").Gateway


def _classes_in(*packages: str) -> dict[str, type]:
    """Until 2.0, a package gave the classes of all its modules."""
    loaded = [module for name, module in list(sys.modules.items()) if name.startswith(packages)]
    return {
        name: member
        for module in loaded
        for name, member in vars(module).items()
        if isinstance(member, type) and member.__module__.startswith("pyftg.")
    }


class _MovedModules:
    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        old = max((old for old in _MOVED if f"{name}.".startswith(f"{old}.")), key=len, default="")
        if not old or self._is_installed(old):
            return None
        spec = ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        spec.loader_state = _MOVED[old] + name[len(old) :]
        return spec

    @staticmethod
    def _is_installed(name: str) -> bool:
        parent, _, last = name.rpartition(".")
        folders = list(sys.modules[parent].__path__)
        return importlib.machinery.PathFinder.find_spec(last, folders) is not None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        new = importlib.import_module(module.__spec__.loader_state)  # type: ignore[union-attr]
        if new.__name__.startswith("pyftg.models"):
            for part in pkgutil.iter_modules(getattr(new, "__path__", [])):
                importlib.import_module(f"{new.__name__}.{part.name}")
            vars(module).update(_classes_in(new.__name__))
        names = {name: member for name, member in vars(new).items() if not name.startswith("__")}
        vars(module).update(names)
