"""A job's notes and its status, on standard error."""

import sys
import time

_SECONDS_BETWEEN_LINES = 5


class Progress:
    """A terminal or a notebook rewrites the status in place. A log gets a line now and then."""

    def __init__(self, is_wanted: bool) -> None:
        self._is_wanted = is_wanted
        self._rewrites = sys.stderr.isatty() or "ipykernel" in sys.modules
        self._width = 0
        self._next_line = 0.0

    def show(self, status: str) -> None:
        if self._is_wanted and self._rewrites:
            print(f"\r{status:{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(status)
        elif self._is_wanted and time.monotonic() >= self._next_line:
            self._next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
            print(status, file=sys.stderr)

    def note(self, line: str) -> None:
        if self._is_wanted:
            self.clear()
            print(line, file=sys.stderr)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = 0
