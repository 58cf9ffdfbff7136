"""One environment, and many stepped in a single native call."""

import operator
import os
import weakref
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from icebreaker_gym._native import FRAME, HP, OPPONENT_HP, OVER, REWARD, SIDE, Environments, Path

Array = NDArray[Any]
Info = dict[str, Any]

_METADATA = {"render_modes": ["rgb_array"], "render_fps": 60}
_SIDES = np.array(["p1", "p2"], dtype=object)
_KNOCKOUT = 2  # As a round's ending.
# By the sign of the agent's lead.
_WINNERS = np.array(["draw", "agent", "opponent"], dtype=object)

# The environments on which action_masks() has been called.
mask_givers: weakref.WeakSet[Any] = weakref.WeakSet()


def _open(
    count: int,
    render_mode: str | None,
    *,
    record: bool,
    threads: int = 1,
    observation: str = "data",
    stepping: str = "frameskip",
    characters: Path | None = None,
    **episodes: Any,
) -> Environments:
    if render_mode not in (None, "rgb_array"):
        raise ValueError(f"There is no render_mode {render_mode!r}. Give 'rgb_array' or None.")
    settings = {
        "observation": observation,
        "stepping": stepping,
        "record": bool(record),
        "threads": threads,
        "characters": characters or "",
        "ice": os.environ.get("FIGHTINGICE_HOME", ""),
        "episodes": {"opponent": "random", "side": "p1", **episodes},
    }
    return Environments(count, settings)


def _observation_space(native: Environments) -> spaces.Box:
    example = native.rows.observations[0]
    if example.dtype == np.uint8:
        return spaces.Box(0, 255, example.shape, np.uint8)
    low = 0.0 if native.description["observation"] == "data-1" else -1.0
    return spaces.Box(low, 1.0, example.shape, np.float32)


class FightingEnv(gymnasium.Env[Array, np.int64]):
    """An episode is one round against one of Icebreaker's agents.

    Keyword settings: `observation`, `stepping`, `characters`, and those that `reset` takes as
    `options` too: `opponent`, `side`, `character`, `opponent_character`, `rebalance`,
    `hp`, `time_mode`, `round_frames` and `rules`.
    """

    metadata = _METADATA

    def __init__(
        self, render_mode: str | None = None, record: bool = True, **settings: Any
    ) -> None:
        self._native = _open(1, render_mode, record=record, **settings)
        self.render_mode = render_mode
        self.action_names: list[str] = self._native.description["actions"]
        self.observation_space = _observation_space(self._native)
        self.action_space = spaces.Discrete(len(self.action_names))

    @property
    def description(self) -> Info:
        """The observation's version, the stepping and the character, among others."""
        return self._native.describe()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """`options` stay in force for later episodes."""
        super().reset(seed=seed)
        if options:
            self._native.configure(options)
        self._native.reset(0, self.np_random)
        return self._native.rows.observations[0].copy(), self._info()

    def step(self, action: np.int64 | int) -> tuple[Array, float, bool, bool, Info]:
        observations, _, facts = self._native.rows
        if facts[0, OVER]:
            raise gymnasium.error.ResetNeeded("The round is over. Call reset().")
        self._native.actions[0] = operator.index(action)
        self._native.step()
        reward, over = float(facts[0, REWARD]), bool(facts[0, OVER])
        return observations[0].copy(), reward, over, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """As sb3-contrib's MaskablePPO asks for it. export_mlp then keeps the mask too."""
        mask_givers.add(self)
        return np.array(self._native.rows.masks[0], dtype=np.bool_)

    def render(self) -> Any:
        return self._native.render(0) if self.render_mode else None

    def save_replay(self, path: Path) -> None:
        """Writes the episode so far as a .dat file."""
        self._native.save_replay(0, path)

    def close(self) -> None:
        self._native.close()

    def _info(self) -> Info:
        facts = self._native.rows.facts[0].tolist()
        info = {
            "action_mask": self._native.rows.masks[0].copy(),
            "hp": facts[HP],
            "opponent_hp": facts[OPPONENT_HP],
            "frame": facts[FRAME],
            "side": _SIDES[facts[SIDE]],
        }
        if facts[OVER]:
            info["winner"] = _WINNERS[np.sign(facts[HP] - facts[OPPONENT_HP])]
            info["knockout"] = facts[OVER] == _KNOCKOUT
        return info


class FightingVectorEnv(VectorEnv[Array, Array, Array]):
    """Takes FightingEnv's settings. After a round ends, the next step begins a new one.

    The environments are shared out over `threads`, which changes no result.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        record: bool = False,
        *,
        threads: int = 1,
        **settings: Any,
    ) -> None:
        self._native = _open(num_envs, render_mode, record=record, threads=threads, **settings)
        self._all_have = np.ones((5, num_envs), np.bool_)
        self._generators = [np_random()[0] for _ in range(num_envs)]
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.action_names: list[str] = self._native.description["actions"]
        self.single_observation_space = _observation_space(self._native)
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def description(self) -> Info:
        return self._native.describe()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """With one seed, environment i begins as a FightingEnv with seed + i would."""
        count = self.num_envs
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            seed = [None] * count if seed is None else range(seed, seed + count)
        if len(seed) != count:
            raise ValueError(f"Give one seed, or {count}, not {len(seed)}.")
        changes = dict(options or {})
        chosen = changes.pop("reset_mask", np.ones(count, np.bool_))
        self._native.configure(changes)
        self._native.renew_rows(np.zeros)
        self._native.observe()
        for index in np.flatnonzero(chosen).tolist():
            if seed[index] is not None:
                self._generators[index] = np_random(seed[index])[0]
            self._native.reset(index, self._generators[index])
        observations, _, facts = self._native.rows
        return observations, self._info(facts[:, OVER].astype(np.bool_))

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        native = self._native
        if np.shape(actions) != (self.num_envs,):
            raise ValueError(f"Give {self.num_envs} actions, not an array of {np.shape(actions)}.")
        np.copyto(native.actions, actions)
        native.renew_rows()
        native.step()
        observations, _, facts = native.rows
        rewards, over = facts[:, REWARD].astype(np.float64), facts[:, OVER].astype(np.bool_)
        return observations, rewards, over, np.zeros(self.num_envs, np.bool_), self._info(over)

    def render(self) -> Any:
        return tuple(map(self._native.render, range(self.num_envs))) if self.render_mode else None

    def save_replay(self, index: int, path: Path) -> None:
        """Needs record=True."""
        if not 0 <= index < self.num_envs:
            raise IndexError(f"There is no environment {index}.")
        self._native.save_replay(index, path)

    def close_extras(self, **_: Any) -> None:
        self._native.close()

    def _info(self, over: Array) -> Info:
        _, masks, facts = self._native.rows
        hp, theirs, have = facts[:, HP], facts[:, OPPONENT_HP], self._all_have.copy()
        info: Info = {
            "action_mask": masks,
            "hp": hp,
            "opponent_hp": theirs,
            "frame": facts[:, FRAME],
            "side": _SIDES.take(facts[:, SIDE]),
            # Gymnasium's convention: "_key" says which environments have "key".
            "_action_mask": have[0],
            "_hp": have[1],
            "_opponent_hp": have[2],
            "_frame": have[3],
            "_side": have[4],
        }
        if np.count_nonzero(over):
            info["winner"] = np.full(self.num_envs, None)
            info["winner"][over] = _WINNERS[np.sign(hp[over] - theirs[over])]
            info["knockout"] = facts[:, OVER] == _KNOCKOUT
            info["_winner"], info["_knockout"] = over.copy(), over.copy()
        return info
