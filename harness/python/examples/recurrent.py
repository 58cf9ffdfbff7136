"""A whole experiment: python recurrent.py [UPDATES]. It needs PyTorch and Matplotlib.

It trains a recurrent policy, rates it, plots ratings.png, and writes the pyftg bot Recurrent.py.
"""

import sys
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import torch

import icebreaker

COUNT, STEPS, WIDTH, DISCOUNT = 64, 16, 96, 0.95
GAME: dict[str, Any] = {"character": "FLOE", "rules": "4.50"}
torch.manual_seed(0)
torch.set_num_threads(1)  # The network is too small for more.


class Recurrent(icebreaker.Policy):
    OBSERVATION, STEPPING = "present", "moves"

    def __init__(self) -> None:
        inputs = len(icebreaker.observation_columns(self.OBSERVATION))
        self.cell, self.head = torch.nn.GRUCell(inputs, WIDTH), torch.nn.Linear(WIDTH, 57)

    def step(self, observations: Any, masks: Any, memory: Any) -> tuple[Any, Any, Any]:
        memory = self.cell(torch.as_tensor(observations), memory)
        outputs = self.head(memory)
        scores = outputs[..., :56].masked_fill(~torch.as_tensor(masks).bool(), -1e9)
        return torch.distributions.Categorical(logits=scores), outputs[..., 56], memory

    def begin_round(self, seed: int) -> None:
        self.memory, self.random = torch.zeros(WIDTH), torch.Generator().manual_seed(seed)

    def act(self, observation: Any, mask: Any) -> int:
        with torch.no_grad():
            choices, _, self.memory = self.step(observation, mask, self.memory)
        return int(torch.multinomial(choices.probs, 1, generator=self.random))


policy = Recurrent()
optimiser = torch.optim.Adam([*policy.cell.parameters(), *policy.head.parameters()], lr=3e-3)
envs = icebreaker.FightingVectorEnv(
    COUNT,
    observation=policy.OBSERVATION,
    stepping=policy.STEPPING,
    opponent=["random", "fsm"],
    side="random",
    autoreset_mode="SameStep",
    **GAME,
)
observations, info = envs.reset(seed=0)
memory = torch.zeros(COUNT, WIDTH)

for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 400):  # Advantage actor-critic.
    memory, trace = memory.detach(), []
    for _ in range(STEPS):
        choices, values, memory = policy.step(observations, info["action_mask"], memory)
        actions = choices.sample()
        observations, rewards, over, _truncated, info = envs.step(actions.numpy())
        goes_on = torch.as_tensor(~over)
        memory = memory * goes_on[:, None]
        trace.append((choices, actions, values, torch.as_tensor(rewards / 50).float(), goes_on))
    returns = policy.step(observations, info["action_mask"], memory)[1].detach()
    loss = torch.zeros(COUNT)
    for choices, actions, values, reward, goes_on in reversed(trace):
        returns = reward + DISCOUNT * returns * goes_on
        advantage = returns - values
        loss += advantage**2 / 2 - choices.log_prob(actions) * advantage.detach()
        loss -= 0.01 * choices.entropy()
    optimiser.zero_grad()
    loss.mean().backward()
    optimiser.step()

# It never trained against the third.
result = icebreaker.ladder([policy, "random", "fsm", "utility"], gauntlet=True, games=20, **GAME)
print(result)

rows = result.pairings
rate, low, high = (
    np.array([row[f"win_rate{end}"] for row in rows]) for end in ("", "_low", "_high")
)
plt.errorbar([row["opponent"] for row in rows], rate, [rate - low, high - rate], fmt="o", capsize=4)
plt.ylabel("Share of rounds won, with 95% intervals")
plt.ylim(-0.05, 1.05)
plt.savefig("ratings.png")

icebreaker.export_bot("Recurrent.py", policy)
