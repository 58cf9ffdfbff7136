"""The single-player environments of `icebreaker`, under their first name."""

from icebreaker import FightingEnv, FightingVectorEnv, export_mlp

__all__ = ["FightingEnv", "FightingVectorEnv", "export_mlp"]
