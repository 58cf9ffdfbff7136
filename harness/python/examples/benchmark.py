"""Times the simulator and 256 environments on one core, and watches memory over 10,000 episodes.

Its rollouts are those of `icebreaker bench`: 32 of 60 frames from each of 256 states.
"""

import resource
import time
import timeit
from collections.abc import Callable

import gymnasium
import numpy as np

import icebreaker

COUNT = 256


def seconds_for(call: Callable[[], object], repeats: int) -> float:
    return min(timeit.repeat(call, number=repeats, repeat=7)) / repeats


game = icebreaker.Game()
state, starts = game.start(), list[icebreaker.State]()
while len(starts) < COUNT:
    state = game.rollout(game.start() if game.is_over(state) else state, 45, seed=len(starts))
    starts += [] if game.is_over(state) else [state]

bare = seconds_for(lambda: None, 200_000)
stepped = seconds_for(lambda: game.step(state.copy(), 9, 32), 200_000)
print(f"Copying a state and stepping it: {(stepped - bare) * 1e9:.0f} ns beyond a bare call.")

played = int((game.rollouts(starts, 60, 32).frame.T - [start.frame for start in starts]).sum())
speed = played / seconds_for(lambda: game.rollouts(starts, 60, 32), 20) / 1e6
print(f"Rollouts: {speed:.1f} million frames a second.")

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

for observation in ("display", "sound-raw", "sound-mel"):
    envs = icebreaker.FightingVectorEnv(COUNT, observation=observation, stepping="every-frame")
    envs.reset(seed=0)
    start = time.perf_counter()
    for row in actions:
        envs.step(row)
    speed = actions.size / (time.perf_counter() - start)
    print(f"{observation} of {envs.description['character']}: {speed:,.0f} frames a second.")
