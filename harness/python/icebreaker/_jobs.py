"""The commands that rate agents, as functions. Their keywords are named as the flags are."""

import os
import sys
from collections.abc import Iterator, KeysView, Mapping, Set, ValuesView
from typing import Any, TypeVar

import numpy as np

from icebreaker._notices import warn
from icebreaker._policy import PlayerMaker
from icebreaker._program import in_keywords, run_command
from icebreaker._pyftg_bot import PyftgBot
from icebreaker._results import Balance, Comparison, LeagueResult, Result

# Not whatever can be iterated, since a torch.nn.Sequential can.
_SEVERAL = (list, tuple, range, Set, KeysView, ValuesView, Iterator, np.ndarray)
AnyResult = TypeVar("AnyResult", bound=Result)


def ladder(*agents: Any, progress: bool = True, **options: Any) -> Result:
    """Rates agents in a round robin, as `icebreaker ladder` does.

    An agent is a name, a path, a Policy, a function of observation and mask, or a pyftg bot. Give
    them in a list or one by one. A dictionary among them names its objects.

    The options are the command's flags, such as `games`, `character`, `hp`, `rules`, `seed`,
    `jobs` and `out`. Ctrl-C stops it, and the same call with the same `out` resumes.
    """
    return _rate(Result, "ladder", agents, options, progress)


def match(*agents: Any, progress: bool = True, **options: Any) -> Result:
    """Plays two agents against each other. The arguments are as for ladder()."""
    return _rate(Result, "match", agents, options, progress)


def league(*agents: Any, progress: bool = True, **options: Any) -> LeagueResult:
    """Plays the competition's leagues. The arguments are as for ladder()."""
    return _rate(LeagueResult, "league", agents, options, progress)


def compare(*agents: Any, progress: bool = True, **options: Any) -> Comparison:
    """Tests whether the first of two agents beats the second, or does better `against` others.

    The arguments are as for ladder().
    """
    return _rate(Comparison, "compare", agents, options, progress)


def balance(*agent: Any, progress: bool = True, **options: Any) -> Balance:
    """Plays characters against each other, with one agent on both sides.

    The arguments are as for ladder().
    """
    return _rate(Balance, "balance", agent, options, progress)


def connect(agent: Any, *, progress: bool = True, **options: Any) -> dict[str, Any]:
    """Plays one agent in a server of DareFightingICE 7, as `icebreaker connect` does.

    Returns that command's JSON. Here `against` is the name of the server's player.
    """
    lineup = _Lineup(agent)
    words = ["connect", *lineup.groups[0], *_flags(options)]
    result = run_command(words, lineup.bots, progress)[0]
    for warning in result["warnings"]:
        warn(in_keywords(warning))
    return result


def _rate(
    kind: type[AnyResult], command: str, agents: Any, options: dict[str, Any], progress: bool
) -> AnyResult:
    if "agents" in options or "agent" in options:
        agents = [agents, options.pop("agents", ()), options.pop("agent", ())]
    against = options.get("against")
    lineup = _Lineup(agents, () if against is None else against)
    words = [command, *lineup.groups[0]]
    options["against"] = lineup.groups[1]
    options["blind"] = lineup.words_for(options.get("blind"))
    if command == "balance":
        for maker in lineup.bots.values():
            maker.require_copies("plays both sides")
    # What cannot be copied may keep state, so its games must not overlap.
    if options.get("jobs") is None and any(maker.is_shared for maker in lineup.bots.values()):
        options["jobs"] = 1
    result = kind(*run_command([*words, *_flags(options)], lineup.bots, progress))
    for fault in result.faults:
        warn(in_keywords(f"In {fault['games']} of its games, {fault['cause']}"))
    for warning in result.warnings:
        warn(in_keywords(warning))
    return result


class _Lineup:
    """Gives each live bot a name that no other entrant has."""

    def __init__(self, *groups: Any) -> None:
        self.bots: dict[str, PlayerMaker] = {}
        entrants = [list(_entrants(group)) for group in groups]
        self._paths = {_text(each) for group in entrants for _, each in group if _is_path(each)}
        self._chosen = {name for group in entrants for name, _ in group}
        self.groups = [[self._word(name, each) for name, each in group] for group in entrants]
        """As the program is told of them."""
        self._entered = [
            (each, word)
            for group, words in zip(entrants, self.groups, strict=True)
            for (_, each), word in zip(group, words, strict=True)
        ]

    def words_for(self, some: Any) -> list[str]:
        """Those are entrants or their names. True is all."""
        if some is None or isinstance(some, bool):
            return ["all"] * bool(some)
        words = []
        for _, wanted in _entrants(some):
            same = [word for each, word in self._entered if each is wanted]
            if not same and not _is_path(wanted):
                raise ValueError(f"{wanted!r} is not one of the entrants.")
            words += same or [_text(wanted)]
        return words

    def _word(self, name: str | None, agent: Any) -> str:
        if _is_path(agent):
            word = _text(agent)
            if name not in (None, word):
                raise ValueError(
                    f"Only objects can be named. Give {word!r} outside the dictionary."
                )
            return f"./{word}" if word.startswith("-") else word
        maker = agent.maker if type(agent) is PyftgBot else PlayerMaker(agent)
        if any(other.original is maker.original for other in self.bots.values()):
            maker.require_copies("is entered twice")
        if name in self.bots or name in self._paths:
            raise ValueError(f"Two entrants are named {name!r}. Choose another name.")
        first = unused = name or maker.name
        number = 1
        while not name and unused in {*self.bots, *self._paths, *self._chosen}:
            number += 1
            unused = f"{first} #{number}"
        self.bots[unused] = maker
        return f"live:{unused}"


def _is_path(agent: Any) -> bool:
    return isinstance(agent, str | os.PathLike)


def _text(value: Any) -> str:
    """There is no shell to expand a path's ~."""
    return os.path.expanduser(value) if _is_path(value) else str(value)


def _entrants(agents: Any) -> Iterator[tuple[str | None, Any]]:
    if isinstance(agents, Mapping):
        yield from ((str(name), agent) for name, agent in agents.items())
    elif isinstance(agents, _SEVERAL):
        for each in agents:
            yield from _entrants(each)
    else:
        yield None, agents


def _flags(options: Mapping[str, Any]) -> list[str]:
    flags = []
    for keyword, value in {"python": sys.executable, **options}.items():
        flag = "--" + keyword.replace("_", "-")
        values = list(value) if isinstance(value, _SEVERAL) else [value]
        if keyword == "openings" and isinstance(value, bool):
            values = ["always" if value else "never"]
        for each in values:
            if each is not None and each is not False:
                flags.append(f"{flag}={_text(each)}")
    return flags
