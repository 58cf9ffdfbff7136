"""A py4j bot, as FightingICE 4.50 takes them."""


class Puncher:
    def __init__(self, gateway, move="A", trouble="pass"):
        self.jvm, self.move, self.trouble = gateway.jvm, move, trouble

    def initialize(self, game_data, player):
        self.player, self.commands = player, self.jvm.aiinterface.CommandCenter()
        print("initialize", game_data.getCharacterName(player))
        return 0

    def getInformation(self, frame, is_control):
        self.frame = frame

    def getScreenData(self, screen):
        pass

    def processing(self):
        if self.frame.getEmptyFlag():
            return
        exec(self.trouble)
        self.commands.setFrameData(self.frame, self.player)
        self.commands.commandCall("DASH" if self.frame.getDistanceX() > 30 else f"5 {self.move}")

    def input(self):
        return self.commands.getSkillKey()

    def roundEnd(self, p1_hp, p2_hp, frames):
        print("roundEnd", p1_hp, p2_hp, frames)

    def close(self):
        print("close")

    class Java:
        implements = ("aiinterface.AIInterface",)
