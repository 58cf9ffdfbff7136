"""A pyftg bot built as the organisers' language-model sample is, with the teacher as its model.

icebreaker match slow_model.py sample-mcts --latency 100,0 --games 20
icebreaker connect slow_model.py:seconds=0.1 --against MctsAi23i

Replace `ask` with a call of your own model. `seconds` makes it as slow as one, in real time.
"""

import time
from typing import Any

from pyftg import AIInterface, Key
from pyftg.aiinterface.command_center import CommandCenter

import icebreaker


class SlowModel(AIInterface):  # type: ignore[misc]
    def __init__(self, archetype: str = "none", seconds: float = 0) -> None:
        self.teacher_name, self.seconds = f"teacher:archetype={archetype}", seconds

    def initialize(self, game_data: Any, player_number: bool) -> None:
        self.is_p1, self.side = player_number, "p1" if player_number else "p2"
        self.game = icebreaker.Game(*game_data.character_names)
        self.teacher = icebreaker.Teacher(self.game, self.side, self.teacher_name)
        self.center, self.key = CommandCenter(), Key()

    def get_information(self, frame_data: Any, is_control: bool) -> None:
        self.frame = frame_data
        self.center.set_frame_data(frame_data, self.is_p1)

    def processing(self) -> None:
        state = self.game.from_pyftg(self.frame)
        if state is None:
            return
        if not self.center.get_skill_flag():
            self.center.command_call(self.ask(icebreaker.prompt_of(self.game, state, self.side)))
        self.key = self.center.get_skill_key()

    def ask(self, prompt: dict[str, Any]) -> str:
        time.sleep(self.seconds)
        return self.teacher.label(prompt)

    def input(self) -> Any:
        return self.key

    def name(self) -> str:
        return "SlowModel"

    def is_blind(self) -> bool:
        return False

    def _ignore(self, *_: Any) -> None:
        pass

    get_non_delay_frame_data = get_screen_data = get_audio_data = _ignore
    round_end = game_end = close = _ignore
