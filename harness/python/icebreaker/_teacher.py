"""The teacher's labels, for a language model's own states."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from icebreaker import _core
from icebreaker._actions import gym_index
from icebreaker._game import Game
from icebreaker._settings import as_json

Prompt = Mapping[str, Any] | str
_NAMES = {gym_index(action): action.name for action in _core.Action}


class Teacher:
    """Says what to answer to a prompt, knowing nothing but that prompt and the characters.

    A prompt is the dictionary of the sample's frame_data_to_json(), or its JSON. `game` gives the
    characters and the rules, and `side` says which is "self". `name` is as on the command line,
    such as "teacher:archetype=zoning".
    """

    def __init__(self, game: Game, side: str = "p1", name: str = "teacher", seed: int = 0) -> None:
        self._made_from = name, game, side
        self._policy = _core.PromptPolicy(*self._made_from)
        self._random = np.random.default_rng(seed)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._made_from, self._random

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._made_from, self._random = state
        self._policy = _core.PromptPolicy(*self._made_from)

    def probabilities(self, prompt: Prompt) -> dict[str, float]:
        """Of each name that it might answer, the likeliest first."""
        chances = self._policy.chances(prompt if isinstance(prompt, str) else as_json(prompt))
        total = sum(chances)
        named = {_NAMES[i]: each / total for i, each in enumerate(chances) if each > 0}
        return dict(sorted(named.items(), key=lambda item: -item[1]))

    def label(self, prompt: Prompt) -> str:
        """One answer, drawn by those probabilities, as it is when the teacher plays."""
        shares = self.probabilities(prompt)
        return str(self._random.choice(list(shares), p=list(shares.values())))


def prompt_of(game: Game, state: _core.State, side: str) -> dict[str, Any]:
    """What the sample would tell a language model on that side, if it were shown this state."""
    return dict(json.loads(_core.prompt_text(game, state, side)))
