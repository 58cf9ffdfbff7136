"""The fight, worked out from its sound, for a bot in Python."""

import os
import warnings
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from icebreaker._core import State
from icebreaker._game import Game, game_of
from icebreaker._predictor import Foresight, matchup_on_server
from icebreaker._settings import Path, as_json, folders

_SAMPLES = 800
_PADDED_SAMPLES = 1024


class Tracker(Foresight):
    """Works out the present from the sound, the keys sent and the control flag, for one game.

    It is used as a Predictor is, but observe() also takes the frame's audio. `sounds` is the folder
    of the design that is playing, and `version` is "7.1" for a generator's sound or "5.2".
    Without `sounds` it takes a ladder's design, or else the one that a ladder would.
    """

    def __init__(
        self, game: Game, side: str, sounds: Path | None = None, version: str = "7.1"
    ) -> None:
        super().__init__(game, side)
        design = sounds or os.environ.get("ICEBREAKER_SOUNDS")
        venue = {**folders(None), "sounds": os.path.abspath(design) if design else ""}
        self._native.listen(as_json({**venue, "version": version}))
        self._splits_ears = version == "5.2"
        self._has_warned = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("A Tracker cannot be copied or pickled. Make a new one for each game.")

    @classmethod
    def for_pyftg(
        cls,
        game_data: Any,
        player_number: bool,
        sounds: Path | None = None,
        characters: Path | None = None,
        rules: str | None = None,
    ) -> "Tracker":
        """From the arguments of initialize(). Characters are found as a Predictor finds them."""
        game = game_of(matchup_on_server(game_data, characters, rules))
        return cls(game, "p1" if player_number else "p2", sounds)

    def observe(self, frame: Any, in_control: bool, audio: Any) -> State:
        """Takes the arguments of get_information() and get_audio_data(), and returns the present.

        Only the frame's number and facings are read. It may also be the delayed State, or None.
        The audio may also be an array in the form `raw` or `stereo`.
        """
        number, front = _left_of(frame)
        trouble = self._native.hear(number, front, bool(in_control), self._block_of(audio))
        if trouble and not self._has_warned:
            self._has_warned = True
            warnings.warn(f"The tracker {trouble}, so it can only guess.", stacklevel=2)
        return self.present

    def _block_of(self, audio: Any) -> NDArray[np.float32]:
        """Left and right in turn."""
        raw = getattr(audio, "raw_data_bytes", audio)
        if isinstance(raw, bytes):
            raw = np.frombuffer(raw or bytes(8 * _PADDED_SAMPLES), "<f4").reshape(2, -1)
        channels = np.asarray(raw, np.float32)
        if channels.shape not in ((2, _SAMPLES), (2, _PADDED_SAMPLES)):
            raise ValueError(
                f"The audio has the shape {channels.shape}. Give pyftg's AudioData, or one frame "
                f"in the form raw, (2, {_PADDED_SAMPLES}), or stereo, (2, {_SAMPLES})."
            )
        if channels.shape[1] == _SAMPLES or self._splits_ears:
            return np.ascontiguousarray(channels[:, :_SAMPLES].T)
        return channels[:, :_SAMPLES].reshape(_SAMPLES, 2)


def _left_of(frame: Any) -> tuple[int, tuple[bool, bool]]:
    """The frame's number, which is -1 for an empty one, and which way the fighters face."""
    if isinstance(frame, State):
        return frame.frame - 1, (frame.p1.facing_right, frame.p2.facing_right)
    if frame is None or frame.empty_flag:
        return -1, (False, False)
    return frame.current_frame_number, (bool(frame.front[0]), bool(frame.front[1]))
