"""What lies between an environment and the policy that was trained on it.

Wrappers of other libraries are known by name, so that those need not be installed.
"""

import copy
import gc
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from icebreaker._env import FightingEnv
from icebreaker._rounds import Info
from icebreaker._scaling import Scaling, normalising, scaling_like
from icebreaker._single import SingleRound
from icebreaker._vector import NativeVectorEnv

_LIBRARIES = ("gymnasium", "stable_baselines3", "sb3_contrib", "pettingzoo", "icebreaker")
# Every way by which observations and actions pass through a wrapper.
_METHODS = ("reset", "step", "step_async", "step_wait", "observe", "observation", "observations")
# These hand both on as they are.
_PLAIN = re.compile(
    "Wrapper|VectorWrapper|VecEnv|VecEnvWrapper|BaseWrapper|BaseParallelWrapper|AECEnv"
    "|TimeLimit|Autoreset|OrderEnforcing(Wrapper)?|PassiveEnvChecker|AssertOutOfBoundsWrapper"
    "|(Vector)?RewardWrapper|(Normalize|Transform|Clip)Reward|ClipRewardEnv|ActionMasker"
    "|RecordEpisodeStatistics|Monitor|VecMonitor|VecCheckNan|DictInfoToList"
    "|RecordVideo|VecVideoRecorder|RenderCollection|HumanRendering"
    "|ArrayConversion|NumpyToTorch|parallel_to_aec_wrapper|aec_to_parallel_wrapper"
)


@dataclass(frozen=True)
class Wrapping:
    description: Info
    """Of the environment inside."""
    scalings: tuple[Scaling, ...]
    """In the order in which they apply."""
    keeps_to_mask: frozenset[bool]
    """What is known of each player in each environment."""


def require_no_normaliser_elsewhere(env: Any, inputs: int, ignore: Collection[type]) -> None:
    """Stable-Baselines3 normalises outside the environments, so one of those cannot show it."""
    library = sys.modules.get("stable_baselines3.common.vec_env")
    if library is None or isinstance(env, library.VecEnv) or library.VecNormalize in ignore:
        return
    gc.collect()
    for each in gc.get_objects():
        if issubclass(type(each), library.VecNormalize):
            parts = vars(each)
            if parts.get("norm_obs") and parts["observation_space"].shape == (inputs,):
                raise ValueError(
                    "This program has a VecNormalize, and the environment given is not it. Give "
                    "model.get_env(). If this policy was trained without it, give "
                    "ignore=[VecNormalize]."
                )


def wrapping_of(env: Any, ignore: Collection[type]) -> Wrapping:
    """Raises ValueError if a wrapper does something that a network cannot."""
    if isinstance(env, SingleRound | NativeVectorEnv):
        return _bare(env.description)
    parts = getattr(env, "__dict__", {})  # Some wrappers hand unknown names to what they wrap.
    if type(env).__name__ == "FightingVecEnv":
        told = {"keeps_to_mask": [True]} if env.has_given_masks else {}
        return _bare({**env.env.description, **told})
    for name in ("venv", "env", "aec_env"):
        if name in parts:
            inner = wrapping_of(parts[name], ignore)
            if isinstance(env, tuple(ignore)):
                return inner
            scalings = (*inner.scalings, *_scalings_of(env, inner.description))
            return Wrapping(inner.description, scalings, inner.keeps_to_mask)
    if "envs" in parts:
        return _merged([wrapping_of(each, ignore) for each in env.envs])
    if "processes" in parts:
        return _in_other_processes(env, ignore)
    raise ValueError(
        f"This {type(env).__name__} is no environment of Icebreaker's. Give the one that the "
        "policy was trained on, with its wrappers."
    )


def _bare(description: Info) -> Wrapping:
    return Wrapping(description, (), frozenset(description["keeps_to_mask"]) - {None})


def _merged(wrappings: list[Wrapping]) -> Wrapping:
    first = wrappings[0]
    for other in wrappings:
        if (
            any(other.description[k] != first.description[k] for k in ("observation", "stepping"))
            or len(other.scalings) != len(first.scalings)
            or not all(map(Scaling.same_as, other.scalings, first.scalings))
        ):
            raise ValueError(
                "These environments show the policy different things, as when each is normalised "
                "by itself. Give the one to play by, such as envs.envs[0]."
            )
    masks = frozenset[bool]().union(*(each.keeps_to_mask for each in wrappings))
    return Wrapping(first.description, first.scalings, masks)


def _in_other_processes(env: Any, ignore: Collection[type]) -> Wrapping:
    """Only the names of their wrappers can be had, from such as <Monitor<FightingEnv<id>>>."""
    call = env.call if isinstance(env, gymnasium.vector.AsyncVectorEnv) else env.env_method
    for text in call("__str__"):
        for name in re.findall(r"<(\w+)(?=<)", text):
            if name != FightingEnv.__name__ and not (
                _PLAIN.fullmatch(name) or any(name == each.__name__ for each in ignore)
            ):
                raise ValueError(
                    f"Cannot tell what {name} does in another process. Put it around the whole "
                    f"vector instead. {_how_to_ignore(name)}"
                )
    return _merged([_bare(description) for description in env.get_attr("description")])


def _scalings_of(wrapper: Any, description: Info) -> list[Scaling]:
    kinds = _classes_that_act(wrapper) - {"ObservationWrapper", "VectorObservationWrapper"}
    scaling = None
    if not kinds:
        return []
    if kinds == {"NormalizeObservation"}:
        scaling = normalising(wrapper.obs_rms, wrapper.epsilon)
    elif kinds == {"VecNormalize"}:
        if not wrapper.norm_obs:
            return []
        scaling = normalising(wrapper.obs_rms, wrapper.epsilon, wrapper.clip_obs)
    elif kinds <= {"TransformObservation", "VectorizeTransformObservation"}:
        scaling = _scaling_of_transform(wrapper)
    elif isinstance(wrapper, gymnasium.Wrapper) and _is_seen_to_change_nothing(
        wrapper, description
    ):
        return []
    if scaling is None:
        name = type(wrapper).__name__
        raise ValueError(
            f"Cannot export through {name}. An exported network is given the environment's own "
            "observations, and can only normalise, scale and clip them. Its actions are played as "
            f"they are. Train without that wrapper. {_how_to_ignore(name)}"
        )
    return [scaling]


def _how_to_ignore(name: str) -> str:
    return f"If the policy plays as well without it, give ignore=[{name}]."


def _classes_that_act(wrapper: Any) -> set[str]:
    """A class from elsewhere has its full name, so that it is not taken for a library's."""
    names = set()
    for kind in type(wrapper).__mro__:
        if any(method in vars(kind) for method in _METHODS):
            if kind.__module__.partition(".")[0] not in _LIBRARIES:
                names.add(f"{kind.__module__}.{kind.__name__}")
            elif kind.__name__ not in ("Env", "VectorEnv") and not _PLAIN.fullmatch(kind.__name__):
                names.add(kind.__name__)
    return names


def _scaling_of_transform(wrapper: Any) -> Scaling | None:
    if isinstance(wrapper, gymnasium.Wrapper):
        return scaling_like(wrapper.observation, _box(wrapper.env.observation_space))  # type: ignore[attr-defined]
    space, count = _box(wrapper.env.single_observation_space), wrapper.num_envs
    if hasattr(wrapper, "wrapper"):
        return scaling_like(wrapper.wrapper.func, space)
    return scaling_like(lambda one: wrapper.func(np.stack([one] * count))[0], space)


def _box(space: Any) -> spaces.Box:
    """Wrappers often keep the space that they were given, so its bounds are not relied on."""
    return spaces.Box(-np.inf, np.inf, space.shape, np.float32)


class _Witness(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Keeps the actions that reach an environment, and its latest observation."""

    def __init__(self, env: FightingEnv) -> None:
        super().__init__(env)
        self.actions: list[Any] = []

    def reset(self, **keywords: Any) -> Any:
        observation, info = self.env.reset(**keywords)
        self.shown = observation.copy()
        return observation, info

    def step(self, action: Any) -> Any:
        observation, *rest = self.env.step(action)
        self.shown = observation.copy()
        self.actions.append(action)
        return observation, *rest


def _is_seen_to_change_nothing(wrapper: Any, description: Info) -> bool:
    """Plays a round through a copy of it. One that only shapes rewards passes."""
    witness = _Witness(
        FightingEnv(
            observation=description["observation"],
            stepping=description["stepping"],
            character="FLOE",
            rules=description["rules"],
        )
    )
    actions = np.random.default_rng(0).integers(len(description["actions"]), size=300).tolist()
    try:
        trial = copy.deepcopy(wrapper, {id(wrapper.env): witness})
        if not np.array_equal(trial.reset(seed=0)[0], witness.shown):
            return False
        for action in actions:
            witness.actions.clear()
            observation, _, over, cut_short, _ = trial.step(action)
            if witness.actions != [action] or not np.array_equal(observation, witness.shown):
                return False
            if over or cut_short:
                break
    except Exception:  # It is the user's code, and what cannot be tried is refused.
        return False
    return True
