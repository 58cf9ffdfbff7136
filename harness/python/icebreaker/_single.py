"""What a single environment has, for one player or two."""

from collections.abc import Iterable
from typing import Any

from icebreaker._core import State
from icebreaker._game import Game
from icebreaker._rounds import Array, Info, Rounds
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
        return self._rounds.state(0)

    @property
    def first_frame(self) -> int:
        """Of this episode. It is 0 unless that began from a given state."""
        with self._rounds.lock.to_read:
            return self._rounds.native.first_frame(0)

    def render(self) -> Any:
        return self._rounds.render(0) if self.render_mode else None

    def render_past(self, frames: Iterable[int]) -> list[Array]:
        """This episode's pictures after those numbers of frames, which go in order."""
        wanted = list(frames)
        with self._rounds.lock.to_read:
            first, played = self.first_frame, self.true_state.frame
            if sorted([first, *wanted, played]) != [first, *wanted, played]:
                raise ValueError(f"Give frames in order, from {first} to {played}.")
            return self._rounds.native.render_past(0, wanted)

    def save_replay(self, path: Path) -> None:
        """Writes the episode so far as a .dat file."""
        self._rounds.save_replay(0, path)

    def close(self) -> None:
        self._rounds.close()
