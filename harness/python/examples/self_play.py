"""Two linear policies learn from each other by REINFORCE: python self_play.py [LESSONS].

icebreaker ladder ppo:weights=p1.net ppo:weights=p2.net random
"""

import sys

import numpy as np

import icebreaker

COUNT, STEPS, DISCOUNT, RATE = 128, 64, 0.9, 0.02

envs = icebreaker.TwoPlayerVectorEnv(COUNT, observation="present", stepping="moves")
random = np.random.default_rng(0)
observations, info = envs.reset(seed=0)
weights = np.zeros((2, 56, observations.shape[-1]), np.float32)  # P1's and P2's.
squares = np.zeros_like(weights)

for lesson in range(int(sys.argv[1]) if len(sys.argv) > 1 else 60):
    gradient, trace = np.zeros_like(weights), []
    for _ in range(STEPS):
        seen = observations.swapaxes(0, 1).copy()
        scores = np.where(
            info["action_mask"].swapaxes(0, 1), seen @ weights.swapaxes(1, 2), -np.inf
        )
        chances = np.exp(scores - scores.max(-1, keepdims=True))
        chances /= chances.sum(-1, keepdims=True)
        actions = (scores + random.gumbel(size=scores.shape)).argmax(-1)
        observations, rewards, over, _truncated, info = envs.step(actions.T)
        # A player with no choice has one action in its mask, so its slope is 0.
        trace.append((seen, np.eye(56, dtype=np.float32)[actions] - chances, rewards.T, over))

    returns = np.zeros((2, COUNT))
    for seen, slope, rewards, over in reversed(trace):
        returns = rewards + DISCOUNT * returns * ~over
        advantage = (returns - returns.mean(1, keepdims=True)).astype(np.float32)
        gradient += (slope * advantage[..., None]).swapaxes(1, 2) @ seen
    squares += (gradient**2 - squares) / min(lesson + 1, 20)
    weights += RATE * gradient / (np.sqrt(squares) + 1e-6)

for side, own in zip(("p1", "p2"), weights, strict=True):
    icebreaker.export_mlp(f"{side}.net", [(own, None)], envs, made_by="self_play.py")
