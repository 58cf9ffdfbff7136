"""Videos at the game's own speed."""

from typing import Any

import gymnasium

GAME_FPS = 60

# As measured for random moves against `random` and `fsm`, on FLOE and ZEN.
_USUAL_FRAMES_PER_STEP = {"frameskip": 25, "long-guards": 28, "moves": 21}


def steps_per_second(stepping: str, players: int) -> float:
    """Gymnasium's wrappers show one picture a step. With two players, either's choice ends one."""
    if stepping not in _USUAL_FRAMES_PER_STEP:
        return GAME_FPS
    return round(GAME_FPS * players / _USUAL_FRAMES_PER_STEP[stepping], 1)


class RecordVideo(gymnasium.wrappers.RecordVideo):  # type: ignore[type-arg]
    """Gymnasium's RecordVideo, with the frames between steps too, so it runs in exact time.

    `fps` is 20 by default, since a video stays in memory until it is written.
    """

    def __init__(
        self, env: gymnasium.Env[Any, Any], *arguments: Any, fps: int = 20, **keywords: Any
    ) -> None:
        if not 0 < fps <= GAME_FPS:
            raise ValueError(f"fps is from 1 to {GAME_FPS}, not {fps}.")
        keywords["fps"] = fps
        super().__init__(env, *arguments, **keywords)
        self._next_frame = 0.0

    def reset(self, **keywords: Any) -> tuple[Any, dict[str, Any]]:
        self._next_frame = 0
        return super().reset(**keywords)

    def _capture_frame(self) -> None:
        fight: Any = self.unwrapped
        present, interval = fight.true_state.frame, GAME_FPS / self.frames_per_sec
        if not self.recorded_frames:
            self._next_frame = present
        elif self._next_frame > present + interval:  # A wrapper inside has begun a new round.
            self._next_frame = 0
        self._next_frame = max(self._next_frame, fight.first_frame)
        frames = []
        while self._next_frame <= present:
            frames.append(int(self._next_frame))
            self._next_frame += interval
        self.recorded_frames += fight.render_past(frames)
