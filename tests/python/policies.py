"""Policies that the tests share."""

import itertools
import zlib

import numpy as np

import icebreaker

OBSERVATIONS = ("data", "present", "present-2", "display")
STEPPINGS = ("frameskip", "every-frame", "long-guards", "moves")
SOUND_VIEWS = [
    ("sound-raw", "every-frame"),
    ("sound-stereo", "frameskip"),
    ("sound-mel", "frameskip"),
]
SILENT_VIEWS = list(itertools.product(OBSERVATIONS, STEPPINGS))
VIEWS = SILENT_VIEWS + SOUND_VIEWS
FLOE = {"character": "FLOE", "rules": "4.50"}
SHORT = {**FLOE, "rounds": 1, "round_frames": 300, "progress": False}


class Hasher(icebreaker.Policy):
    """Every bit that it has seen in the round decides its action, so no difference goes unseen."""

    def __init__(self, observation="data", stepping="frameskip", salt=0):
        self.OBSERVATION, self.STEPPING, self.salt = observation, stepping, salt

    def begin_round(self, seed):
        self.digest = self.salt

    def act(self, observation, mask):
        self.digest = zlib.crc32(observation.tobytes() + mask.tobytes(), self.digest)
        allowed = np.flatnonzero(mask)
        # Walking brings the fighters within reach of each other.
        forward = icebreaker.Action.DASH.gym_index
        if self.digest % 3 == 0 and mask[forward]:
            return forward
        return allowed[self.digest // 3 % len(allowed)]


def pair_for(view):
    """The opponent has another view, and each view is some opponent's."""
    views = SOUND_VIEWS if view in SOUND_VIEWS else SILENT_VIEWS
    return Hasher(*view, salt=1), Hasher(*views[(views.index(view) + 7) % len(views)], salt=2)


def play_in_environment(policy, opponent, path, **game):
    env = icebreaker.FightingEnv(
        observation=policy.OBSERVATION,
        stepping=policy.STEPPING,
        opponent=opponent,
        openings="never",
        **game,
    )
    observation, info = env.reset(seed=0)
    policy.begin_round(0)
    while "winner" not in info:
        action = policy.act(observation, info["action_mask"].astype(bool))
        observation, _, _, _, info = env.step(action)
    env.save_replay(path)
    return path
