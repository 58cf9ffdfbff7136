"""FightingICE in Python: an exact simulator, its agents, replays, environments and ladders.

Importing this registers the four Gymnasium ids.
"""

from importlib.resources import files
from typing import TYPE_CHECKING

import gymnasium

from icebreaker import _core
from icebreaker._actions import ATTACKS, from_gym, to_gym
from icebreaker._bot_file import export_bot, load_policy
from icebreaker._columns import observation_columns
from icebreaker._core import (
    Action,
    Agent,
    Attack,
    AttackData,
    AttackType,
    Box,
    Character,
    Fighter,
    FrameData,
    Key,
    Motion,
    Stance,
    State,
    agent_names,
)
from icebreaker._env import FightingEnv, FightingVectorEnv, sb3_vec_env
from icebreaker._export import export_mlp
from icebreaker._game import Game, Rollouts, character_names, read_character
from icebreaker._jobs import balance, compare, connect, ladder, league, match
from icebreaker._notices import DefaultsWarning
from icebreaker._policy import Policy, as_policy
from icebreaker._predictor import Predictor, from_pyftg_key, to_pyftg_key
from icebreaker._pyftg_bot import PyftgBot, to_pyftg
from icebreaker._replay import Decisions, Replay, read_replay
from icebreaker._results import Result
from icebreaker._teacher import Teacher, prompt_of
from icebreaker._tracker import Tracker
from icebreaker._two_players import TwoPlayerEnv, TwoPlayerVectorEnv, parallel_env
from icebreaker._video import RecordVideo

__all__ = [
    "ATTACKS",
    "Action",
    "Agent",
    "Attack",
    "AttackData",
    "AttackType",
    "Box",
    "Character",
    "Decisions",
    "DefaultsWarning",
    "Fighter",
    "FightingEnv",
    "FightingVectorEnv",
    "FrameData",
    "Game",
    "Key",
    "Motion",
    "Policy",
    "Predictor",
    "PyftgBot",
    "RecordVideo",
    "Replay",
    "Result",
    "Rollouts",
    "Stance",
    "State",
    "Teacher",
    "Tracker",
    "TwoPlayerEnv",
    "TwoPlayerVectorEnv",
    "agent_names",
    "as_policy",
    "balance",
    "character_names",
    "compare",
    "connect",
    "export_bot",
    "export_mlp",
    "from_gym",
    "from_pyftg_key",
    "ladder",
    "league",
    "load_policy",
    "match",
    "observation_columns",
    "parallel_env",
    "prompt_of",
    "read_character",
    "read_replay",
    "sb3_vec_env",
    "to_gym",
    "to_pyftg",
    "to_pyftg_key",
]
__version__ = _core.VERSION

if TYPE_CHECKING:
    __commit__: str
else:
    # Read only when it is asked for, since a journal holds the hash of each file that a bot loads.
    def __getattr__(name):
        if name != "__commit__":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _core.commit()


_core.use_resources_in(str(files(__name__) / "share"))

for _observation in ("Data", "Display"):
    for _name, _stepping in (("NoFrameskip", "every-frame"), ("Frameskip", "frameskip")):
        gymnasium.register(
            f"Fightingice{_observation}{_name}-v0",
            entry_point="icebreaker:FightingEnv",
            vector_entry_point="icebreaker:FightingVectorEnv",
            kwargs={"observation": _observation.lower(), "stepping": _stepping},
        )
