"""The settings of pictures and sounds, as the native side reads them."""

import contextlib
import operator
import os
import sys
from typing import Any, Literal

from icebreaker._settings import Path

Picture = Literal["bot", "window", "window-4.50"]
Background = Literal["picture", "grey", "black"]
AudioForm = Literal["raw", "stereo", "fft", "mel"]

if sys.platform == "win32":
    with contextlib.suppress(ImportError, OSError):
        import soundfile  # noqa: F401  It loads libsndfile, which Windows lacks.


def media_folders(art: Path | None, sounds: Path | None) -> dict[str, str]:
    given = {"art": art, "sounds": sounds}
    return {name: os.path.abspath(os.path.expanduser(path)) for name, path in given.items() if path}


def picture_settings(
    size: tuple[int, int], grey: bool, picture: str, inverted: str | None, background: str
) -> dict[str, Any]:
    width, height = (min(max(operator.index(each), -(2**30)), 2**30) for each in size)
    return {
        "width": width,
        "height": height,
        "grey": bool(grey),
        "picture": picture,
        "inverted": inverted or "none",
        "background": background,
    }
