"""From Python's arguments to the JSON that the native side reads."""

import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

Path = str | os.PathLike[str]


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
    return rules or os.environ.get("ICEBREAKER_RULES")


def folders(characters: Path | None) -> dict[str, str]:
    """Where characters are looked for. A ladder tells its Python bots of its own."""
    given = characters or os.environ.get("ICEBREAKER_CHARACTERS")
    home = os.environ.get("FIGHTINGICE_HOME")
    return {
        "characters": os.path.abspath(given) if given else "",
        "ice": os.path.abspath(home) if home else "",
    }
