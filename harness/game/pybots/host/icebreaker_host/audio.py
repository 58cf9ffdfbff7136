"""The FFT and the spectrogram take longer than most bots think, and few bots read them.

So the referee sends only the raw sound, and the rest is made when a bot first touches it.
"""

from __future__ import annotations

import functools
from typing import Any, Callable

_LONGEST_MESSAGE = 1 << 15


def message_by_library(library: str, raw: bytes) -> bytes:
    """A message with the whole of audio_data. audio_library.cpp makes it."""
    import ctypes

    message = ctypes.create_string_buffer(_LONGEST_MESSAGE)
    size = _load(library).icebreaker_audio_message(raw, len(raw), message, len(message))
    return message.raw[:size]


@functools.lru_cache
def _load(library: str) -> Any:
    import ctypes

    return ctypes.CDLL(library)


def lazy_audio(model: Any, raw: bytes, make_whole: Callable[[], Any]) -> Any:
    """An object of that class, which has only its raw data until anything else is asked of it."""
    audio = object.__new__(_lazy_class(model))
    object.__getattribute__(audio, "__dict__").update(raw_data_bytes=raw, _make_whole=make_whole)
    return audio


@functools.lru_cache
def _lazy_class(model: Any) -> Any:
    def look_up(audio: Any, name: str) -> Any:
        own = object.__getattribute__(audio, "__dict__")
        make_whole = own.get("_make_whole")
        if make_whole and name != "raw_data_bytes":
            own.update({**vars(make_whole()), **own})
            audio.__class__ = model
            own.pop("_make_whole", None)
        return object.__getattribute__(audio, name)

    return type(model.__name__, (model,), {"__getattribute__": look_up})
