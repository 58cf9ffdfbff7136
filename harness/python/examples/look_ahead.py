"""A pyftg bot that sees past the delay, and tries each move in the simulator before it chooses.

icebreaker ladder look_ahead.py sample-mcts --games 20
"""

from typing import Any

from pyftg import AIInterface

import icebreaker


class LookAhead(AIInterface):  # type: ignore[misc]
    def initialize(self, game_data: Any, player_number: bool) -> None:
        self.predictor = icebreaker.Predictor.for_pyftg(game_data, player_number)

    def get_information(self, frame_data: Any, is_control: bool) -> None:
        self.present = self.predictor.observe(frame_data, is_control)

    def processing(self) -> None:
        if moves := self.predictor.legal_moves:
            self.predictor.start(moves[self.scores(moves).argmax()])

    def scores(self, moves: list[icebreaker.Action]) -> Any:
        """Each move's mean gain, after 50 frames in which both sides go on at random."""
        side = self.predictor.side
        plans: Any = {side: [[move] for move in moves]}
        ends = self.predictor.game.rollouts(self.present, 50, 256, seed=self.present.frame, **plans)
        worth = ends.hp + 0.1 * ends.energy
        lead = (worth[..., 0] - worth[..., 1]) * (1 if side == "p1" else -1)
        distance = abs(ends.centre_x[..., 0] - ends.centre_x[..., 1])
        return (lead - 0.01 * distance).mean(axis=1)

    def input(self) -> Any:
        return icebreaker.to_pyftg_key(self.predictor.key())

    def name(self) -> str:
        return "LookAhead"

    def is_blind(self) -> bool:
        return False

    def _ignore(self, *_: Any) -> None:
        pass

    get_non_delay_frame_data = get_screen_data = get_audio_data = _ignore
    round_end = game_end = close = _ignore
