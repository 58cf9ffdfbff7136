"""From a network trained in Python to a .net file that Icebreaker plays."""

import os
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from icebreaker import _core
from icebreaker._env import mask_givers
from icebreaker._settings import Path, as_json

_ACTIVATIONS = {"ReLU": "relu", "Tanh": "tanh"}


def export_mlp(
    path: Path,
    modules: Iterable[Any],
    env: Any,
    made_by: str = "Python",
    masked: bool | None = None,
) -> None:
    """Writes a plain MLP that scores the 56 actions from `env`'s observation.

    Each module is a torch.nn Linear, ReLU or Tanh, as in a Sequential. Without PyTorch, give
    (weights, biases) with a row of weights for each output, and "relu" or "tanh".

    `masked` says whether the policy chose only among the actions of the mask, and so must be played
    with it. By default that is so if `action_masks()` has been called on an environment that still
    exists. Give it if the mask came from `info`, or from other processes.
    """
    layers: list[list[Any]] = []
    values: list[NDArray[np.float32]] = []
    for module in modules:
        kind = type(module).__name__
        if kind == "Linear" or isinstance(module, tuple):
            weights, biases = _arrays(module)
            layers.append([weights.shape[1], weights.shape[0], "none"])
            values += [weights.ravel(), biases]
        elif (
            (kind in _ACTIVATIONS or isinstance(module, str)) and layers and layers[-1][2] == "none"
        ):
            layers[-1][2] = _ACTIVATIONS.get(kind, module)
        else:
            raise ValueError(
                f"Cannot export this {kind}. Give Linear layers, "
                "each with at most one ReLU or Tanh after it."
            )
    if not layers:
        raise ValueError("There is no Linear layer to export.")
    about = env.unwrapped.description
    description = {
        "observation": about["observation"],
        "stepping": about["stepping"],
        "made_by": made_by,
        "layers": layers,
        "masked": _was_masked(env) if masked is None else bool(masked),
    }
    _core.export_policy(as_json(description), np.concatenate(values), os.fspath(path))


def _was_masked(env: Any) -> bool | None:
    if mask_givers and env.unwrapped not in mask_givers:
        warnings.warn(
            "Another environment has given action masks, so the policy is exported with them. "
            "Give masked=False if it was trained without.",
            stacklevel=3,
        )
    return True if mask_givers else None


def _arrays(module: Any) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    if not isinstance(module, tuple):
        module = [
            None if part is None else part.detach().cpu().numpy()
            for part in (module.weight, module.bias)
        ]
    weights = np.asarray(module[0], np.float32)
    biases = np.asarray(np.zeros(len(weights)) if module[1] is None else module[1], np.float32)
    if weights.ndim != 2 or biases.shape != weights.shape[:1]:
        raise ValueError(f"Weights of shape {weights.shape} do not fit biases of {biases.shape}.")
    return weights, biases
