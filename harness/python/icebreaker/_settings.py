"""From Python's arguments to the JSON that the native side reads."""

import json
import os
import pathlib
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cached_property
from typing import Any

import numpy as np

Path = str | os.PathLike[str]


class HostedGame:
    """The game in which a bot in this Python is being called."""

    def __init__(self, rules: str, characters: Mapping[str, Mapping[str, str]]) -> None:
        self.rules, self._characters = rules, characters

    @cached_property
    def characters(self) -> str:
        folder = tempfile.mkdtemp(prefix="icebreaker-characters-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        for name, files in self._characters.items():
            pathlib.Path(folder, name).mkdir()
            for file, text in files.items():
                pathlib.Path(folder, name, file).write_bytes(text.encode())
        return folder


hosted_game: ContextVar[HostedGame | None] = ContextVar("hosted_game", default=None)


def as_json(settings: Mapping[str, Any]) -> str:
    return json.dumps(settings, default=_plain)


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise ValueError(f"{value!r} cannot be a setting. Give text, a number or a path.")


def rules_or_a_ladders(rules: str | None) -> str | None:
    """A ladder tells its Python bots of its own."""
    hosted = hosted_game.get()
    return rules or (hosted.rules if hosted else os.environ.get("ICEBREAKER_RULES"))


def folders(characters: Path | None) -> dict[str, str]:
    """Where characters are looked for. A ladder tells its Python bots of its own."""
    hosted = hosted_game.get()
    given = characters or (hosted.characters if hosted else os.environ.get("ICEBREAKER_CHARACTERS"))
    home = os.environ.get("FIGHTINGICE_HOME")
    return {
        "characters": os.path.abspath(given) if given else "",
        "ice": os.path.abspath(home) if home else "",
    }
