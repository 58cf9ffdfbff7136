"""Native calls let other threads run, so an environment admits one call at a time."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

Result = TypeVar("Result")


class CallLock:
    """Other threads wait their turn. An opponent's function or a signal's handler cannot wait for
    the step that called it, so it may only read, and only if no other thread is playing."""

    def __init__(self, threads: int) -> None:
        self._lock = threading.RLock()
        self._is_threaded = threads > 1
        self._in_a_step: set[int] = set()

    @property
    def to_change(self) -> AbstractContextManager[Any]:
        if threading.get_ident() in self._in_a_step:
            raise RuntimeError(
                "An environment cannot be stepped, reset or copied from inside its own step. "
                "To look ahead, step its true_state with its game."
            )
        return self._lock

    @property
    def to_read(self) -> AbstractContextManager[Any]:
        if self._is_threaded and threading.get_ident() in self._in_a_step:
            raise RuntimeError(
                "An environment cannot be read from inside its own step while other threads are "
                "playing it. Give threads=1."
            )
        return self._lock

    def as_part_of_a_step(self, call: Callable[..., Result], *arguments: Any) -> Result:
        thread = threading.get_ident()
        if thread in self._in_a_step:
            return call(*arguments)
        try:
            self._in_a_step.add(thread)
            return call(*arguments)
        finally:
            self._in_a_step.discard(thread)
