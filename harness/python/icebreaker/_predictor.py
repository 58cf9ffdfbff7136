"""Delay compensation for a bot in Python."""

import copy
import os
import warnings
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from icebreaker import _core
from icebreaker._core import Action, Key, State
from icebreaker._game import Game, find_matchup, game_of
from icebreaker._settings import Path, folders, rules_or_a_ladders

AnyKey = TypeVar("AnyKey")

_PYFTG_BUTTONS = {
    "A": Key.A,
    "B": Key.B,
    "C": Key.C,
    "U": Key.UP,
    "R": Key.RIGHT,
    "D": Key.DOWN,
    "L": Key.LEFT,
}


def to_pyftg_key(key: int) -> Any:
    """Converts a Key to pyftg's Key."""
    import pyftg

    return pyftg.Key(**{name: bool(key & bit) for name, bit in _PYFTG_BUTTONS.items()})


def from_pyftg_key(key: Any) -> Key:
    """Converts pyftg's Key to a Key."""
    return Key(sum(bit for name, bit in _PYFTG_BUTTONS.items() if getattr(key, name)))


def matchup_on_server(
    game_data: Any, characters: Path | None, rules: str | None, **terms: Any
) -> _core.Matchup:
    """From pyftg's GameData. A script is often started in the game's own folder."""
    if not any(folders(characters).values()) and os.path.isdir("data/characters"):
        characters = "data/characters"
    if characters and not rules_or_a_ladders(rules):
        home = os.path.dirname(os.path.dirname(os.path.abspath(characters)))
        if os.path.exists(os.path.join(home, "FightingICE.jar")):
            rules = _core.rules_of_game_in(home)
    p1, p2 = game_data.character_names
    return find_matchup(p1, p2, characters, rules, hp=tuple(game_data.max_hps), **terms)


class Foresight:
    """What a bot can ask about the present, however that was worked out."""

    def __init__(self, game: Game, side: str) -> None:
        self._native = _core.Predictor(game, side)
        self._game, self._revision = game, 0
        self.side = side.lower()

    @property
    def present(self) -> State:
        """Before the frame on which the next key is played."""
        return self._native.present()

    @property
    def game(self) -> Game:
        """For looking ahead. It follows what the frames show of the rules and of time mode."""
        if self._revision != self._native.revision:
            self._game, self._revision = game_of(self._native.matchup), self._native.revision
        return self._game

    def sent(self, key: AnyKey) -> AnyKey:
        """Takes this frame's key, as pyftg's or as bits, and returns it."""
        self._native.sent(key if isinstance(key, int | np.integer) else from_pyftg_key(key))
        return key

    @property
    def wants_move(self) -> bool:
        """Whether the last move is over, and a new one can begin within two frames."""
        return self._native.wants_move

    @property
    def legal_moves(self) -> list[Action]:
        """Empty unless a move is wanted."""
        return self._native.options()

    def action_mask(self) -> NDArray[np.bool_]:
        """`legal_moves`, in the environments' order."""
        return self._native.mask()

    def observation(self, name: str = "present") -> NDArray[np.float32]:
        """As an environment with the stepping `moves` would give it now."""
        return self._native.observation(name)

    def start(self, move: Action) -> None:
        self._native.start(move)

    def key(self) -> Key:
        """This frame's key of the move, or else of a crouching guard. It counts as sent."""
        return Key(self._native.key())


class Predictor(Foresight):
    """Predicts the present from the delayed frame and the keys sent since, for one game.

    On every frame call observe(). Then either tell sent() your own key, or start() a move when
    `wants_move` and send key(). The prediction is exact unless the opponent has done something new
    in the 14 hidden frames: it is taken to hold its walk, crouch or guard.

    It copies and pickles at any point.
    """

    def __copy__(self) -> "Predictor":
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _native=copy.copy(self._native))
        return twin

    @classmethod
    def for_pyftg(
        cls,
        game_data: Any,
        player_number: bool,
        characters: Path | None = None,
        rules: str | None = None,
    ) -> "Predictor":
        """From the arguments of initialize(). It needs the server's character files.

        Those are found as Game finds them, or else in data/characters here.
        """
        game = game_of(matchup_on_server(game_data, characters, rules))
        return cls(game, "p1" if player_number else "p2")

    def observe(self, frame: Any, in_control: bool) -> State:
        """Takes get_information()'s arguments, and returns the present.

        The frame may also be its JSON, as text or a dictionary, or a State, or None.
        """
        shown = frame if frame is None or isinstance(frame, State) else self._game.from_pyftg(frame)
        if news := self._native.observe(shown, bool(in_control)):
            warnings.warn(f"The predictor {news}", stacklevel=2)
        return self.present
