"""Times 256 vectorised environments on one core, then watches memory over 10,000 episodes."""

import resource
import time

import gymnasium
import numpy as np

import icebreaker_gym  # noqa: F401

COUNT = 256

for stepping in ("NoFrameskip", "Frameskip"):
    envs = gymnasium.make_vec(f"FightingiceData{stepping}-v0", COUNT, opponent="random")
    frame = envs.reset(seed=0)[1]["frame"]
    actions = np.random.default_rng(0).integers(56, size=(997, COUNT))
    frames = episodes = steps = 0
    peaks: dict[int, int] = {}
    start = time.perf_counter()
    while episodes < 10_000:
        _, _, over, _, info = envs.step(actions[steps % len(actions)])
        frames += int(np.maximum(info["frame"] - frame, 0).sum())
        frame = info["frame"]
        episodes += int(over.sum())
        steps += 1
        if episodes // 1000 not in peaks:
            peaks[episodes // 1000] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    speed = frames / (time.perf_counter() - start) / 1e6
    print(f"{stepping}: {speed:.2f} million frames a second.", end=" ")
    print(f"Peak memory {peaks[1]} MB after 1,000 episodes, {peaks[10]} MB after 10,000.")
