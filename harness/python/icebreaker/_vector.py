"""Many environments in a single native call, for one player or two."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from icebreaker._core import State
from icebreaker._game import Game
from icebreaker._keywords import without_state
from icebreaker._rounds import METADATA, OVER, REWARD, Array, Info, Rounds
from icebreaker._settings import Path


class NativeVectorEnv(VectorEnv[Array, Array, Array]):
    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    closed = True  # Or Gymnasium would close what a wrong setting or a failed copy left unmade.
    _players = 1

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        record: bool = False,
        *,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **settings: Any,
    ) -> None:
        mode = _autoreset_mode(autoreset_mode)
        self._rounds = Rounds(
            num_envs, render_mode, settings, record=record, players=self._players, threads=threads
        )
        self.closed = False
        self._generators = [np_random()[0] for _ in range(num_envs)]
        self.metadata = {**self._rounds.metadata(self.metadata), "autoreset_mode": mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.action_names: list[str] = self._rounds.description["actions"]
        self.single_observation_space = self._rounds.observation_space()
        self.single_action_space = spaces.Discrete(len(self.action_names))
        if self._players > 1:
            self.single_observation_space = batch_space(self.single_observation_space, 2)
            self.single_action_space = batch_space(self.single_action_space, 2)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def description(self) -> Info:
        return self._rounds.describe()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """With one seed, environment i begins as a single one with seed + i would.

        The option `reset_mask` has a boolean for each environment, and only those are reset.
        The option `state` has one state for them all to begin from, or one for each.
        """
        rounds, (changes, start), seeds = self._rounds, without_state(options), self._seeds(seed)
        starts = start if isinstance(start, list | tuple) else [start] * self.num_envs
        if len(starts) != self.num_envs:
            raise ValueError(f"Give one state, or {self.num_envs}, not {len(starts)}.")
        with rounds.lock.to_change:
            chosen = self._chosen(changes.pop("reset_mask", None))
            rounds.configure(changes)
            if isinstance(seed, int | np.integer):
                super().reset(seed=seeds[0])
            rounds.write_rows_again()
            for index in chosen:
                if seeds[index] is not None:
                    self._generators[index] = np_random(seeds[index])[0]
                rounds.reset(index, self._generators[index], starts[index])
            return rounds.rows.observations, self._info(self._over())

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        rounds, mode = self._rounds, self.metadata["autoreset_mode"]
        with rounds.lock.to_change:
            if mode is AutoresetMode.DISABLED and self._over().any():
                raise ResetNeeded("A round is over. Call reset() with the option reset_mask.")
            rounds.step_many(actions)
            rewards, over = rounds.rows.facts[..., REWARD].astype(np.float64), self._over()
            same_step = mode is AutoresetMode.SAME_STEP and over.any()
            info = self._begin_next(over) if same_step else self._info(over)
            return rounds.rows.observations, rewards, over, np.zeros(over.shape, np.bool_), info

    def _begin_next(self, over: Array) -> Info:
        final: Info = {
            "final_obs": np.full(self.num_envs, None),
            "final_info": _of(self._info(over), over),
        }
        for index in np.flatnonzero(over):
            final["final_obs"][index] = self._rounds.rows.observations[index].copy()
        self._rounds.begin_next()
        flags = {f"_{key}": over.copy() for key in final}
        return {**self._info(np.zeros_like(over)), **final, **flags}

    def render(self) -> Any:
        if not self.render_mode:
            return None
        with self._rounds.lock.to_read:
            return tuple(map(self._rounds.render, range(self.num_envs)))

    def save_replay(self, index: int, path: Path) -> None:
        """Needs record=True."""
        self._rounds.save_replay(self._checked(index), path)

    def game(self, index: int) -> Game:
        """Of that environment's episode."""
        return self._rounds.game(self._checked(index))

    def true_state(self, index: int) -> State:
        """A copy of its present, with no delay."""
        return self._rounds.state(self._checked(index))

    def close_extras(self, **_: Any) -> None:
        self._rounds.close()

    def _seeds(self, seed: Any) -> Sequence[int | None]:
        count = self.num_envs
        if seed is None:
            return [None] * count
        given = [seed] if np.ndim(seed) == 0 else seed
        for each in given:
            if each is not None and not (isinstance(each, int | np.integer) and each >= 0):
                raise ValueError(f"A seed is a whole number from 0 up, not {each!r}.")
        if np.ndim(seed) == 0:
            return range(int(seed), int(seed) + count)
        if len(seed) != count:
            raise ValueError(f"Give one seed, or {count}, not {len(seed)}.")
        return [None if each is None else operator.index(each) for each in seed]

    def _chosen(self, reset_mask: Any) -> Sequence[int]:
        if reset_mask is None:
            return range(self.num_envs)
        mask = np.asarray(reset_mask)
        wanted = f"reset_mask has True or False for each of the {self.num_envs} environments"
        if mask.shape != (self.num_envs,):
            raise ValueError(f"{wanted}, not an array of {mask.shape}.")
        if mask.dtype.kind not in "biu" or not np.isin(mask, (0, 1)).all():
            raise ValueError(f"{wanted}, not {mask}.")
        unready = [index for index in self._rounds.native.unready() if not mask[index]]
        if unready:
            raise ValueError(
                f"reset_mask leaves out environment {unready[0]}, which has no round to go on "
                "with. Reset them all first."
            )
        return np.flatnonzero(mask).tolist()

    def _checked(self, index: int) -> int:
        if not 0 <= index < self.num_envs:
            raise IndexError(f"There is no environment {index}.")
        return index

    def _over(self) -> Array:
        facts = self._rounds.rows.facts
        return (facts[:, OVER] if self._players == 1 else facts[:, 0, OVER]).astype(np.bool_)

    def _info(self, over: Array) -> Info:
        raise NotImplementedError


def _autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    """It may be written as "SameStep", "same-step" or "SAME_STEP"."""
    letters = "".join(filter(str.isalpha, str(getattr(given, "value", given)))).lower()
    for mode in AutoresetMode:
        if mode.value.lower() == letters:
            return mode
    raise ValueError(f"autoreset_mode is 'NextStep', 'SameStep' or 'Disabled', not {given!r}.")


def _of(info: Info, chosen: Array) -> Info:
    """A copy, in which only those environments have anything."""
    return {
        key: _of(value, chosen)
        if isinstance(value, dict)
        else (value & chosen if key.startswith("_") else value.copy())
        for key, value in info.items()
    }
