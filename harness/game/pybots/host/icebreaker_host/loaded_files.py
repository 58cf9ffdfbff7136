"""Adds to the sandbox's log of the files that a bot loads, where only Python knows of one."""

from __future__ import annotations

import os
import sys
from typing import Any

_LOG = os.environ.get("ICEBREAKER_FILE_LOG", os.devnull)
_STANDARD_LIBRARY = os.path.dirname(os.__file__)
_LISTINGS = ("os.listdir", "os.scandir")
_WILDCARDS = frozenset("*?[")
_being_searched: set[str] = set()
_noted: set[bytes] = set()


def start() -> None:
    """What was read before this, as by pyenv's scripts, is not the bot's."""
    with open(_LOG, "wb"):
        pass
    sys.addaudithook(_on_event)


def note_missing_module(name: str) -> None:
    for folder in sys.path:
        if os.path.isdir(folder):
            for ending in ("", ".py"):
                _note(b"n", os.path.join(folder, name.partition(".")[0] + ending))


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    # The system's loader opens native modules without a call that the sandbox could see.
    if event == "import" and arguments[1]:
        _note(b"r", arguments[1])
    elif event == "ctypes.dlopen" and arguments[0]:
        _note(b"r", arguments[0])
    elif event == "glob.glob" and _is_called_by_the_bot():
        _note_pattern(os.fsdecode(arguments[0]))
    elif event == "pathlib.Path.glob" and _is_called_by_the_bot():
        _note_pattern(os.path.join(*arguments[:2]))
    elif event in _LISTINGS and not isinstance(arguments[0], int) and _is_called_by_the_bot():
        folder = os.path.abspath(os.fsdecode(arguments[0] or "."))
        if folder not in _being_searched:
            _note(b"d", folder)
        _being_searched.discard(folder)


def _note_pattern(pattern: str) -> None:
    """Of the folder that is about to be listed, only the files that match it matter."""
    folder, name = os.path.split(os.path.abspath(pattern))
    if _WILDCARDS.intersection(name) and "**" not in name and os.path.isdir(folder):
        _note(b"d", pattern)
        _being_searched.add(folder)


def _is_called_by_the_bot() -> bool:
    """Imports and libraries list many folders whose other files do not matter."""
    frame: Any = sys._getframe(2)
    while frame:
        file = frame.f_code.co_filename
        if "importlib" in file or "-packages" in file or "icebreaker_host" in file:
            return False
        if not file.startswith((_STANDARD_LIBRARY, "<frozen")):
            return True
        frame = frame.f_back
    return False


def _note(mark: bytes, path: Any) -> None:
    entry = mark + os.path.abspath(os.fsencode(path)) + b"\0"
    if entry not in _noted:
        _noted.add(entry)
        with open(_LOG, "ab") as log:
            log.write(entry)
