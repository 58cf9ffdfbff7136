"""Trains stable-baselines3's PPO to beat `random`, and exports it: python sb3_ppo.py [STEPS]."""

import sys

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import icebreaker

ID = "FightingiceDataFrameskip-v0"
ROUNDS = 200

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
envs = make_vec_env(lambda: gymnasium.make(ID, opponent="random"), n_envs=8, seed=0)
model = PPO("MlpPolicy", envs, n_steps=256, batch_size=256, gamma=0.9, seed=0).learn(steps)

env = gymnasium.make(ID, opponent="random")
wins = 0
for seed in range(1000, 1000 + ROUNDS):
    observation, info = env.reset(seed=seed)
    while "winner" not in info:
        observation, _, _, _, info = env.step(model.predict(observation)[0])
    wins += info["winner"] == "agent"
print(f"Won {wins} of {ROUNDS} rounds")

policy = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
icebreaker.export_mlp("sb3.net", policy, envs)  # With any wrappers, such as VecNormalize.
