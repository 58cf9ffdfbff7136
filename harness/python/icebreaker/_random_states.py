"""Games take turns in this Python, and each has its own state of the libraries' generators."""

import random
import sys
from typing import Any

import numpy as np


class RandomStates:
    """The caller's own states are put back by switch_to(None)."""

    def __init__(self) -> None:
        self._torch: Any = sys.modules.get("torch")
        self._owner: int | None = None
        self._kept: dict[int | None, tuple[Any, ...]] = {}

    def begin(self, player: int, seed: int) -> None:
        """Seeds them as for a bot in a file."""
        self._kept[self._owner] = self._present()
        self._owner = player
        random.seed(seed)
        np.random.seed(seed % 2**32)
        if self._torch:
            self._torch.default_generator.manual_seed(seed)

    def switch_to(self, player: int | None) -> None:
        if player == self._owner:
            return
        self._kept[self._owner] = self._present()
        self._owner = player
        own, of_numpy, of_torch = self._kept.pop(player)
        random.setstate(own)
        np.random.set_state(of_numpy)
        if self._torch:
            self._torch.set_rng_state(of_torch)

    def end(self, player: int) -> None:
        if player == self._owner:
            self.switch_to(None)
        self._kept.pop(player, None)

    def _present(self) -> tuple[Any, ...]:
        return random.getstate(), np.random.get_state(), self._torch and self._torch.get_rng_state()
