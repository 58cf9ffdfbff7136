"""For tests only: as much of pyftg's interface as a bot in a ladder meets."""

from dataclasses import dataclass


class AIInterface:
    pass


@dataclass
class Key:
    A: bool = False
    B: bool = False
    C: bool = False
    U: bool = False
    R: bool = False
    D: bool = False
    L: bool = False


class _Model:
    """The decoded messages already have the models' attributes."""

    @staticmethod
    def from_proto(message):
        return message


AudioData = FrameData = GameData = RoundResult = _Model
