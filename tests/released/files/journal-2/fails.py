def act(observation, mask):
    raise ValueError("no")
