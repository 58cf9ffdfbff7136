"""A .dat replay as arrays."""

import html
import itertools
import json
import operator
import os
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from icebreaker import _core
from icebreaker._actions import to_gym
from icebreaker._core import State
from icebreaker._game import Game, game_of, places_of
from icebreaker._media import AudioForm, Background, Picture, picture_settings
from icebreaker._notices import warn
from icebreaker._settings import Path, as_json, folders

_ROWS_BETWEEN_KEPT_STATES = 8


@dataclass(frozen=True)
class Decisions:
    """A row for each of one player's choices, as with the stepping `moves`."""

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    """In the environments' order."""
    actions: NDArray[np.int32]
    """Action's numbers."""
    frames: NDArray[np.int32]
    """The replay's row on which each move's first key was played."""
    exact: NDArray[np.bool_]
    """Whether this move alone is entered with the keys that followed."""

    @property
    def gym_actions(self) -> NDArray[np.int64]:
        """In the environments' order, as a network's outputs are."""
        return to_gym(self.actions)


class Replay:
    """From read_replay(). Rounds follow each other, with a row for each frame.

    `round` and `frame` have the shape (frames,). The other arrays have (frames, 2), for P1 and P2,
    and give the fighter after that frame. `keys` are those played on it.
    """

    def __init__(self, native: _core.Replay) -> None:
        self._native = native
        self.game = game_of(native.matchup)
        lengths = np.array(native.round_lengths, np.int64)
        self.round = np.repeat(np.arange(1, len(lengths) + 1), lengths)
        self.frame = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
        columns = native.columns()
        self.keys = columns["key"].astype(np.uint8)
        self.actions, self.stances = columns["action"], columns["stance"]
        self.hp, self.energy = columns["hp"], columns["energy"]
        self.x, self.y, self.centre_x = columns["x"], columns["y"], columns["centre_x"]
        self.vx, self.vy = columns["vx"], columns["vy"]
        self.timer, self.combo = columns["timer"], columns["combo"]
        self.facing_right = columns["facing_right"].astype(np.bool_)
        self.control = columns["control"].astype(np.bool_)

    def __len__(self) -> int:
        return len(self.frame)

    def __reduce__(self) -> tuple[Any, ...]:
        return Replay, (self._native,)

    def __repr__(self) -> str:
        return f"<Replay: {self._native.verdict}>"

    def _repr_html_(self) -> str | None:
        """In a notebook, the viewer. Its frame keeps their scripts and styles apart."""
        if self._native.is_empty:
            return None
        return (
            '<iframe title="Icebreaker replay" sandbox="allow-scripts" '
            'style="width: 100%; height: 640px; border: 0" '
            f'srcdoc="{html.escape(self.to_html())}"></iframe>'
        )

    def to_html(self) -> str:
        """The page that `icebreaker replay view` writes."""
        page, problems = self._viewer
        for problem in problems:
            warnings.warn(problem, stacklevel=2)
        return page

    def states(self) -> Iterator[State]:
        """The whole state after each frame."""
        return (state.copy() for state in self._played())

    def state(self, row: int) -> State:
        """The whole state after one frame."""
        if not -len(self) <= operator.index(row) < len(self):
            raise IndexError(f"There is no row {row}. The replay has {len(self)}.")
        row = operator.index(row) % len(self)
        kept, later = divmod(row, _ROWS_BETWEEN_KEPT_STATES)
        state = self._kept_states[kept].copy()
        for each in range(row - later + 1, row + 1):
            state = self._stepped(state, each)
        return state

    def observations(self, side: str, observation: str = "present") -> NDArray[np.float32]:
        """For each frame, what that side knew when it chose the frame's key."""
        return self._native.observations(side, observation)

    def decisions(self, side: str, observation: str = "present") -> Decisions:
        """What that side saw at each choice of a move, and what it chose."""
        observations, masks, labels = self._native.choices(side, observation)
        return Decisions(observations, masks, labels[:, 1], labels[:, 0], labels[:, 2] == 1)

    def screens(
        self,
        width: int = 96,
        height: int = 64,
        *,
        grey: bool = False,
        art: Path | None = None,
        rows: slice | Sequence[int] | None = None,
        picture: Picture = "bot",
        inverted: str | None = "p1",
        background: Background = "picture",
    ) -> NDArray[np.uint8]:
        """The picture of the state after each frame, or after those `rows`. See Game.screen()."""
        wanted = np.arange(len(self))[rows if isinstance(rows, slice) else _listed(rows)]
        distinct, order = np.unique(wanted, return_inverse=True)
        settings = picture_settings((width, height), grey, picture, inverted, background)
        places = self.game._media_places(art, None)
        pictures = self._native.screens(distinct.tolist(), as_json(settings | places))
        return pictures if np.array_equal(distinct, wanted) else pictures[order]

    def audio(
        self, *, sounds: Path | None = None, form: AudioForm = "raw", version: str = "7.1"
    ) -> NDArray[np.float32]:
        """What a player is given after each frame, by the server of `version`, "7.1" or "5.2".

        Each row has the shape (2, 1024) for "raw", (2, 2, 1024) for "fft" and (2, 80, 3) for
        "mel". "stereo" is (2, 800), with true left and right, which 7.1's raw channels are not.
        `sounds` is a design's folder, by default the game's, or else our own.
        """
        settings = {"form": form, "version": str(version), **self.game._media_places(None, sounds)}
        values, notes = self._native.audio(as_json(settings))
        for note in notes:
            warn(note)
        return values

    def stats(self) -> dict[str, Any]:
        """`p1` and `p2`, as from `icebreaker replay stats --json`."""
        return dict(json.loads(self._native.statistics()))

    def analyse(self) -> dict[str, Any]:
        """The `lead`, and the costliest decisions, as from `icebreaker replay analyse --json`."""
        return dict(json.loads(self._native.review()))

    @cached_property
    def _viewer(self) -> tuple[str, list[str]]:
        return self._native.viewer()

    @cached_property
    def _kept_states(self) -> list[State]:
        every = itertools.islice(self._played(), 0, None, _ROWS_BETWEEN_KEPT_STATES)
        return [state.copy() for state in every]

    def _played(self) -> Iterator[State]:
        state = self.game.start()
        for row in range(len(self)):
            state = self._stepped(state, row)
            yield state

    def _stepped(self, state: State, row: int) -> State:
        if self.frame[row] == 0:
            state = self.game.start()
        self.game.step(state, *self.keys[row].tolist())
        return state


def _listed(rows: Sequence[int] | None) -> Any:
    """NumPy would take a tuple for several axes."""
    return slice(None) if rows is None else list(rows)


def read_replay(
    path: Path,
    characters: Path | None = None,
    *,
    character: Path | tuple[Path, Path] | None = None,
    rules: str | None = None,
    game: Game | None = None,
    partial: bool = False,
) -> Replay:
    """Plays a .dat file through the simulator, and checks every frame.

    The file holds no motion data, so `characters` must be the folder that it was played with. Its
    rules, and characters that it does not name, are found by which match, unless they are given.
    A `game`, such as a rebalanced environment's, takes the place of all three.

    A difference is an error. With `partial` it is a warning, and the arrays end there.
    """
    names = [character] if isinstance(character, str | os.PathLike) else character or []
    settings = {"names": names, "rules": rules, **folders(characters)}
    if game is None:
        native = _core.Replay.read(os.fspath(path), as_json(settings))
    elif characters or names or rules:
        raise ValueError("A game has its own characters and rules. Leave those out.")
    else:
        native = _core.Replay.read_for(os.fspath(path), game)
    if native.differs:
        message = f"{os.fspath(path)} {native.verdict.replace('--characters', 'characters=')}"
        if not partial:
            raise ValueError(f"{message} For the frames up to there, give partial=True.")
        warnings.warn(message, stacklevel=2)
    replay = Replay(native)
    replay.game._places = game._places if game else places_of(characters, names)
    return replay
