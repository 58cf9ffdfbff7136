"""Opponents by number, so that the native side holds no Python object."""

import math
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from icebreaker._host.faults import Fault, Unplayable
from icebreaker._host.kinds import kind_of
from icebreaker._host.policies import begin_round, is_policy
from icebreaker._host.pyftg_host import PyftgHost
from icebreaker._live import LivePlayer
from icebreaker._policy import PlayerMaker, choice_of, whole_policy

_LARGEST_POOL = 1000


class Opponents:
    def __init__(self) -> None:
        self.by_id: dict[int, Any] = {}
        """A name, a function, or the PlayerMaker of a policy or a pyftg bot."""
        self._next_id = 0
        # These are by environment.
        self._policies: dict[int, Any] = {}
        self._pyftg_players: dict[int, LivePlayer] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A pyftg bot is shown its round again instead."""
        return {**vars(self), "_pyftg_players": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Opponents()), **state)

    def enrol(self, pool: Any, environments: int) -> list[dict[str, Any]]:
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
        return [self._member(opponent, weight, environments) for opponent, weight in weighted]

    def name_of(self, number: int) -> str | None:
        opponent = self.by_id.get(number)
        if isinstance(opponent, PlayerMaker):
            return opponent.name
        if callable(opponent):
            return str(getattr(opponent, "__name__", type(opponent).__name__))
        return opponent and os.fspath(opponent)

    def keep_only(self, ids: Iterable[int]) -> None:
        """Self-play may bring a new model with every episode."""
        self.by_id = {number: self.by_id[number] for number in ids}

    def choose(
        self, environment: int, number: int, seed: int | None, shown: tuple[str, bytes, bytes]
    ) -> int:
        """`shown` has the environment's own kind of observation, which a function takes."""
        opponent = self.by_id[number]
        if not isinstance(opponent, PlayerMaker):
            return choice_of(opponent, *shown)
        if seed is not None:
            self._policies[environment] = opponent.make()
            begin_round(self._policies[environment], seed)
        return choice_of(self._policies[environment].act, opponent.view[0], *shown[1:])

    def answer(self, environment: int, number: int, is_first: bool, request: bytes) -> bytes:
        """For a pyftg bot."""
        if is_first:
            self._pyftg_players[environment] = LivePlayer(self.by_id[number])
        try:
            return self._pyftg_players[environment].answer(request)
        except Fault as fault:
            if isinstance(fault.__cause__, Unplayable) or fault.__cause__ is None:
                raise ValueError(f"The opponent {fault}.") from None
            raise fault.__cause__ from None

    def _member(self, opponent: Any, weight: float, environments: int) -> dict[str, Any]:
        member: dict[str, Any] = {"id": self._next_id + 1, "weight": weight, "name": ""}
        if isinstance(opponent, str | os.PathLike) and opponent:
            member["name"] = opponent
        elif is_policy(whole_policy(opponent)) or kind_of(opponent) is PyftgHost:
            opponent = PlayerMaker(opponent)
            if environments > 1:
                opponent.require_copies("needs its own state in each environment")
            if opponent.is_pyftg:
                member["pyftg"] = True
            else:
                member["observation"], member["stepping"] = opponent.view
        elif not callable(opponent):
            raise ValueError(
                f"{opponent!r} is no opponent. Give an agent's name, 'jar:Name', a Policy, a "
                "function of observation and mask, a pyftg bot, or a list of those."
            )
        self._next_id += 1
        self.by_id[self._next_id] = opponent
        return member


def _is_weight(value: Any) -> bool:
    return (
        isinstance(value, int | float | np.integer | np.floating) and 0 <= float(value) < math.inf
    )
