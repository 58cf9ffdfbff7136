"""A function bot."""

import numpy as np

OBSERVATION, STEPPING = "present", "moves"


def act(observation, mask):
    return np.random.choice(np.flatnonzero(mask))
