"""Style scores for `info`, from the native side's columns."""

from collections.abc import Sequence

import numpy as np

from icebreaker._rounds import STYLE_KINDS, STYLE_SCORES, Array, Info, Rounds

_ONE_PLAYER = ("style", "opponent_style")


def styles_of_one(rounds: Rounds, facts: Sequence[int]) -> Info:
    info = {}
    for who, key in enumerate(_ONE_PLAYER if rounds.has_styles else ()):
        if names := rounds.description["styles"][facts[STYLE_KINDS + who]]:
            first = STYLE_SCORES + 3 * who
            info[key] = dict(zip(names, facts[first : first + 3], strict=True))
    return info


def styles_of_many(rounds: Rounds, facts: Array, keys: Sequence[str] = _ONE_PLAYER) -> Info:
    """Nested as Gymnasium nests a dictionary. Environments may differ in their characters."""
    info: Info = {}
    for who, key in enumerate(keys if rounds.has_styles else ()):
        kinds, scores = facts[:, STYLE_KINDS + who], {}
        for kind in np.flatnonzero(np.bincount(kinds)).tolist():
            is_kind = kinds == kind
            for place, name in enumerate(rounds.description["styles"][kind]):
                scores[name] = facts[:, STYLE_SCORES + 3 * who + place]
                scores[f"_{name}"] = is_kind | scores.get(f"_{name}", False)
        if scores:
            info[key], info[f"_{key}"] = scores, scores["_ProximityScore"].copy()
    return info
