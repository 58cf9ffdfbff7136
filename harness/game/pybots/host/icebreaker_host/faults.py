"""From what a bot raised to the words that follow its name in a report."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from . import loaded_files
from .channel import Channel

_LIBRARIES = ("-packages", "icebreaker_host", "/icebreaker/_", "/lib/python3")


class Unplayable(Exception):
    """Its message is the whole cause."""


class Fault(Exception):
    """The bot cannot go on. Its message is the cause, and what the bot raised is its __cause__."""


@contextmanager
def blaming(during: str) -> Iterator[None]:
    try:
        yield
    except Fault:
        raise
    except BaseException as error:
        raise Fault(_cause(error, during)) from error


def print_traceback(fault: Fault) -> None:
    error = fault.__cause__
    if error and not isinstance(error, Unplayable):
        traceback.print_exception(type(error), error, error.__traceback__)


@contextmanager
def reporting(channel: Channel) -> Iterator[None]:
    """For a bot that has this process to itself."""
    try:
        yield
    except Fault as fault:
        print_traceback(fault)
        error = fault.__cause__
        if isinstance(error, ModuleNotFoundError) and error.name:
            loaded_files.note_missing_module(error.name)
        channel.report(str(fault))
        os._exit(1)  # It may have left threads running.


def _cause(error: BaseException, during: str) -> str:
    if isinstance(error, Unplayable):
        return str(error)
    if isinstance(error, ModuleNotFoundError) and "." not in (error.name or "."):
        return (
            f"lacks the module {error.name}. Install it for {sys.executable}, "
            "or name another Python with --python, and then start a new run"
        )
    if isinstance(error, SystemExit):
        return f"called exit({'' if error.code is None else repr(error.code)}) in {during}"
    text = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    return f"raised {text}{_place(error)}, in {during}"


def _place(error: BaseException) -> str:
    """The innermost line of the bot's own code, which is likelier at fault than a library's."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        is_library = any(part in frame.filename for part in _LIBRARIES)
        if os.path.isabs(frame.filename) and not is_library:
            name = os.path.relpath(frame.filename, os.path.dirname(sys.argv[0]))
            return f" at {name}:{frame.lineno}"
    return ""
