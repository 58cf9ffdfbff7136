"""Teaches a network the better player's moves in some replays: python clone.py FILE.dat...

A clone is lost where its teacher never was, so show it games against its own opponent:

icebreaker match icebreaker fsm --games 60 --replays lessons
python clone.py lessons/*.dat
icebreaker ladder ppo:weights=clone.net fsm
"""

import sys

import numpy as np

import icebreaker

HIDDEN, BATCH, EPOCHS, RATE = 128, 256, 20, 0.002

lessons = [
    replay.decisions(("p1", "p2")[replay.hp.mean(0).argmax()], "present")
    for replay in map(icebreaker.read_replay, sys.argv[1:])
]
observations = np.concatenate([each.observations[each.exact] for each in lessons])
masks = np.concatenate([each.masks[each.exact] for each in lessons])
actions = np.concatenate([each.gym_actions[each.exact] for each in lessons])

random = np.random.default_rng(0)
shapes = (HIDDEN, observations.shape[1]), (HIDDEN,), (56, HIDDEN), (56,)
parameters = [random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
squares = [np.ones_like(each) * 1e-4 for each in parameters]
w1, b1, w2, b2 = parameters

for _ in range(EPOCHS):
    right = 0
    for rows in np.array_split(random.permutation(len(actions)), len(actions) // BATCH + 1):
        hidden = np.maximum(observations[rows] @ w1.T + b1, 0)
        scores = np.where(masks[rows], hidden @ w2.T + b2, -np.inf)
        right += (scores.argmax(1) == actions[rows]).sum()

        error = np.exp(scores - scores.max(1, keepdims=True))  # The cross-entropy's gradient.
        error /= error.sum(1, keepdims=True)
        error[np.arange(len(rows)), actions[rows]] -= 1
        inner = (error @ w2) * (hidden > 0)
        gradients = inner.T @ observations[rows], inner.sum(0), error.T @ hidden, error.sum(0)
        for parameter, square, gradient in zip(parameters, squares, gradients, strict=True):
            square += 0.05 * (gradient**2 - square)  # RMSProp.
            parameter -= RATE * gradient / (np.sqrt(square) + 1e-3)

print(f"It makes {right / len(actions):.0%} of the {len(actions)} moves that it was taught.")
env = icebreaker.FightingEnv(
    character="FLOE", rules="4.50", observation="present", stepping="moves"
)
icebreaker.export_mlp("clone.net", [(w1, b1), "relu", (w2, b2)], env, made_by="clone.py")
