"""Environments in which Python plays both sides.

A step lasts until either player has a choice. `acts` in the info says whose next action counts.
The other's is ignored, and its mask allows only NEUTRAL.
"""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random

from icebreaker._actions import gym_index
from icebreaker._keywords import without_state
from icebreaker._rounds import (
    ACTS,
    FRAME,
    HP,
    KNOCKOUT,
    METADATA,
    OPPONENT_HP,
    OVER,
    REWARD,
    Array,
    Info,
    Rounds,
)
from icebreaker._single import SingleRound
from icebreaker._styles import styles_of_many, styles_of_one
from icebreaker._vector import NativeVectorEnv

Step = tuple[dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]

# By the sign of P1's lead.
_WINNERS = np.array(["draw", "p1", "p2"], dtype=object)


class TwoPlayerEnv(SingleRound):
    """PettingZoo's parallel API, with the agents "p1" and "p2". It does not need PettingZoo.

    It takes FightingEnv's settings, but for `opponent` and `side`. `character` is P1's.
    """

    metadata: dict[str, Any] = {**METADATA, "name": "fightingice_v0", "is_parallelizable": True}  # noqa: RUF012

    def __init__(
        self, render_mode: str | None = None, record: bool = True, **settings: Any
    ) -> None:
        self._rounds = Rounds(1, render_mode, settings, record=record, players=2)
        self._random = np_random()[0]
        self.metadata = self._rounds.metadata(self.metadata)
        self.render_mode = render_mode
        self.possible_agents = ["p1", "p2"]
        self.agents: list[str] = []
        self.action_names: list[str] = self._rounds.description["actions"]
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: self._rounds.observation_space() for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def unwrapped(self) -> "TwoPlayerEnv":
        return self

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Array], dict[str, Info]]:
        with self._rounds.lock.to_change:
            if seed is not None:
                self._random = np_random(seed)[0]
            changes, start = without_state(options)
            changes.pop("options", None)  # PettingZoo's own test expects that one to be ignored.
            self._rounds.configure(changes)
            self._rounds.renew_rows()
            self._rounds.reset(0, self._random, start)
            self.agents = list(self.possible_agents)
            return self._by_agent(self._rounds.rows.observations[0]), self._infos()

    def step(self, actions: Mapping[str, Any]) -> Step:
        """The action of a player who does not act may be left out."""
        with self._rounds.lock.to_change:
            return self._step(actions)

    def _step(self, actions: Mapping[str, Any]) -> Step:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("No round is going on. Call reset().")
        acts = self._by_agent(self._rounds.rows.facts[0, :, ACTS].tolist())
        if not {agent for agent in acts if acts[agent]} <= set(actions) <= set(acts):
            raise ValueError(f"Give actions for 'p1' and 'p2', not for {list(actions)}.")
        self._rounds.step_many([[gym_index(actions[a]) if acts[a] else 0 for a in self.agents]])
        observations, _, facts = self._rounds.rows
        over = bool(facts[0, 0, OVER])
        if over:
            self.agents = []
        return (
            self._by_agent(observations[0]),
            self._by_agent(facts[0, :, REWARD].astype(float).tolist()),
            self._by_agent([over, over]),
            self._by_agent([False, False]),
            self._infos(),
        )

    def _by_agent(self, pair: Any) -> dict[str, Any]:
        return dict(zip(self.possible_agents, pair, strict=True))

    def _infos(self) -> dict[str, Info]:
        _, masks, facts = self._rounds.rows
        rows = facts[0].tolist()
        ending = {}
        if rows[0][OVER]:
            winner = _WINNERS[np.sign(rows[0][HP] - rows[0][OPPONENT_HP])]
            ending = {"winner": winner, "knockout": rows[0][OVER] == KNOCKOUT}
        return self._by_agent(
            {
                "action_mask": mask,
                "acts": bool(row[ACTS]),
                "hp": row[HP],
                "opponent_hp": row[OPPONENT_HP],
                "frame": row[FRAME],
                **styles_of_one(self._rounds, row),
                **ending,
            }
            for mask, row in zip(masks[0], rows, strict=True)
        )


class TwoPlayerVectorEnv(NativeVectorEnv):
    """Many of TwoPlayerEnv in one native call. After a round ends, the next step begins a new one.

    Observations, actions, rewards, and `action_mask`, `acts` and `hp` in the info have the axes
    (environments, 2), for P1 and P2. All else has one value for each environment.
    """

    _players = 2

    def _info(self, over: Array) -> Info:
        _, masks, facts = self._rounds.rows
        hp, endings = facts[..., HP], facts[:, 0, OVER]
        info = {
            "action_mask": masks,
            "acts": facts[..., ACTS].astype(np.bool_),
            "hp": hp,
            "frame": facts[:, 0, FRAME],
        }
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        info |= styles_of_many(self._rounds, facts[:, 0], ("p1_style", "p2_style"))
        if over.any():
            info["winner"] = np.full(self.num_envs, None)
            info["winner"][over] = _WINNERS[np.sign(hp[over, 0] - hp[over, 1])]
            info["knockout"] = endings == KNOCKOUT
            info["_winner"], info["_knockout"] = over.copy(), over.copy()
        return info


def parallel_env(**settings: Any) -> TwoPlayerEnv:
    """A TwoPlayerEnv that is also a pettingzoo.ParallelEnv, as PettingZoo's wrappers want."""
    try:
        from icebreaker._pettingzoo import PettingZooEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"parallel_env needs {error.name}: pip install pettingzoo. "
            "icebreaker.TwoPlayerEnv has the same API without it.",
            name=error.name,
        ) from error
    return PettingZooEnv(**settings)
