"""For tests only: as much of pyftg's interface as a bot in a ladder meets."""

from pyftg.aiinterface.ai_interface import AIInterface as AIInterface
from pyftg.models.key import Key as Key


class _Model:
    """The decoded messages already have the models' attributes."""

    @staticmethod
    def from_proto(message):
        return message


class AudioData:
    @classmethod
    def from_proto(cls, message):
        audio = cls()
        audio.raw_data_bytes, audio.fft_data = message.raw_data_as_bytes, message.fft_data
        audio.spectrogram_data_bytes = message.spectrogram_data_as_bytes
        return audio


FrameData = GameData = RoundResult = _Model
