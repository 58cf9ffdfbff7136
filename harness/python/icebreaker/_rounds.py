"""What every kind of environment stands on: the native rounds, and the arrays that they write."""

import json
import warnings
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from icebreaker import _core
from icebreaker._actions import gym_index
from icebreaker._game import Game, game_of
from icebreaker._keywords import GAME_OPTIONS, OPTIONS, SETTINGS, in_lower_case, require_known
from icebreaker._opponents import Opponents
from icebreaker._settings import as_json, folders

Array = NDArray[Any]
Info = dict[str, Any]

# The columns of Environments::Facts.
REWARD, OVER, HP, OPPONENT_HP, FRAME, SIDE, OPPONENT, ACTS = _FACTS = range(8)
KNOCKOUT = 2  # As a round's ending.
SIDES = np.array(["p1", "p2"], dtype=object)
METADATA = {"render_modes": ["rgb_array"], "render_fps": 60}


class Rows(NamedTuple):
    """The first axis is the environments. With two players, the second is P1 and P2."""

    observations: Array
    masks: NDArray[np.int8]
    facts: NDArray[np.int32]


class Rounds:
    def __init__(
        self,
        count: int,
        render_mode: str | None,
        keywords: Mapping[str, Any],
        *,
        record: bool,
        players: int = 1,
        threads: int = 1,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"There is no render_mode {render_mode!r}. Give 'rgb_array' or None.")
        self._leading = (count,) if players == 1 else (count, players)
        options = in_lower_case(keywords)
        require_known(options, (*SETTINGS, *self._option_names))
        settings = {
            "count": count,
            "players": players,
            "threads": threads,
            "record": bool(record),
            "observation": options.pop("observation", "data"),
            "stepping": options.pop("stepping", "frameskip"),
            **folders(options.pop("characters", None)),
        }
        self.opponents = Opponents()
        self.has_pool = False
        if players == 1:
            options = self._enrolled({"opponent": "random", **options})
        else:
            options["opponent"] = [{"id": 0, "weight": 1, "name": ""}]
        self._adopt(_core.Environments(as_json(settings), as_json(options)))
        self._warn(self.description)

    def _adopt(self, native: _core.Environments) -> None:
        self._open: _core.Environments | None = native
        self.description = self.describe()
        shape = self.description["shape"]
        self._dtype = np.uint8 if len(shape) > 1 else np.float32
        self._shapes = (
            (*self._leading, *shape),
            (*self._leading, len(self.description["actions"])),
            (*self._leading, len(_FACTS)),
        )
        self.renew_rows(np.zeros)
        self.actions = np.zeros(self._leading, np.int64)
        native.read_from(self.actions.reshape(-1))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._leading, self.opponents, self.has_pool, self.native.snapshot()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._leading, self.opponents, self.has_pool, snapshot = state
        self._adopt(_core.Environments(snapshot))
        self.native.observe()

    @property
    def native(self) -> _core.Environments:
        if self._open is None:
            raise ValueError("The environment is closed. Make a new one.")
        return self._open

    def close(self) -> None:
        self._open = None

    def describe(self) -> Info:
        return dict(json.loads(self.native.description()))

    def observation_space(self) -> spaces.Box:
        shape = self.description["shape"]
        if self._dtype == np.uint8:
            return spaces.Box(0, 255, shape, np.uint8)
        low = 0.0 if self.description["observation"] == "data-1" else -1.0
        return spaces.Box(low, 1.0, shape, np.float32)

    def game(self, index: int) -> Game:
        return game_of(self.native.matchup(index))

    def renew_rows(self, allocate: Callable[..., Array] = np.empty) -> None:
        """Leaves the old rows to whoever has them, which is faster than copying them."""
        observations, masks, facts = self._shapes
        self.rows = Rows(
            allocate(observations, self._dtype), allocate(masks, np.int8), allocate(facts, np.int32)
        )
        self.native.write_to(*self.rows)

    def configure(self, changes: Mapping[str, Any] | None) -> None:
        if not changes:
            return
        changes = in_lower_case(changes)
        require_known(changes, self._option_names)
        self.native.configure(as_json(self._enrolled(changes)))
        if "opponent" in changes:
            description = self.describe()
            self.opponents.keep_only(description["opponent_ids"])
            self._warn(description)

    def reset(self, index: int, random: np.random.Generator) -> None:
        self.native.reset(index, int(random.integers(2**63)), self._choose)

    def step(self) -> None:
        """Plays `actions`."""
        self.native.step(self._choose)

    def step_many(self, actions: Any) -> None:
        if not isinstance(actions, np.ndarray) or actions.dtype.kind in "OU":
            actions = _gym_indices(actions)
        if np.shape(actions) != self._leading:
            wanted = " by ".join(map(str, self._leading))
            raise ValueError(f"Give {wanted} actions, not an array of {np.shape(actions)}.")
        np.copyto(self.actions, actions)
        self.renew_rows()
        self.step()

    @property
    def _option_names(self) -> tuple[str, ...]:
        return OPTIONS if len(self._leading) == 1 else GAME_OPTIONS

    def _enrolled(self, options: Info) -> Info:
        if "opponent" not in options:
            return options
        pool = options["opponent"]
        self.has_pool |= isinstance(pool, list | tuple | Mapping)
        return {**options, "opponent": self.opponents.enrol(pool)}

    def _choose(self, opponent: int, observation: bytes, mask: bytes) -> int:
        seen = np.frombuffer(bytearray(observation), self._dtype).reshape(self.description["shape"])
        answer = self.opponents.by_id[opponent](seen, np.frombuffer(bytearray(mask), np.bool_))
        action = gym_index(answer)
        if not 0 <= action < len(mask):
            raise ValueError(f"The opponent chose {answer!r}. Give from 0 to {len(mask) - 1}.")
        return action

    @staticmethod
    def _warn(description: Info) -> None:
        for warning in description["warnings"]:
            warnings.warn(warning, stacklevel=4)


def _gym_indices(actions: Any) -> Any:
    """NumPy would read an Action as its own number."""
    if isinstance(actions, list | tuple | np.ndarray):
        return [_gym_indices(each) for each in actions]
    return gym_index(actions) if isinstance(actions, _core.Action | str) else actions
