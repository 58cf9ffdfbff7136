"""Prints a digest of many seeded games. .ci/windows compares those of two systems."""

import hashlib
import tempfile
from pathlib import Path

import numpy as np

import icebreaker

RULES = ("4.50", "7.1")


def show(name, *parts):
    print(name, hashlib.sha256(b"".join(parts)).hexdigest())


def some_allowed(mask, step):
    allowed = np.flatnonzero(mask)
    return allowed[step * 7 % len(allowed)]


def against(opponent, rules, replay):
    env = icebreaker.FightingEnv(character="FLOE", rules=rules, opponent=opponent, round_frames=900)
    info = env.reset(seed=3)[1]
    while "winner" not in info:
        info = env.step(some_allowed(info["action_mask"], info["frame"]))[4]
    env.save_replay(replay)
    return replay.read_bytes()


def observed(observation):
    envs = icebreaker.FightingVectorEnv(
        8,
        character="BERG",
        rules="7.1",
        opponent="ppo",
        observation=observation,
        threads=2,
        rebalance=True,
    )
    envs.reset(seed=5)
    for step in range(200):
        seen, rewards, *_ = envs.step((np.arange(8) + step) % 56)
        yield seen.tobytes() + rewards.tobytes()


with tempfile.TemporaryDirectory() as folder:
    for rules in RULES:
        for name in icebreaker.agent_names():
            show(f"{name} {rules}", against(name, rules, Path(folder, "game.dat")))
for rules in RULES:
    game = icebreaker.Game("FLOE", "SLEET", rules=rules)
    show(f"rollouts {rules}", game.rollouts(game.standing(120), 600, 256, seed=7).hp.tobytes())
for observation in ("data", "present", "present-2", "display", "display-1", "sound-raw"):
    show(observation, *observed(observation))
