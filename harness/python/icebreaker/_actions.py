"""Environments number the actions by name, and all else as Motion.csv does."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icebreaker import _core
from icebreaker._core import Action

ATTACKS = tuple(_core.attack_actions())
"""The 31 actions that a button gives."""

_TO_GYM = np.array([action.gym_index for action in Action])
_FROM_GYM = np.argsort(_TO_GYM)


def to_gym(actions: ArrayLike | Sequence[Action]) -> NDArray[np.int64]:
    """Converts Action's numbers, as in a replay, to those of environments, masks and networks."""
    return _looked_up(_TO_GYM, action_numbers(actions))


def from_gym(indices: ArrayLike) -> NDArray[np.int64]:
    """Converts the action numbers of environments, masks and networks to those of Action."""
    return _looked_up(_FROM_GYM, indices)


def action_numbers(actions: Any) -> NDArray[Any]:
    """Of an array that may hold Actions."""
    array = np.asarray(actions)
    if array.dtype != object:
        return array
    numbers = [int(each) if isinstance(each, Action) else each for each in array.flat]
    return np.reshape(numbers, array.shape)


def _looked_up(table: NDArray[Any], numbers: ArrayLike) -> NDArray[np.int64]:
    return np.asarray(table[whole_numbers(numbers, "Actions", 0, len(Action) - 1)])


def whole_numbers(values: ArrayLike, what: str, low: int, high: int) -> NDArray[Any]:
    array = np.asarray(values)
    if not array.size:
        return array.astype(np.int64)
    if array.dtype.kind not in "iu" or array.min() < low or array.max() > high:
        raise ValueError(f"{what} are whole numbers from {low} to {high}.")
    return array


def action_named(name: str) -> Action:
    if name.upper() not in Action.__members__:
        known = list(Action.__members__)
        raise ValueError(f"There is no action {name!r}. {_core.suggest(name, known)}")
    return Action[name.upper()]


def gym_index(action: Any) -> int:
    """Of an Action, an action's name, or what is one already."""
    if isinstance(action, str):
        action = action_named(action)
    if isinstance(action, Action):
        return action.gym_index
    if not hasattr(action, "__index__"):
        raise TypeError(f"{action!r} is no action. Give an Action, its name, or a whole number.")
    return operator.index(action)
