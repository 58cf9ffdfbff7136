"""What wrappers do to each value of an observation, as layers at the front of a network."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Values = NDArray[np.float64]

_FAR = 1e6  # No observation comes near it, even when it is normalised.


class Layer(NamedTuple):
    weights: Values
    biases: Values
    activation: str = "none"


@dataclass(frozen=True)
class Scaling:
    """x becomes (clip(x, low, high) - centre) * scale + offset."""

    centre: Values
    scale: Values
    offset: Values
    low: Values
    high: Values

    def __call__(self, values: Values) -> Values:
        return (np.clip(values, self.low, self.high) - self.centre) * self.scale + self.offset

    def same_as(self, other: "Scaling") -> bool:
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def put_before(self, layers: list[Layer], low: Values, high: Values) -> list[Layer]:
        """The layers of a network that scales its own inputs, which lie between those bounds."""
        identity, clips = np.eye(len(low)), (self.low > low).any() or (self.high < high).any()
        if clips:
            # Two ReLUs give high - clip(x, low, high).
            low, high = (np.clip(bound, self.low, self.high) for bound in (low, high))
            front = [Layer(identity, -low, "relu"), Layer(-identity, high - low, "relu")]
            scale, offset = -self.scale, self(high)
        else:
            # A value that hardly varies is scaled by thousands. Taking its centre off in the same
            # sum would lose those digits, so that has a layer of its own.
            front = [Layer(identity, -self.centre)] if self.centre.any() else []
            scale, offset = self.scale, self.offset
        weights, biases, activation = layers[0]
        return [*front, Layer(weights * scale, biases + weights @ offset, activation), *layers[1:]]


def normalising(statistics: Any, epsilon: float, clip: float = np.inf) -> Scaling:
    """From the RunningMeanStd of Gymnasium or of Stable-Baselines3."""
    mean = np.asarray(statistics.mean, np.float64)
    deviation = np.sqrt(np.asarray(statistics.var, np.float64) + epsilon)
    reach = clip * deviation
    return Scaling(mean, 1 / deviation, np.zeros_like(mean), mean - reach, mean + reach)


def scaling_like(function: Callable[[Any], Any], space: spaces.Box) -> Scaling | None:
    """If the function only scales, shifts and clips each value, as far as samples of it show."""

    def at(values: Any) -> Values:
        given = np.broadcast_to(values, space.shape).astype(space.dtype)
        return np.array(function(given), np.float64)

    zeros = np.zeros(space.shape)
    try:
        offset = at(0)
        if offset.shape != zeros.shape:
            return None
        scale, ends = _slope(at, offset), (at(-_FAR), at(_FAR))
    except (TypeError, ValueError):
        return None
    # Where the line meets each end. An end that is still on the line is no bound.
    with np.errstate(all="ignore"):
        low, high = ((end - offset) / scale for end in ends)
    low, high = np.where(low > -_FAR / 2, low, -np.inf), np.where(high < _FAR / 2, high, np.inf)
    scaling = Scaling(zeros, scale, offset, low, high)
    samples = np.random.default_rng(0).normal(size=(60, *space.shape))
    samples *= np.geomspace(0.01, 100, len(samples))[:, None]
    samples = np.clip(samples, space.low, space.high)
    fits = all(np.allclose(at(each), scaling(each), rtol=1e-4, atol=1e-4) for each in samples)
    return scaling if fits else None


def _slope(at: Callable[[float], Values], offset: Values) -> Values:
    """Over the longest step that no clip shortens, since a short one loses digits."""
    slope = np.zeros_like(offset)
    for step in (2.0**-8, -(2.0**-8), 2.0**-4, 1.0):
        tried = (at(step) - offset) / step
        slope = np.where((slope == 0) | np.isclose(tried, slope, rtol=1e-3), tried, slope)
    return slope
