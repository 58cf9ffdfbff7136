"""Tells an answer that only takes CommandCenter's next key from one that needed thought."""

from __future__ import annotations

import functools
import sys
import threading
from collections.abc import Callable
from typing import Any

_seen = threading.local()


def begin_answer() -> None:
    _watch(getattr(sys.modules.get("pyftg.aiinterface.command_center"), "CommandCenter", None))
    _seen.took_key = _seen.gave_command = False


def was_queued() -> bool:
    return bool(_seen.took_key and not _seen.gave_command)


@functools.cache
def _watch(center: Any) -> None:
    if center is not None:
        center.get_skill_key = _noting("took_key", center.get_skill_key, needs_keys=True)
        center.action_to_command = _noting("gave_command", center.action_to_command)


def _noting(event: str, method: Callable[..., Any], needs_keys: bool = False) -> Callable[..., Any]:
    @functools.wraps(method)
    def noted(center: Any, *arguments: Any, **keywords: Any) -> Any:
        if not needs_keys or center.get_skill_flag():
            setattr(_seen, event, True)
        return method(center, *arguments, **keywords)

    return noted
