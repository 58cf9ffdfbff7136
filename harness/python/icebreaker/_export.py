"""From a network trained in Python to a .net file that Icebreaker plays."""

import os
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from icebreaker import _core
from icebreaker._env import mask_givers
from icebreaker._scaling import Layer, Scaling
from icebreaker._settings import Path, as_json
from icebreaker._wrappers import Wrapping, require_no_normaliser_elsewhere, wrapping_of

_ACTIVATIONS = {"ReLU": "relu", "Tanh": "tanh"}


def export_mlp(
    path: Path,
    modules: Iterable[Any],
    env: Any,
    made_by: str = "Python",
    masked: bool | None = None,
    *,
    ignore: Collection[type] = (),
) -> None:
    """Writes a plain MLP that scores the 56 actions from `env`'s observation.

    Each module is a torch.nn Linear, ReLU or Tanh, as in a Sequential. Without PyTorch, give
    (weights, biases) with a row of weights for each output, and "relu" or "tanh".

    `env` is the environment that it was trained on, with all its wrappers. Those that normalise,
    scale or clip observations become part of the network. Any other that changes observations or
    actions is refused, unless its class is in `ignore`.

    `masked` says whether the policy chose only among the actions of the mask, and so must be played
    with it. By default that is so if `env`'s `action_masks()` has been called, or if its latest
    actions were all allowed.
    """
    wrapping = wrapping_of(env, ignore)
    layers = _scaled(_layers_of(modules), wrapping.scalings)
    require_no_normaliser_elsewhere(env, layers[0].weights.shape[1], ignore)
    description = {
        **wrapping.description,
        "made_by": made_by,
        "layers": [[*weights.shape[::-1], activation] for weights, _, activation in layers],
        "masked": _was_masked(wrapping) if masked is None else bool(masked),
    }
    numbers = np.concatenate([part.ravel() for layer in layers for part in layer[:2]])
    _core.export_policy(as_json(description), numbers.astype(np.float32), os.fspath(path))


def _layers_of(modules: Iterable[Any]) -> list[Layer]:
    layers: list[Layer] = []
    for module in modules:
        kind = type(module).__name__
        may_activate = layers and layers[-1].activation == "none"
        if kind == "Linear" or isinstance(module, tuple):
            layers.append(_linear(module))
        elif (kind in _ACTIVATIONS or isinstance(module, str)) and may_activate:
            layers[-1] = layers[-1]._replace(activation=_ACTIVATIONS.get(kind, module))
        else:
            raise ValueError(
                f"Cannot export this {kind}. Give Linear layers, "
                "each with at most one ReLU or Tanh after it."
            )
    if not layers:
        raise ValueError("There is no Linear layer to export.")
    return layers


def _linear(module: Any) -> Layer:
    if not isinstance(module, tuple):
        module = [
            None if part is None else part.detach().cpu().numpy()
            for part in (module.weight, module.bias)
        ]
    weights = np.asarray(module[0], np.float64)
    biases = np.asarray(np.zeros(len(weights)) if module[1] is None else module[1], np.float64)
    if weights.ndim != 2 or biases.shape != weights.shape[:1]:
        raise ValueError(f"Weights of shape {weights.shape} do not fit biases of {biases.shape}.")
    return Layer(weights, biases)


def _scaled(layers: list[Layer], scalings: tuple[Scaling, ...]) -> list[Layer]:
    inputs = layers[0].weights.shape[1]
    bounds = [np.array([[-1.0], [1.0]]).repeat(inputs, axis=1)]  # Of every observation.
    for scaling in scalings:
        if scaling.scale.shape != (inputs,):
            raise ValueError(
                f"The network takes {inputs} values, and the wrappers give {scaling.scale.shape}. "
                "Give the environment that it was trained on, with one player's observations."
            )
        bounds.append(np.sort(scaling(bounds[-1]), axis=0))
    for scaling, (low, high) in zip(scalings[::-1], bounds[-2::-1], strict=True):
        layers = scaling.put_before(layers, low, high)
    return layers


def _was_masked(wrapping: Wrapping) -> bool | None:
    """None leaves it as usual for the stepping."""
    if len(wrapping.keeps_to_mask) == 1:
        return True in wrapping.keeps_to_mask
    if wrapping.keeps_to_mask:
        doubt = "Some of this environment's players kept to the action mask, and some did not"
    elif mask_givers and wrapping.description["stepping"] != "moves":
        doubt = "This environment has hardly been played, and another has given action masks"
    else:
        return None
    raise ValueError(f"{doubt}. Give masked=True if the policy needs the mask, or masked=False.")
