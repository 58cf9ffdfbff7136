"""What every kind of environment stands on: the native rounds, and the arrays that they write."""

import contextlib
import json
import os
import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from icebreaker import _core
from icebreaker._actions import gym_index
from icebreaker._call_lock import CallLock
from icebreaker._game import Game, game_of, places_of
from icebreaker._keywords import GAME_OPTIONS, OPTIONS, SETTINGS, in_lower_case, require_known
from icebreaker._media import media_folders
from icebreaker._notices import say_what_was_chosen, warn
from icebreaker._opponents import Opponents
from icebreaker._settings import Path, as_json, folders, rules_or_a_ladders
from icebreaker._video import GAME_FPS, steps_per_second

Array = NDArray[Any]
Info = dict[str, Any]

# The columns of Environments::Facts.
REWARD, OVER, HP, OPPONENT_HP, FRAME, SIDE, OPPONENT, ACTS = range(8)
STYLE_KINDS, STYLE_SCORES, _FACTS = 8, 10, 16  # Two of the first, and then three scores for each.
KNOCKOUT = 2  # As a round's ending.
SIDES = np.array(["p1", "p2"], dtype=object)
METADATA = {"render_modes": ["rgb_array"], "render_fps": GAME_FPS}


class Rows(NamedTuple):
    """The first axis is the environments. With two players, the second is P1 and P2."""

    observations: Array
    masks: NDArray[np.int8]
    facts: NDArray[np.int32]


class Rounds:
    """Hold `lock` from a call until its rows have been read."""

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
            "python": sys.executable,
            "observation": options.pop("observation", "data"),
            "stepping": options.pop("stepping", "frameskip"),
            **folders(options.pop("characters", None)),
            **media_folders(options.pop("art", None), options.pop("sounds", None)),
        }
        if rules := rules_or_a_ladders(options.pop("rules", None)):
            options["rules"] = rules
        self.opponents = Opponents()
        self.has_pool = False
        if players == 1:
            options = self._enrolled({"opponent": "random", **options})
        else:
            options["opponent"] = [{"id": 0, "weight": 1, "name": ""}]
        self._adopt(_core.Environments(as_json(settings), as_json(options)))
        left_out = [name for name in ("character", "rules") if options.get(name) is None]
        self._tell(self.description, left_out)

    def _adopt(self, native: _core.Environments) -> None:
        self._open: _core.Environments | None = native
        self.description: Info = json.loads(native.description())
        self._places = _places_in(self.description)
        self.lock = CallLock(self.description["threads"])
        self.has_styles = self.description["has_styles"]
        shape = self.description["shape"]
        self._dtype = (
            np.uint8 if self.description["observation"].startswith("display") else np.float32
        )
        self._shapes = (
            (*self._leading, *shape),
            (*self._leading, len(self.description["actions"])),
            (*self._leading, _FACTS),
        )
        self.renew_rows(np.zeros)
        self.actions = np.zeros(self._leading, np.int64)
        native.read_from(self.actions.reshape(-1))

    def __getstate__(self) -> tuple[Any, ...]:
        with self.lock.to_change:
            return self._leading, self.opponents, self.has_pool, self.native.snapshot()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._leading, self.opponents, self.has_pool, snapshot = state
        self.lock = CallLock(1)
        self._adopt(_core.Environments(snapshot, self))
        self.native.observe()

    @property
    def native(self) -> _core.Environments:
        if self._open is None:
            raise ValueError("The environment is closed. Make a new one.")
        return self._open

    def close(self) -> None:
        """It is still described afterwards, since a policy is often exported last."""
        with contextlib.suppress(RuntimeError):  # It cannot be read from inside a threaded step.
            self.description = self.describe()
        self._open = None

    def describe(self) -> Info:
        with self.lock.to_read:
            native = self._open
            return dict(json.loads(native.description()) if native else self.description)

    def metadata(self, of_class: Info) -> Info:
        fps = steps_per_second(self.description["stepping"], players=len(self._leading))
        return {**of_class, "render_fps": fps}

    def observation_space(self) -> spaces.Box:
        shape = self.description["shape"]
        if self._dtype == np.uint8:
            return spaces.Box(0, 255, shape, np.uint8)
        observation = self.description["observation"]
        if observation.startswith("sound"):  # Nothing is clipped, so sounds add up past 1.
            most = float(np.finfo(np.float32).max)
            return spaces.Box(0.0 if "mel" in observation else -most, most, shape, np.float32)
        low = 0.0 if observation == "data-1" else -1.0
        return spaces.Box(low, 1.0, shape, np.float32)

    def game(self, index: int) -> Game:
        with self.lock.to_read:
            game = game_of(self.native.matchup(index))
        game._places = self._places
        return game

    def state(self, index: int) -> _core.State:
        with self.lock.to_read:
            return self.native.state(index)

    def prompt(self, index: int) -> Info:
        with self.lock.to_read:
            return dict(json.loads(self.native.prompt(index)))

    def opponent_strength(self, index: int) -> int | None:
        with self.lock.to_read:
            return self.native.opponent_strength(index)

    def set_opponent_strengths(self, strengths: Any) -> None:
        """One for all the environments, or one for each."""
        count = self._leading[0]
        if np.ndim(strengths) > 0 and np.shape(strengths) != (count,):
            raise ValueError(f"Give one strength, or {count}, not {np.size(strengths)}.")
        with self.lock.to_change:
            for index, strength in enumerate(np.broadcast_to(strengths, count).tolist()):
                self.native.set_opponent_strength(index, strength)

    def render(self, index: int) -> Array:
        with self.lock.to_read:
            return self.native.render(index)

    def save_replay(self, index: int, path: Path) -> None:
        with self.lock.to_read:
            self.native.save_replay(index, os.fspath(path))

    def renew_rows(self, allocate: Callable[..., Array] = np.empty) -> None:
        """Leaves the old rows to whoever has them, which is faster than copying them."""
        observations, masks, facts = self._shapes
        self.rows = Rows(
            allocate(observations, self._dtype), allocate(masks, np.int8), allocate(facts, np.int32)
        )
        self.native.write_to(*self.rows)

    def write_rows_again(self) -> None:
        self.renew_rows(np.zeros)
        self.native.observe()

    def configure(self, changes: Mapping[str, Any] | None) -> None:
        if not changes:
            return
        changes = in_lower_case(changes)
        require_known(changes, self._option_names)
        self.native.configure(as_json(self._enrolled(changes)))
        left_out = ["character"] if changes.get("character", "") is None else []
        description = self.describe()
        self._places = _places_in(description)
        self.has_styles |= description["has_styles"]
        if "opponent" in changes:
            self.opponents.keep_only(description["opponent_ids"])
        if "opponent" in changes or left_out:
            self._tell(description, left_out)

    def reset(self, index: int, random: np.random.Generator, start: Any = None) -> None:
        if not isinstance(start, _core.State | None):
            raise ValueError(f"The option state is a State, not {start!r}.")
        self._play(self.native.reset, index, int(random.integers(2**63)), start and start.copy())

    def begin_next(self) -> None:
        """Wherever a round is over."""
        self._play(self.native.begin_next)

    def step(self) -> None:
        """Plays `actions`."""
        self._play(self.native.step)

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
        if isinstance(options.get("latency"), int | np.integer) and len(self._leading) == 1:
            options = {**options, "latency": [options["latency"], 0]}  # The learner's alone.
        if "opponent" not in options:
            return options
        pool = options["opponent"]
        self.has_pool |= isinstance(pool, list | tuple | Mapping)
        return {**options, "opponent": self.opponents.enrol(pool, self._leading[0])}

    def _play(self, call: Callable[..., None], *arguments: Any) -> None:
        try:
            self.lock.as_part_of_a_step(call, *arguments, self)
        except BaseException:
            # Some rows were not written, and the next call may read them.
            if self._open is not None:
                self.write_rows_again()
            raise

    def choose(
        self, environment: int, number: int, seed: int | None, observation: bytes, mask: bytes
    ) -> int:
        """This and the next are the native side's callbacks."""
        shown = self.description["observation"], observation, mask
        return self.lock.as_part_of_a_step(self.opponents.choose, environment, number, seed, shown)

    def answer(self, *arguments: Any) -> bytes:
        return self.lock.as_part_of_a_step(self.opponents.answer, *arguments)

    @staticmethod
    def _tell(description: Info, left_out: list[str]) -> None:
        say_what_was_chosen({name: description[name] for name in left_out}, description["folders"])
        for warning in description["warnings"]:
            warn(warning)


def _places_in(description: Info) -> Info:
    found = places_of(None, description["character_sources"])
    return {**found, **description["folders"], **description["media"]}


def _gym_indices(actions: Any) -> Any:
    """NumPy would read an Action as its own number."""
    if isinstance(actions, list | tuple | np.ndarray):
        return [_gym_indices(each) for each in actions]
    return gym_index(actions) if isinstance(actions, _core.Action | str) else actions
