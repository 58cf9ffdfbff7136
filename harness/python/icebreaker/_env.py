"""One environment, and many stepped in a single native call."""

import weakref
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from icebreaker._actions import gym_index
from icebreaker._core import Action
from icebreaker._keywords import without_state
from icebreaker._rounds import (
    FRAME,
    HP,
    KNOCKOUT,
    METADATA,
    OPPONENT,
    OPPONENT_HP,
    OVER,
    REWARD,
    SIDE,
    SIDES,
    Array,
    Info,
    Rounds,
)
from icebreaker._single import SingleRound
from icebreaker._styles import styles_of_many, styles_of_one
from icebreaker._vector import NativeVectorEnv

# By the sign of the agent's lead.
_WINNERS = np.array(["draw", "agent", "opponent"], dtype=object)

# The environments on which action_masks() has been called. While there are any, export_mlp refuses
# to assume that a policy from elsewhere had no mask.
mask_givers: weakref.WeakSet[Any] = weakref.WeakSet()


class FightingEnv(SingleRound, gymnasium.Env[Array, np.int64]):
    """An episode is one round against an agent, a jar, a policy, a pyftg bot or a pool of those.

    Keyword settings: `observation`, `stepping`, `characters`, `art`, `sounds`, and those that
    `reset` takes as `options` too: `opponent`, `side`, `character`, `opponent_character`,
    `rebalance`, `hp`, `time_mode`, `round_frames`, `rules`, `delay`, `latency` and `openings`.
    """

    metadata = METADATA
    _has_given_masks = False

    def __init__(
        self, render_mode: str | None = None, record: bool = True, **settings: Any
    ) -> None:
        self._rounds = Rounds(1, render_mode, settings, record=record)
        self.metadata = self._rounds.metadata(self.metadata)
        self.render_mode = render_mode
        self.action_names: list[str] = self._rounds.description["actions"]
        self.observation_space = self._rounds.observation_space()
        self.action_space = spaces.Discrete(len(self.action_names))

    @property
    def description(self) -> Info:
        description = super().description
        return {**description, "keeps_to_mask": [True]} if self._has_given_masks else description

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """`options` stay in force for later episodes, but for `state`, to begin this one from."""
        changes, start = without_state(options)
        with self._rounds.lock.to_change:
            super().reset(seed=seed)
            self._rounds.configure(changes)
            self._rounds.reset(0, self.np_random, start)
            return self._rounds.rows.observations[0].copy(), self._info()

    def step(self, action: np.int64 | int | Action | str) -> tuple[Array, float, bool, bool, Info]:
        with self._rounds.lock.to_change:
            observations, _, facts = self._rounds.rows
            if facts[0, OVER]:
                raise gymnasium.error.ResetNeeded("The round is over. Call reset().")
            self._rounds.actions[0] = gym_index(action)
            self._rounds.step()
            reward, over = float(facts[0, REWARD]), bool(facts[0, OVER])
            return observations[0].copy(), reward, over, False, self._info()

    def prompt(self) -> Info:
        """The frame that the learner was shown, as the organisers' sample gives it to a model."""
        return self._rounds.prompt(0)

    def opponent_strength(self) -> int | None:
        """At this moment. None if this episode's opponent has no such dial."""
        return self._rounds.opponent_strength(0)

    def set_opponent_strength(self, strength: float) -> None:
        """From 0 to 100. It holds from the next frame on, until reset() is given an opponent."""
        self._rounds.set_opponent_strengths(strength)

    def action_masks(self) -> NDArray[np.bool_]:
        """As sb3-contrib's MaskablePPO asks for it. export_mlp then keeps the mask too."""
        mask_givers.add(self)
        self._has_given_masks = True
        with self._rounds.lock.to_read:
            return np.array(self._rounds.rows.masks[0], dtype=np.bool_)

    def _info(self) -> Info:
        facts = self._rounds.rows.facts[0].tolist()
        info = {
            "action_mask": self._rounds.rows.masks[0].copy(),
            "hp": facts[HP],
            "opponent_hp": facts[OPPONENT_HP],
            "frame": facts[FRAME],
            "side": SIDES[facts[SIDE]],
            **styles_of_one(self._rounds, facts),
        }
        if self._rounds.has_pool:
            info["opponent"] = self._rounds.opponents.name_of(facts[OPPONENT])
        if facts[OVER]:
            info["winner"] = _WINNERS[np.sign(facts[HP] - facts[OPPONENT_HP])]
            info["knockout"] = facts[OVER] == KNOCKOUT
        return info


class FightingVectorEnv(NativeVectorEnv):
    """Takes FightingEnv's settings. After a round ends, the next step begins a new one, unless
    `autoreset_mode` is another of Gymnasium's.

    The environments are shared out over `threads`, which changes no result.
    """

    _named_sides = b"", SIDES

    def prompts(self) -> list[Info]:
        """Each environment's prompt()."""
        return [self._rounds.prompt(index) for index in range(self.num_envs)]

    def opponent_strengths(self) -> list[int | None]:
        """Each environment's opponent_strength()."""
        return [self._rounds.opponent_strength(index) for index in range(self.num_envs)]

    def set_opponent_strength(self, strength: float | Sequence[float] | Array) -> None:
        """As FightingEnv's, with one strength for all or one for each."""
        self._rounds.set_opponent_strengths(strength)

    def _side_names(self, sides: Array) -> Array:
        """They seldom change, and a copy is several times quicker than naming them again."""
        numbers, names = self._named_sides
        if (now := sides.tobytes()) != numbers:
            names = SIDES.take(sides)
            self._named_sides = now, names
        return names.copy()

    def _info(self, over: Array) -> Info:
        _, masks, facts = self._rounds.rows
        hp, theirs, have = facts[:, HP], facts[:, OPPONENT_HP], np.empty((5, len(over)), np.bool_)
        have.fill(True)  # np.ones takes three times as long.
        info: Info = {
            "action_mask": masks,
            "hp": hp,
            "opponent_hp": theirs,
            "frame": facts[:, FRAME],
            "side": self._side_names(facts[:, SIDE]),
            # Gymnasium's convention: "_key" says which environments have "key".
            "_action_mask": have[0],
            "_hp": have[1],
            "_opponent_hp": have[2],
            "_frame": have[3],
            "_side": have[4],
            **styles_of_many(self._rounds, facts),
        }
        if self._rounds.has_pool:
            names = map(self._rounds.opponents.name_of, facts[:, OPPONENT].tolist())
            info["opponent"], info["_opponent"] = np.array([*names], object), have[0].copy()
        if np.count_nonzero(over):
            info["winner"] = np.full(self.num_envs, None)
            info["winner"][over] = _WINNERS[np.sign(hp[over] - theirs[over])]
            info["knockout"] = facts[:, OVER] == KNOCKOUT
            info["_winner"], info["_knockout"] = over.copy(), over.copy()
        return info


def sb3_vec_env(num_envs: int = 1, **settings: Any) -> Any:
    """A VecEnv for Stable-Baselines3, with FightingVectorEnv's settings and its speed."""
    try:
        from icebreaker._sb3 import FightingVecEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"sb3_vec_env needs {error.name}: pip install stable-baselines3.", name=error.name
        ) from error
    return FightingVecEnv(num_envs, **settings)
