"""A pyftg bot, which prints what it is shown."""

from pyftg import AIInterface, Key


class Kicker(AIInterface):
    def __init__(self, trouble="pass"):
        self.trouble = trouble

    def name(self):
        return "Kicker"

    def is_blind(self):
        return False

    def initialize(self, game_data, player_number):
        print("initialize", *game_data.character_names, *game_data.ai_names, player_number)
        self.side, self.count = 0 if player_number else 1, 0

    def get_non_delay_frame_data(self, frame_data):
        self.undelayed = frame_data.current_frame_number

    def get_information(self, frame_data, is_control):
        self.frame = frame_data

    def get_screen_data(self, screen_data):
        pass

    def get_audio_data(self, audio_data):
        pass

    def processing(self):
        self.count += 1
        if self.count == 100:
            print("frames", self.frame.current_frame_number, self.undelayed)
            exec(self.trouble)

    def input(self):
        right = bool(self.frame.front[self.side])
        walks = self.count % 60 < 40
        return Key(R=walks and right, L=walks and not right, B=self.count % 60 == 45)

    def round_end(self, round_result):
        print("round_end", round_result.current_round, *round_result.remaining_hps)

    def game_end(self):
        print("game_end")

    def close(self):
        print("close")
