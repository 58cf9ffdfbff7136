"""Checks the environments' keywords, so that a wrong one gives one clear error."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from icebreaker import _core

SETTINGS = ("observation", "stepping", "characters", "art", "sounds")
GAME_OPTIONS = (
    "character",
    "opponent_character",
    "rebalance",
    "hp",
    "time_mode",
    "round_frames",
    "rules",
    "delay",
    "latency",
    "openings",
)
OPTIONS = ("opponent", "side", *GAME_OPTIONS)

_NO_JAVA = "There is no server to start, so leave it out."
_OF_GYM_FIGHTINGICE = {
    "java_env_path": "No Java is needed. For the game's characters or jars, set FIGHTINGICE_HOME.",
    "port": _NO_JAVA,
    "auto_start_up": _NO_JAVA,
    "freq_restart_java": _NO_JAVA,
    "p2": "Give opponent=, such as 'sample-mcts', 'jar:MctsAi' or a function.",
    "p2_server": "For two players, use icebreaker.parallel_env().",
    "frameskip": "Give stepping='frameskip' or stepping='every-frame'.",
    "display": "Give observation='display', or render_mode='rgb_array'.",
    "use_sim": "Give observation='present'.",
}


def require_known(given: Iterable[str], known: Collection[str]) -> None:
    for keyword in given:
        if keyword in known:
            continue
        if keyword in _OF_GYM_FIGHTINGICE:
            raise ValueError(f"{keyword} is Gym-FightingICE's. {_OF_GYM_FIGHTINGICE[keyword]}")
        if keyword in SETTINGS:
            raise ValueError(f"{keyword} is fixed when the environment is made. Give it there.")
        if keyword in ("threads", "autoreset_mode"):
            raise ValueError(f"{keyword} is for making vector environments. Leave it out here.")
        if keyword == "state":
            raise ValueError("A state is for one episode. Give reset(options={'state': state}).")
        if keyword in OPTIONS:
            raise ValueError(
                f"Python plays both sides here, so there is no {keyword}. Leave it out."
            )
        raise ValueError(f"There is no option {keyword!r}. {_core.suggest(keyword, list(known))}")


def in_lower_case(keywords: Mapping[str, Any]) -> dict[str, Any]:
    return {str(keyword).lower(): value for keyword, value in keywords.items()}


def without_state(options: Mapping[str, Any] | None) -> tuple[dict[str, Any], Any]:
    """The options that stay in force, and the state to begin from."""
    changes = in_lower_case(options or {})
    return changes, changes.pop("state", None)
