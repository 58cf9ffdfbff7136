def act(observation, mask): return "FORWARD_WALK" if observation[3] > 0.1 else "STAND_B"
