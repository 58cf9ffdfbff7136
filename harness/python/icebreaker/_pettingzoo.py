"""The only module that needs PettingZoo."""

from pettingzoo import ParallelEnv

from icebreaker._two_players import TwoPlayerEnv


class PettingZooEnv(TwoPlayerEnv, ParallelEnv):  # type: ignore[misc]
    pass
