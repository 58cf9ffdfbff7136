"""Trains stable-baselines3's PPO to beat `random`, and exports it: python sb3_ppo.py [STEPS]."""

import sys

from stable_baselines3 import PPO

import icebreaker

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
envs = icebreaker.sb3_vec_env(8, opponent="random", character="FLOE", rules="4.50")
model = PPO("MlpPolicy", envs, n_steps=256, batch_size=256, gamma=0.9, seed=0).learn(steps)

trained = {"sb3": lambda observation, mask: model.predict(observation)[0]}
print(icebreaker.match(trained, "random", games=60, character="FLOE", rules="4.50").standings[0])

policy = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
icebreaker.export_mlp("sb3.net", policy, envs)  # With any wrappers, such as VecNormalize.
