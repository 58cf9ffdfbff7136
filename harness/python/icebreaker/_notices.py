"""Tells the user what was chosen for them, since that depends on the environment variables."""

import inspect
import warnings
from collections.abc import Mapping

_LIBRARIES = ("icebreaker", "gymnasium")


class DefaultsWarning(UserWarning):
    """The character or the rules were left out, and this says which are played."""


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Names the user's own line, however many of ours and Gymnasium's lie between."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _LIBRARIES:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def say_what_was_chosen(chosen: Mapping[str, str], folders: Mapping[str, str]) -> None:
    """`chosen` has the keywords that were left out."""
    if not chosen:
        return
    keywords = ", ".join(f"{keyword}={value!r}" for keyword, value in chosen.items())
    reasons = [f"the characters are in {folders['characters']}"] if folders["characters"] else []
    reasons.append(f"FIGHTINGICE_HOME is {folders['ice'] or 'not set'}")
    warn(
        f"Icebreaker chose {keywords}, since {' and '.join(reasons)}. "
        "Give that yourself to play the same game everywhere.",
        DefaultsWarning,
    )
