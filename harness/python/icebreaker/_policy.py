"""The one interface of a policy with state, and a new player of it for each game."""

import copy
import gc
import inspect
from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from icebreaker import _core
from icebreaker._actions import gym_index
from icebreaker._host.kinds import kind_of
from icebreaker._host.policies import arrays_of, is_policy, view_of
from icebreaker._host.pyftg_host import PyftgHost

Function = Callable[[NDArray[Any], NDArray[np.bool_]], Any]


class Policy:
    """It enters ladders, is an opponent in environments, and becomes a pyftg bot.

    Any object with these two methods will do. Each game is played by a deep copy of it, so what it
    keeps in its attributes belongs to that game alone.
    """

    OBSERVATION = "data"
    STEPPING = "frameskip"
    """Those of the environment that it was trained in."""

    def begin_round(self, seed: int) -> None:
        """Forgets the last round. Draw any random numbers from this seed."""

    def act(self, observation: NDArray[Any], mask: NDArray[np.bool_]) -> Any:
        """Returns an environment's number, an action's name or an Action."""
        raise NotImplementedError(f"{type(self).__name__} needs a method act(observation, mask).")


class FunctionPolicy(Policy):
    """Pickles name this class."""

    def __init__(self, function: Function, observation: str, stepping: str) -> None:
        self.function, self.OBSERVATION, self.STEPPING = function, observation, stepping
        self.name = name_of(function)

    def __deepcopy__(self, memo: Any) -> "FunctionPolicy":
        return self  # There is no telling where a function keeps its state.

    def act(self, observation: NDArray[Any], mask: NDArray[np.bool_]) -> Any:
        return self.function(observation, mask)


def as_policy(
    function: Function, observation: str | None = None, stepping: str | None = None
) -> Policy:
    """A policy with no state, from a function of observation and mask.

    By default it has the OBSERVATION and STEPPING of its module, or else "data" and "frameskip".
    """
    if is_policy(whole_policy(function)) or not callable(function):
        raise TypeError(
            f"{name_of(function)} is no function. A policy has its own OBSERVATION and STEPPING."
        )
    own = view_of(function, getattr(function, "__globals__", {}))
    return FunctionPolicy(function, observation or own[0], stepping or own[1])


def name_of(bot: Any) -> str:
    name = getattr(bot, "name", None)
    if inspect.ismethod(name) and kind_of(bot) is PyftgHost:
        name = name()
    if not (isinstance(name, str) and name):
        name = getattr(bot, "__name__", type(bot).__name__)
    return str(name).strip("<>")


class PlayerMaker:
    """Makes players of a policy, a function or a pyftg bot, as that was when this was made."""

    def __init__(self, bot: Any) -> None:
        bot = whole_policy(bot)
        self.name = name_of(bot)
        self.is_pyftg = kind_of(bot) is PyftgHost
        if not self.is_pyftg:
            bot = _policy_from(bot)
            self.view: tuple[str, str] = view_of(bot, {})
            _core.check_view(*map(str, self.view))
        self.copy_error = None
        try:
            self.original = _separate_copy(bot)
        except Exception as error:  # It may hold anything, such as a lock or a connection.
            self.original, self.copy_error = bot, str(error)
        self.is_shared = self.original is bot and not inspect.isclass(bot)

    def make(self) -> Any:
        """A pyftg bot's class stays a class, which its host calls."""
        return self.original if self.is_shared else copy.deepcopy(self.original)

    def require_copies(self, why: str) -> None:
        if self.copy_error:
            raise ValueError(
                f"{self.name} {why}, and cannot be copied: {self.copy_error}. Change that "
                "part, or give it a __deepcopy__ method."
            )


def _separate_copy(bot: Any) -> Any:
    """deepcopy leaves functions as they are, so a lambda over self would read the original."""
    copies: dict[int, Any] = {}
    copied = copy.deepcopy(bot, copies)
    for part in gc.get_referents(*copies.values()):
        cells = part.__closure__ if isinstance(part, FunctionType) else None
        if any(id(each) in copies for each in _contents(cells or ())):
            raise TypeError(f"its {part.__qualname__} would go on using the original object")
    return copied


def _contents(cells: tuple[CellType, ...]) -> list[Any]:
    return gc.get_referents(*cells)  # An empty cell has none.


def whole_policy(bot: Any) -> Any:
    """Its bound act alone would lose its view and begin_round."""
    owner: Any = getattr(bot, "__self__", None)
    return owner if is_policy(owner) and bot == owner.act else bot


def _policy_from(bot: Any) -> Any:
    if is_policy(bot):
        return bot() if inspect.isclass(bot) else bot
    if callable(bot) and not inspect.isclass(bot):
        return as_policy(bot)
    lacks = " It has act, and lacks begin_round." if hasattr(bot, "act") else ""
    if hasattr(bot, "predict"):
        lacks = " For a model, give lambda observation, mask: model.predict(observation)[0]."
    raise ValueError(
        f"{bot!r} cannot play.{lacks} Give a name or a path, a Policy, a function of observation "
        "and mask, or a pyftg bot."
    )


def choice_of(act: Function, observation_name: str, observation: bytes, mask: bytes) -> int:
    answer = act(*arrays_of(observation_name, observation, mask))
    action = gym_index(answer)
    if not 0 <= action < len(mask):
        raise ValueError(f"The policy chose {answer!r}. Give from 0 to {len(mask) - 1}.")
    return action
