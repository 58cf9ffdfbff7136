from pyftg.models.key import Key


class CommandCenter:
    """It knows only buttons, as in "A B"."""

    def __init__(self):
        self.skill_key = []

    def set_frame_data(self, frame_data, player_number):
        pass

    def command_call(self, command):
        if not self.skill_key:
            self.action_to_command(command)

    def action_to_command(self, command):
        for button in command.split():
            self.skill_key.append(Key())
            setattr(self.skill_key[-1], button, True)

    def get_skill_flag(self):
        return bool(self.skill_key)

    def get_skill_key(self):
        return self.skill_key.pop(0) if self.skill_key else Key()
