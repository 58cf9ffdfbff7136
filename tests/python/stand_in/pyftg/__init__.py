"""For tests only: as much of pyftg's interface as a bot in a ladder meets."""

from pyftg.aiinterface.ai_interface import AIInterface as AIInterface
from pyftg.models.key import Key as Key


class _Model:
    """The decoded messages already have the models' attributes."""

    @staticmethod
    def from_proto(message):
        return message


AudioData = FrameData = GameData = RoundResult = _Model
