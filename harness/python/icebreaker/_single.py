"""What a single environment has, for one player or two."""

import os
from typing import Any

from icebreaker._core import State
from icebreaker._game import Game
from icebreaker._rounds import Info, Rounds
from icebreaker._settings import Path


class SingleRound:
    _rounds: Rounds
    render_mode: str | None

    @property
    def description(self) -> Info:
        """The observation's version, the stepping and the character, among others."""
        return self._rounds.describe()

    @property
    def game(self) -> Game:
        """This episode's."""
        return self._rounds.game(0)

    @property
    def true_state(self) -> State:
        """A copy of the present, with no delay."""
        return self._rounds.native.state(0)

    def render(self) -> Any:
        return self._rounds.native.render(0) if self.render_mode else None

    def save_replay(self, path: Path) -> None:
        """Writes the episode so far as a .dat file."""
        self._rounds.native.save_replay(0, os.fspath(path))

    def close(self) -> None:
        self._rounds.close()
