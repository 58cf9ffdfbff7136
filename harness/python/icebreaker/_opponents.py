"""Opponents by number, so that the native side holds no Python object."""

import math
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from icebreaker._settings import Path

Policy = Callable[[NDArray[Any], NDArray[np.bool_]], Any]
Opponent = Path | Policy
Pool = Opponent | Sequence[Opponent] | Mapping[Opponent, float]

_LARGEST_POOL = 1000


class Opponents:
    def __init__(self) -> None:
        self.by_id: dict[int, Any] = {}
        self._next_id = 0

    def enrol(self, pool: Pool) -> list[dict[str, Any]]:
        """The pool, as the native side takes it."""
        weighted: list[tuple[Any, Any]]
        if isinstance(pool, Mapping):
            weighted = list(pool.items())
        else:
            weighted = [
                (each, 1.0) for each in (pool if isinstance(pool, list | tuple) else [pool])
            ]
        if len(weighted) > _LARGEST_POOL:
            raise ValueError(f"A pool has up to {_LARGEST_POOL} opponents, not {len(weighted)}.")
        weights = [weight for _, weight in weighted]
        if not all(map(_is_weight, weights)) or (weights and not any(weights)):
            raise ValueError(
                f"A pool's weights are numbers from 0 up, not all 0. These are {weights}."
            )
        return [self._member(opponent, weight) for opponent, weight in weighted]

    def name_of(self, number: int) -> str | None:
        opponent = self.by_id.get(number)
        if callable(opponent):
            return str(getattr(opponent, "__name__", type(opponent).__name__))
        return opponent and os.fspath(opponent)

    def keep_only(self, ids: Iterable[int]) -> None:
        """Self-play may bring a new model with every episode."""
        self.by_id = {number: self.by_id[number] for number in ids}

    def _member(self, opponent: Any, weight: float) -> dict[str, Any]:
        if not callable(opponent) and not (isinstance(opponent, str | os.PathLike) and opponent):
            raise ValueError(
                f"{opponent!r} is no opponent. Give an agent's name, 'jar:Name', a function of "
                "observation and mask, or a list of those."
            )
        self._next_id += 1
        self.by_id[self._next_id] = opponent
        return {
            "id": self._next_id,
            "weight": weight,
            "name": "" if callable(opponent) else opponent,
        }


def _is_weight(value: Any) -> bool:
    return (
        isinstance(value, int | float | np.integer | np.floating) and 0 <= float(value) < math.inf
    )
