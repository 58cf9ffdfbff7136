"""The other half of gym.h. Every rule of the game is behind it."""

import ctypes
import json
import os
import warnings
import weakref
from collections.abc import Callable, Mapping
from ctypes import POINTER, addressof, byref, c_char, c_char_p, c_int, c_uint64, c_void_p
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Path = str | os.PathLike[str]

REWARD, OVER, HP, OPPONENT_HP, FRAME, SIDE = FACTS = range(6)
RENDER_SHAPE = (320, 480, 3)


class _Outputs(ctypes.Structure):
    _fields_ = (("observations", c_void_p), ("masks", c_void_p), ("facts", c_void_p))


def _raise_message(message: Any, _function: Any, _arguments: Any) -> Any:
    if message is not None:
        raise ValueError(message.decode(errors="replace"))


def _load() -> ctypes.CDLL:
    package = files(__package__)
    library = ctypes.CDLL(str(package / "libicebreaker_gym.so"))
    signatures: dict[str, list[Any]] = {
        "use_resources": [c_char_p],
        "open": [c_char_p, POINTER(c_void_p)],
        "configure": [c_void_p, c_char_p],
        "describe": [c_void_p, POINTER(c_char_p)],
        "reset": [c_void_p, c_int, POINTER(c_uint64), POINTER(_Outputs)],
        "step": [c_void_p, c_void_p, POINTER(_Outputs)],
        "observe": [c_void_p, POINTER(_Outputs)],
        "render": [c_void_p, c_int, c_int, c_int, c_void_p],
        "save_replay": [c_void_p, c_int, c_char_p],
        "export": [c_char_p, c_void_p, c_char_p],
    }
    for name, arguments in signatures.items():
        function = getattr(library, f"icebreaker_gym_{name}")
        function.argtypes, function.restype, function.errcheck = arguments, c_char_p, _raise_message
    library.icebreaker_gym_close.argtypes = [c_void_p]
    library.icebreaker_gym_close.restype = None
    library.icebreaker_gym_use_resources(os.fsencode(str(package / "share")))
    return library


library = _load()


def as_json(settings: Mapping[str, Any]) -> bytes:
    return json.dumps(settings, default=os.fspath).encode()


def _address(array: Any) -> int:
    """As array.ctypes.data, in a third of the time."""
    return addressof(c_char.from_buffer(array))


class Rows(NamedTuple):
    """A row for each environment."""

    observations: NDArray[Any]
    masks: NDArray[np.int8]
    facts: NDArray[np.int32]


class Environments:
    """Owns a handle, and the arrays that the library writes to."""

    def __init__(self, count: int, settings: Mapping[str, Any]) -> None:
        self._open = c_void_p()
        library.icebreaker_gym_open(as_json({"count": count, **settings}), byref(self._open))
        self.close = weakref.finalize(self, library.icebreaker_gym_close, self._open)
        self.description = self.describe()
        self._warn()
        self._dtype = np.uint8 if len(self.description["shape"]) > 1 else np.float32
        self._shapes = (
            (count, *self.description["shape"]),
            (count, len(self.description["actions"])),
            (count, len(FACTS)),
        )
        self.renew_rows(np.zeros)
        self.actions = np.zeros(count, np.int64)
        self._actions = self.actions.ctypes.data

    def renew_rows(self, allocate: Callable[..., NDArray[Any]] = np.empty) -> None:
        """Leaves the old rows to whoever has them, which is faster than copying them."""
        observations = allocate(self._shapes[0], self._dtype)
        masks = allocate(self._shapes[1], np.int8)
        facts = allocate(self._shapes[2], np.int32)
        self.rows = Rows(observations, masks, facts)
        self._outputs = _Outputs(_address(observations), _address(masks), _address(facts))

    @property
    def _handle(self) -> c_void_p:
        if not self.close.alive:
            raise ValueError("The environment is closed. Make a new one.")
        return self._open

    def describe(self) -> dict[str, Any]:
        text = c_char_p()
        library.icebreaker_gym_describe(self._handle, byref(text))
        return dict(json.loads(text.value or b""))

    def configure(self, changes: Mapping[str, Any]) -> None:
        library.icebreaker_gym_configure(self._handle, as_json(changes))
        if "opponent" in changes:
            self._warn()

    def _warn(self) -> None:
        for warning in self.describe()["warnings"]:
            warnings.warn(warning, stacklevel=4)

    def reset(self, index: int, random: np.random.Generator) -> None:
        seed = c_uint64(int(random.integers(2**63)))
        library.icebreaker_gym_reset(self._handle, index, seed, self._outputs)

    def step(self) -> None:
        """Plays `actions`."""
        library.icebreaker_gym_step(self._handle, self._actions, self._outputs)

    def observe(self) -> None:
        library.icebreaker_gym_observe(self._handle, self._outputs)

    def render(self, index: int) -> NDArray[np.uint8]:
        picture = np.empty(RENDER_SHAPE, np.uint8)
        library.icebreaker_gym_render(self._handle, index, *RENDER_SHAPE[:2], picture.ctypes.data)
        return picture

    def save_replay(self, index: int, path: Path) -> None:
        library.icebreaker_gym_save_replay(self._handle, index, os.fsencode(path))
