"""The simulator. Its rules are all native: this shapes their arguments."""

import json
import operator
import os
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icebreaker import _core
from icebreaker._actions import action_named, action_numbers, whole_numbers
from icebreaker._core import Action, Character, Key, State
from icebreaker._media import Background, Picture, media_folders, picture_settings
from icebreaker._notices import say_what_was_chosen
from icebreaker._settings import Path, as_json, folders, rules_or_a_ladders

Move = Action | str | tuple[Action | str, int]
Plan = Sequence[Move]
Plans = Plan | Sequence[Plan] | NDArray[Any]
Then = Literal["random", "rest"]

_LONGEST_PLAN = _LONGEST_HOLD = _END = 255
_MOST_FRAMES = 1_000_000
_MOST_ROLLOUTS = 100_000_000
_MOST_STATES_KEPT = 1_000_000
_NO_PLAN = np.zeros((1, 0, 2), np.uint8)


@dataclass(frozen=True)
class Rollouts:
    """How each ended. The last axis of all but `frame` is P1 and P2."""

    frame: NDArray[np.int32]
    hp: NDArray[np.int32]
    energy: NDArray[np.int32]
    centre_x: NDArray[np.int32]
    states: list[State]
    """Row by row, if they were asked for."""


class Game(_core.Game):
    """Two characters under a round's rules. It never changes, and threads may share it.

    A character is a name or a folder. Names are looked for in the folder `characters`, else in the
    game at FIGHTINGICE_HOME, and then among the bundled three. `rules` is "4.50" or "7.1", and by
    default that game's. `rebalance` is a seed by which the attacks' numbers are changed.
    """

    _places: dict[str, Any] | None = None
    """Where its characters were found, and so where their pictures may be."""

    def __init__(
        self,
        p1: Path | None = None,
        p2: Path | None = None,
        *,
        characters: Path | None = None,
        rules: str | None = None,
        hp: int | tuple[int, int] = 400,
        time_mode: bool = False,
        round_frames: int = 3600,
        rebalance: int | None = None,
    ) -> None:
        terms = {"hp": hp, "time_mode": time_mode, "round_frames": round_frames}
        seed = None if rebalance is False else rebalance
        super().__init__(find_matchup(p1, p2, characters, rules, rebalance=seed, **terms))
        self._places = places_of(characters, (p1, p2))
        # Only what FIGHTINGICE_HOME has changed would be a surprise.
        found_in, chosen = folders(characters), {}
        if p1 is None and found_in["ice"] and not found_in["characters"]:
            chosen["p1"] = self.p1.name
        if not rules_or_a_ladders(rules) and self.rules != "4.50":
            chosen["rules"] = self.rules
        say_what_was_chosen(chosen, found_in)

    def __reduce__(self) -> tuple[Any, ...]:
        return game_of, (self._matchup,)

    def __repr__(self) -> str:
        return f"<Game {self.p1.name} v {self.p2.name}, rules {self.rules}>"

    def screen(
        self,
        state: State,
        width: int = 960,
        height: int = 640,
        *,
        grey: bool = False,
        art: Path | None = None,
        picture: Picture = "bot",
        inverted: str | None = "p1",
        background: Background = "picture",
    ) -> NDArray[np.uint8]:
        """The state as the official game draws it: (height, width), or with a last axis of RGB.

        `picture` is "bot" for the one that 4.50 gives a bot, "window" for the window of 7.x, or
        "window-4.50". Only a window has a `background`. `art` is the folder with data/characters
        and data/graphics, by default the game's. When both sides have one character, the colours
        of the `inverted` side are inverted, as Gym-FightingICE has it for "p1".
        """
        settings = picture_settings((width, height), grey, picture, inverted, background)
        places = self._media_places(art, None)
        pictures: NDArray[np.uint8] = _core.screen_of(self, state, as_json(settings | places))
        return pictures.reshape(pictures.shape[1:])

    def _media_places(self, art: Path | None, sounds: Path | None) -> dict[str, Any]:
        return {**(self._places or folders(None)), **media_folders(art, sounds)}

    def to_pyftg(self, state: State | None, *, round: int = 1) -> Any:
        """The server's frame of this state, as pyftg's FrameData. None gives the empty frame."""
        try:
            import pyftg
        except ImportError as error:
            raise ImportError(
                "to_pyftg() needs pyftg. Install it, or use to_pyftg_dict() or to_pyftg_json()."
            ) from error
        return pyftg.FrameData.from_dict(self.to_pyftg_dict(state, round=round))

    def to_pyftg_json(self, state: State | None, *, round: int = 1) -> str:
        """to_pyftg_dict(), as text."""
        return json.dumps(self.to_pyftg_dict(state, round=round))

    def rollout(
        self,
        state: State,
        frames: int,
        *,
        p1: Plan = (),
        p2: Plan = (),
        then: Then | tuple[Then, Then] = "random",
        seed: int | None = None,
    ) -> State:
        """A new state, this many frames on or at the round's end.

        Each side enters its plan's moves in turn, each as soon as it can, and `then` makes random
        moves or rests in a crouching guard. A walk or guard is held for 4 frames, or as a pair
        (move, frames) says. Without a seed, each call has new dice.
        """
        plans = _plan_rows(p1), _plan_rows(p2)
        if len(plans[0]) != 1 or len(plans[1]) != 1:
            raise ValueError("Give each side one plan, or use rollouts().")
        return _core.rollout(self, state, _frame_count(frames), *plans, _random(then), _seed(seed))

    def rollouts(
        self,
        states: State | Sequence[State],
        frames: int,
        count: int = 1,
        *,
        p1: Plans = (),
        p2: Plans = (),
        then: Then | tuple[Then, Then] = "random",
        seed: int | None = None,
        keep_states: bool = False,
    ) -> Rollouts:
        """As rollout(), `count` times for each row, on the vector batch.

        `states`, `p1` and `p2` each give one for all rows, or one for each. Plans may be an array
        of Action's numbers, where -1 ends a plan. The results' first axes are (rows, count). Every
        row gets the same dice. With a plan for each row, a multiple of 32 is the fastest count.
        """
        starts = _state_rows(states)
        plans = _plan_rows(p1), _plan_rows(p2)
        rows = _row_count(len(starts), len(plans[0]), len(plans[1]))
        _require_room(rows, count, keep_states)
        dice = _random(then), _seed(seed)
        values, ends = _core.rollouts(
            self, starts, rows, count, _frame_count(frames), *plans, *dice, keep_states
        )
        return _results(values.reshape(rows, count, values.shape[1]), ends)

    def play_keys(
        self, states: State | Sequence[State], keys: ArrayLike, *, keep_states: bool = False
    ) -> Rollouts:
        """Plays keys of shape (rows, frames, 2) on the vector batch, or to the round's end."""
        starts = _state_rows(states)
        array = whole_numbers(keys, "Keys", 0, sum(Key))
        if array.ndim != 3 or array.shape[2] != 2 or len(starts) not in (1, len(array)):
            raise ValueError(
                f"Give keys of shape (rows, frames, 2), and one state or one for each row, not "
                f"{array.shape} and {len(starts)}."
            )
        _require_room(len(array), 1, keep_states)
        packed = np.ascontiguousarray(array, np.uint8)
        return _results(*_core.play_keys(self, starts, packed, keep_states))


def find_matchup(
    p1: Path | None, p2: Path | None, characters: Path | None, rules: str | None, **terms: Any
) -> _core.Matchup:
    usual = {"hp": 400, "time_mode": False, "round_frames": 3600, "rebalance": None}
    names = {"p1": p1, "p2": p2, "rules": rules_or_a_ladders(rules)}
    return _core.Matchup.find(as_json({**usual, **terms, **names, **folders(characters)}))


def places_of(characters: Path | None, names: Iterable[Path | None]) -> dict[str, Any]:
    given = [os.path.abspath(name) for name in names if name and os.path.isdir(name)]
    return {**folders(characters), "character_folders": given}


def game_of(matchup: _core.Matchup) -> Game:
    """Pickles name this function."""
    game = Game.__new__(Game)
    _core.Game.__init__(game, matchup)
    return game


def read_character(name: Path, characters: Path | None = None) -> Character:
    """Reads a character by its name or its folder, as Game does."""
    return game_of(find_matchup(name, None, characters, None)).p1


def character_names(characters: Path | None = None) -> list[str]:
    """Lists the characters in that folder or in the official game, and the bundled three."""
    return _core.character_names(as_json(folders(characters)))


def _results(values: NDArray[np.int32], states: list[State]) -> Rollouts:
    return Rollouts(values[..., 0], values[..., 1:3], values[..., 3:5], values[..., 5:7], states)


def _state_rows(states: State | Sequence[State]) -> list[State]:
    return [states] if isinstance(states, State) else list(states)


def _row_count(*lengths: int) -> int:
    counts = set(lengths) - {1}
    if len(counts) > 1:
        raise ValueError(
            f"states, p1 and p2 have {lengths} rows. Give each one, or the same number."
        )
    return counts.pop() if counts else 1


def _require_room(rows: int, count: int, keep_states: bool) -> None:
    most = _MOST_STATES_KEPT if keep_states else _MOST_ROLLOUTS
    if count < 1 or rows * count > most:
        raise ValueError(f"Give a count from 1 up, for at most {most:,} rollouts in one call.")


def _frame_count(frames: int) -> int:
    if not 0 <= frames <= _MOST_FRAMES:
        raise ValueError(f"frames is from 0 to {_MOST_FRAMES:,}, not {frames}.")
    return frames


def _seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else operator.index(seed) % 2**64


def _random(then: Then | tuple[Then, Then]) -> tuple[bool, bool]:
    pair = (then, then) if isinstance(then, str) else then
    if len(pair) != 2 or not set(pair) <= {"random", "rest"}:
        raise ValueError(f"then is 'random', 'rest', or one for each side, not {then!r}.")
    return pair[0] == "random", pair[1] == "random"


def _plan_rows(plans: Any) -> NDArray[np.uint8]:
    """Of shape (rows, moves, 2), with each move's action and frames."""
    if isinstance(plans, np.ndarray):
        actions = np.atleast_2d(action_numbers(plans))
        actions = whole_numbers(actions, "A plan's actions", -1, len(Action) - 1)
        if actions.ndim != 2:
            raise ValueError(f"Give plans of shape (rows, moves), not {actions.shape}.")
        table = np.zeros((*actions.shape, 2), np.uint8)
        table[..., 0] = actions.astype(np.uint8)  # -1 becomes _END.
    elif isinstance(plans, Action | str):
        return _plan_rows([plans])
    elif not plans:
        return _NO_PLAN
    else:
        rows = [plans] if _is_move(plans[0]) else plans
        table = np.full((len(rows), max(map(len, rows)), 2), _END, np.uint8)
        for row, plan in zip(table, rows, strict=True):
            for place, move in enumerate(plan):
                row[place] = _held(move)
    if table.shape[1] > _LONGEST_PLAN:
        raise ValueError(f"A plan has up to {_LONGEST_PLAN} moves, not {table.shape[1]}.")
    return table


def _is_move(item: Any) -> bool:
    is_pair = (
        isinstance(item, tuple) and len(item) == 2 and not isinstance(item[1], Action | str | tuple)
    )
    return is_pair or not isinstance(item, list | tuple | np.ndarray)


def _held(move: Any) -> tuple[int, int]:
    action, frames = move if isinstance(move, tuple) else (move, 0)
    if isinstance(action, str):
        action = action_named(action)
    if not isinstance(action, Action):
        raise TypeError(
            f"{action!r} is no Action. Give Action(n) or Action.from_gym(n) for a number."
        )
    if isinstance(move, tuple) and not 1 <= frames <= _LONGEST_HOLD:
        raise ValueError(f"A move is held for 1 to {_LONGEST_HOLD} frames, not {frames}.")
    return int(action), frames
