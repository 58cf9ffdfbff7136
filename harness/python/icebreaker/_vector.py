"""Many environments in a single native call, for one player or two."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from icebreaker._core import State
from icebreaker._game import Game
from icebreaker._rounds import METADATA, OVER, REWARD, Array, Info, Rounds
from icebreaker._settings import Path


class NativeVectorEnv(VectorEnv[Array, Array, Array]):
    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    _players = 1

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        record: bool = False,
        *,
        threads: int = 1,
        **settings: Any,
    ) -> None:
        self.closed = True  # Or Gymnasium would close what a wrong setting left unmade.
        self._rounds = Rounds(
            num_envs, render_mode, settings, record=record, players=self._players, threads=threads
        )
        self.closed = False
        self._generators = [np_random()[0] for _ in range(num_envs)]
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
        """With one seed, environment i begins as a single one with seed + i would."""
        count, rounds = self.num_envs, self._rounds
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            seed = [None] * count if seed is None else range(seed, seed + count)
        if len(seed) != count:
            raise ValueError(f"Give one seed, or {count}, not {len(seed)}.")
        changes = dict(options or {})
        chosen = changes.pop("reset_mask", np.ones(count, np.bool_))
        rounds.configure(changes)
        rounds.renew_rows(np.zeros)
        rounds.native.observe()
        for index in np.flatnonzero(chosen).tolist():
            if seed[index] is not None:
                self._generators[index] = np_random(seed[index])[0]
            rounds.reset(index, self._generators[index])
        return rounds.rows.observations, self._info(self._over())

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        self._rounds.step_many(actions)
        observations, _, facts = self._rounds.rows
        rewards, over = facts[..., REWARD].astype(np.float64), self._over()
        return observations, rewards, over, np.zeros(self.num_envs, np.bool_), self._info(over)

    def render(self) -> Any:
        render = self._rounds.native.render
        return tuple(map(render, range(self.num_envs))) if self.render_mode else None

    def save_replay(self, index: int, path: Path) -> None:
        """Needs record=True."""
        self._rounds.native.save_replay(self._checked(index), os.fspath(path))

    def game(self, index: int) -> Game:
        """Of that environment's episode."""
        return self._rounds.game(self._checked(index))

    def true_state(self, index: int) -> State:
        """A copy of its present, with no delay."""
        return self._rounds.native.state(self._checked(index))

    def close_extras(self, **_: Any) -> None:
        self._rounds.close()

    def _checked(self, index: int) -> int:
        if not 0 <= index < self.num_envs:
            raise IndexError(f"There is no environment {index}.")
        return index

    def _over(self) -> Array:
        return self._rounds.rows.facts.reshape(self.num_envs, -1)[:, OVER].astype(np.bool_)

    def _info(self, over: Array) -> Info:
        raise NotImplementedError
