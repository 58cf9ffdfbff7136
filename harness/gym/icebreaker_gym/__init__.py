"""Gymnasium environments for FightingICE. Importing this registers their four ids."""

import gymnasium

from icebreaker_gym._env import FightingEnv, FightingVectorEnv
from icebreaker_gym._export import export_mlp

__all__ = ["FightingEnv", "FightingVectorEnv", "export_mlp"]

for _observation in ("Data", "Display"):
    for _name, _stepping in (("NoFrameskip", "every-frame"), ("Frameskip", "frameskip")):
        gymnasium.register(
            f"Fightingice{_observation}{_name}-v0",
            entry_point="icebreaker_gym:FightingEnv",
            vector_entry_point="icebreaker_gym:FightingVectorEnv",
            kwargs={"observation": _observation.lower(), "stepping": _stepping},
        )
