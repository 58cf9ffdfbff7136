"""A policy as a pyftg bot, for the real server."""

import contextlib
import random
from typing import Any

from icebreaker import _core
from icebreaker._host.policies import begin_round
from icebreaker._media import media_folders
from icebreaker._notices import warn
from icebreaker._policy import PlayerMaker, choice_of
from icebreaker._predictor import matchup_on_server, to_pyftg_key
from icebreaker._settings import Path, as_json, folders


class PyftgBot:
    """pyftg's AIInterface around a policy or a function. to_pyftg() has its arguments."""

    def __init__(
        self,
        policy: Any,
        name: str | None = None,
        *,
        characters: Path | None = None,
        rules: str | None = None,
        round_frames: int = 3600,
        seed: int | None = None,
        art: Path | None = None,
    ) -> None:
        self.maker = PlayerMaker(policy)
        if self.maker.is_pyftg:
            raise ValueError(f"{self.maker.name} is a pyftg bot already.")
        self.maker.name = name or self.maker.name
        self._characters, self._rules, self._round_frames = characters, rules, round_frames
        self._seeds = random.Random(seed)
        self._art = media_folders(art, None)
        self._undelayed: Any = None
        self._heard = b""
        self._key = 0

    def name(self) -> str:
        return self.maker.name

    def is_blind(self) -> bool:
        return self.maker.view[0].lower().startswith("sound")

    def initialize(self, game_data: Any, player_number: bool) -> None:
        matchup = matchup_on_server(
            game_data, self._characters, self._rules, round_frames=self._round_frames
        )
        side = "p1" if player_number else "p2"
        places = as_json({**folders(self._characters), **self._art})
        self._controls = _core.SocketControls(matchup, side, *self.maker.view, places)
        self._player = self.maker.make()

    def get_non_delay_frame_data(self, frame_data: Any) -> None:
        """Only the observation "display" is drawn from it."""
        self._undelayed = frame_data

    def get_information(self, frame_data: Any, is_control: bool) -> None:
        self._shown = frame_data, bool(is_control)

    def get_screen_data(self, screen_data: Any) -> None:
        pass

    def get_audio_data(self, audio_data: Any) -> None:
        self._heard = audio_data.raw_data_bytes

    def processing(self) -> None:
        controls = self._controls
        if self.is_blind():
            frame, in_control = self._shown
            p1, p2 = map(bool, frame.front)
            controls.listen(frame.current_frame_number, (p1, p2), in_control, self._heard)
        elif news := controls.observe(*self._shown, self._undelayed):
            warn(f"{self.name()} {news}")
        if controls.has_begun_a_round:
            begin_round(self._player, self._seeds.getrandbits(31))
        if controls.waits:
            controls.take(choice_of(self._player.act, self.maker.view[0], *controls.show()))
        self._key = controls.key()

    def input(self) -> Any:
        return to_pyftg_key(self._key)

    def round_end(self, round_result: Any) -> None:
        p1, p2 = round_result.remaining_hps
        self._controls.end_round(p1, p2, round_result.elapsed_frame)

    def game_end(self) -> None:
        pass

    def close(self) -> None:
        pass


def to_pyftg(
    policy: Any,
    name: str | None = None,
    *,
    characters: Path | None = None,
    rules: str | None = None,
    round_frames: int = 3600,
    seed: int | None = None,
    art: Path | None = None,
) -> PyftgBot:
    """A bot for pyftg's Gateway, which plays a policy or a function as an environment does.

    It needs the server's character files, which are found as for Predictor.for_pyftg. The server
    tells neither its `rules` nor its `round_frames`, so these hold until its frames show otherwise.
    The seeds for the policy's rounds come from `seed`. `art` is as for environments.
    """
    with contextlib.suppress(ImportError):  # A bot may be made where it is not going to play.
        from pyftg import AIInterface

        AIInterface.register(PyftgBot)
    return PyftgBot(
        policy,
        name,
        characters=characters,
        rules=rules,
        round_frames=round_frames,
        seed=seed,
        art=art,
    )
