def act(observation, mask):
    return "FORWARD_WALK" if observation[1] == 0 else "STAND_B"
