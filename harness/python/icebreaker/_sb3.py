"""The only module that needs Stable-Baselines3."""

import time
from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv

from icebreaker._env import FightingVectorEnv, mask_givers
from icebreaker._rounds import Array, Info


class FightingVecEnv(VecEnv):  # type: ignore[misc]
    """Stable-Baselines3's API around a FightingVectorEnv, which is its `env`.

    The last info of an episode has `episode`, as from a Monitor.
    """

    def __init__(self, num_envs: int, **settings: Any) -> None:
        self.env = FightingVectorEnv(num_envs, autoreset_mode="SameStep", **settings)
        super().__init__(num_envs, self.env.single_observation_space, self.env.single_action_space)
        self.metadata["render_fps"] = self.env.metadata["render_fps"]
        self.has_given_masks = False
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, np.int64)
        self._began = time.monotonic()

    def reset(self) -> Array:
        options = [dict(each) for each in self._options]
        states = [each.pop("state", None) for each in options]
        if any(each.keys() != options[0].keys() or _differ(each, options[0]) for each in options):
            raise ValueError("These environments share their options, but for `state`.")
        observations, info = self.env.reset(
            seed=self._seeds, options={**options[0], "state": states}
        )
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        self._masks, self.reset_infos = info["action_mask"], _one_by_one(info, self.num_envs)
        return observations

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[Info]]:
        observations, rewards, over, _, info = self.env.step(self._actions)
        last_observations, last_info = info.pop("final_obs", None), info.pop("final_info", {})
        self._masks, infos = info["action_mask"], _one_by_one(info, self.num_envs)
        self._returns += rewards
        self._lengths += 1
        last_infos = _one_by_one(last_info, self.num_envs) if last_info else []
        for index in np.flatnonzero(over):
            self.reset_infos[index] = infos[index]
            infos[index] = {
                **last_infos[index],
                "terminal_observation": last_observations[index],
                "TimeLimit.truncated": False,
                "episode": {
                    "r": float(self._returns[index]),
                    "l": int(self._lengths[index]),
                    "t": round(time.monotonic() - self._began, 6),
                },
            }
        self._returns[over], self._lengths[over] = 0, 0
        return observations, rewards.astype(np.float32), over, infos

    def action_masks(self) -> Array:
        """For sb3-contrib's MaskablePPO. export_mlp then keeps the mask too."""
        mask_givers.add(self)
        self.has_given_masks = True
        return np.array(self._masks, np.bool_)

    def close(self) -> None:
        self.env.close()

    def get_images(self) -> list[Array | None]:
        return list(self.env.render() or [None] * self.num_envs)

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        owner = self if attr_name == "action_masks" else self.env
        name = f"single_{attr_name}" if attr_name.endswith("_space") else attr_name
        return [getattr(owner, name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise AttributeError("These environments are one object. Change them with set_options().")

    def env_method(self, method_name: str, *arguments: Any, indices: Any = None) -> list[Any]:
        chosen = self._get_indices(indices)
        if method_name == "action_masks":
            return list(self.action_masks()[list(chosen)])
        if method_name not in ("game", "true_state", "save_replay"):
            raise AttributeError(f"These environments have no method {method_name} of their own.")
        return [getattr(self.env, method_name)(index, *arguments) for index in chosen]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]


def _differ(one: Info, other: Info) -> bool:
    return any(one[key] is not other[key] and one[key] != other[key] for key in one)


def _one_by_one(info: Info, count: int) -> list[Info]:
    """Gymnasium's own DictInfoToList would take longer than the step."""
    infos: list[Info] = [{} for _ in range(count)]
    for key, values in info.items():
        if key.startswith("_"):
            continue
        if isinstance(values, dict):
            values = _one_by_one(values, count)
        elif values.ndim == 1:
            values = values.tolist()
        for each, value, has in zip(infos, values, info[f"_{key}"].tolist(), strict=True):
            if has:
                each[key] = value
    return infos
