"""An exported network plays as the policy did in Python, or is refused."""

import copy
import json
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces, wrappers

import icebreaker
from conftest import result_of
from icebreaker import FightingEnv, FightingVectorEnv, export_mlp

ID = "FightingiceDataFrameskip-v0"
SETTINGS = {"observation": "present", "stepping": "moves", "opponent": "fsm", "openings": "never"}
RANDOM = np.random.default_rng(1)
FIRST = RANDOM.normal(size=(20, 174)) / 20, RANDOM.normal(size=20)
SECOND = RANDOM.normal(size=(56, 20)), RANDOM.normal(size=56)
LAYERS = [FIRST, "tanh", SECOND]


def make(**settings):
    return gymnasium.make(ID, **{**SETTINGS, **settings})


def scores_of(observation):
    return np.tanh(observation @ FIRST[0].T + FIRST[1]) @ SECOND[0].T + SECOND[1]


def read(path):
    header, _, payload = Path(path).read_bytes().partition(b"\n")
    return json.loads(header), np.frombuffer(payload, "<f4")


def scores_from(path, values):
    header, numbers = read(path)
    for layer in header["layers"]:
        size = layer["inputs"] * layer["outputs"]
        weights, biases, numbers = np.split(numbers, [size, size + layer["outputs"]])
        values = values @ weights.reshape(layer["outputs"], -1).T + biases
        values = {"none": values, "relu": values.clip(0), "tanh": np.tanh(values)}[
            layer["activation"]
        ]
    return values


def play(env, steps, masked=True):
    """At random, so that its wrappers have statistics."""
    info = env.reset(seed=0)[1]
    env.action_space.seed(0)
    for _ in range(steps):
        mask = info["action_mask"] if masked else None
        if hasattr(env, "num_envs"):
            info = env.step(env.action_space.sample(mask if mask is None else tuple(mask)))[4]
        elif "winner" in (info := env.step(env.action_space.sample(mask))[4]):
            info = env.reset()[1]
    return env


def clipped(env, limit=3):
    return wrappers.TransformObservation(env, lambda x: np.clip(x, -limit, limit), None)


class Shaped(gymnasium.Wrapper):
    def step(self, action):
        observation, reward, *rest = self.env.step(action)
        return observation, reward - 0.1, *rest


class Doubled(gymnasium.Wrapper):
    def step(self, action):
        observation, *rest = self.env.step(action)
        return 2 * observation, *rest


class Repeated(gymnasium.Wrapper):
    def step(self, action):
        result = self.env.step(action)
        return result if result[2] else self.env.step(action)


@pytest.mark.parametrize(
    "wrap",
    [
        wrappers.NormalizeObservation,
        lambda env: Shaped(clipped(wrappers.NormalizeObservation(Shaped(env)))),
        lambda env: wrappers.NormalizeObservation(clipped(env, 0.5)),
        lambda env: wrappers.RescaleObservation(env, np.float32(0), np.float32(5)),
        lambda env: wrappers.TransformObservation(env, lambda x: np.maximum(1 - 3 * x, 0), None),
        lambda env: wrappers.NormalizeReward(wrappers.FlattenObservation(env)),
    ],
)
def test_normalising_scaling_and_clipping_are_folded_in(wrap):
    env = play(wrap(make()), 500)
    env.set_wrapper_attr("update_running_mean", False)
    export_mlp("my.net", LAYERS, env)
    seen, info = env.reset(seed=0)
    while "winner" not in info:
        seen, *_, info = env.step(np.where(info["action_mask"], scores_of(seen), -np.inf).argmax())
    played = result_of("match", "sac:weights=my.net", "fsm", "--openings", "never")["rounds"][0]
    assert (played["p1_hp"], played["p2_hp"], played["frames"]) == (
        info["hp"],
        info["opponent_hp"],
        info["frame"],
    )


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync", "async"])
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_vectors_wrappers_are_folded_in(mode):
    bare = gymnasium.make_vec(ID, 2, mode, **SETTINGS)
    normalised = wrappers.vector.NormalizeObservation(wrappers.vector.FlattenObservation(bare))
    envs = play(wrappers.vector.TransformObservation(normalised, lambda x: x.clip(-2, 4)), 200)
    normalised.update_running_mean = False
    envs = wrappers.vector.RecordEpisodeStatistics(envs)
    export_mlp("my.net", LAYERS, envs)
    for seed in range(5):
        raw = bare.reset(seed=seed, options={"character": "BERG", "openings": "always"})[0]
        expected = scores_of(envs.reset(seed=seed)[0])
        assert np.allclose(scores_from("my.net", raw), expected, atol=1e-3)
    envs.close()


@pytest.mark.parametrize("subprocesses", [False, True])
def test_stable_baselines_normalisation_is_folded_in(subprocesses):
    sb3 = pytest.importorskip("stable_baselines3", reason="needs Stable-Baselines3")
    import torch
    from stable_baselines3.common import env_util, vec_env

    kind = vec_env.SubprocVecEnv if subprocesses else vec_env.DummyVecEnv
    bare = env_util.make_vec_env(f"icebreaker:{ID}", 2, 0, env_kwargs=SETTINGS, vec_env_cls=kind)
    envs = vec_env.VecNormalize(vec_env.VecCheckNan(bare), clip_obs=4)
    policy = sb3.PPO("MlpPolicy", envs, n_steps=128, seed=0, device="cpu").learn(256).policy
    modules = torch.nn.Sequential(*policy.mlp_extractor.policy_net, policy.action_net)
    export_mlp("my.net", modules, envs)
    raw = play_for_observations()
    assert np.abs(envs.normalize_obs(raw)).max() == 4
    expected = modules(torch.from_numpy(envs.normalize_obs(raw))).detach().numpy()
    assert np.allclose(scores_from("my.net", raw), expected, atol=1e-5)
    assert read("my.net")[0]["actions"] == "moves-mask"
    with pytest.raises(ValueError, match="through VecFrameStack"):
        export_mlp("my.net", modules, vec_env.VecFrameStack(envs, 2))
    with pytest.raises(ValueError, match=r"Give model.get_env\(\)"):
        export_mlp("my.net", modules, make())
    export_mlp("my.net", modules, make(), ignore=[vec_env.VecNormalize])
    assert len(read("my.net")[0]["layers"]) == 3
    envs.close()


def play_for_observations():
    envs = FightingVectorEnv(50, character="BERG", **SETTINGS)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    return np.concatenate([envs.step(envs.action_space.sample())[0] for _ in range(20)])


@pytest.mark.parametrize(
    "wrap",
    [
        Doubled,
        Repeated,
        lambda env: wrappers.TransformObservation(env, np.tanh, None),
        lambda env: wrappers.TransformObservation(env, lambda x: x[::-1], None),
        lambda env: wrappers.TransformAction(env, lambda n: 55 - n, spaces.Discrete(56)),
        lambda env: wrappers.FrameStackObservation(env, 2),
        lambda env: wrappers.DelayObservation(env, 1),
        lambda env: wrappers.StickyAction(env, 0.25),
    ],
)
def test_any_other_change_is_refused_by_name_unless_it_is_ignored(wrap):
    changed = wrap(make())
    env = wrappers.RecordEpisodeStatistics(changed)
    with pytest.raises(ValueError, match=rf"ignore=\[{type(changed).__name__}\]"):
        export_mlp("my.net", LAYERS, env)
    assert not Path("my.net").exists()
    export_mlp("my.net", LAYERS, env, ignore=[type(changed)])
    export_mlp("bare.net", LAYERS, env.unwrapped)
    assert Path("my.net").read_bytes() == Path("bare.net").read_bytes()


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize(
    ("mode", "message"), [("sync", r"envs\[0\]"), ("async", "another process")]
)
def test_environments_that_are_each_normalised_are_refused(mode, message):
    envs = gymnasium.make_vec(ID, 2, mode, wrappers=[wrappers.NormalizeObservation], **SETTINGS)
    with pytest.raises(ValueError, match=message):
        export_mlp("my.net", LAYERS, play(envs, 10))
    envs.close()


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("mode", [None, "vector_entry_point", "async"])
@pytest.mark.parametrize(
    ("stepping", "masked", "actions"),
    [
        ("frameskip", True, "frameskip+mask"),
        ("frameskip", False, "frameskip"),
        ("moves", True, "moves"),
        ("moves", False, "moves-mask"),
    ],
)
def test_the_mask_goes_by_how_this_environment_was_played(mode, stepping, masked, actions):
    unrelated = make(stepping=stepping)
    unrelated.reset(seed=0)
    unrelated.unwrapped.action_masks()
    settings = {**SETTINGS, "stepping": stepping}
    env = gymnasium.make_vec(ID, 2, mode, **settings) if mode else make(**settings)
    export_mlp("my.net", LAYERS, play(env, 150, masked))
    assert read("my.net")[0]["actions"] == actions
    env.close()


def test_a_mask_that_is_in_doubt_must_be_stated():
    training, fresh = make(stepping="frameskip"), make(stepping="frameskip")
    training.reset(seed=0)
    training.unwrapped.action_masks()
    with pytest.raises(ValueError, match="masked=True"):
        export_mlp("my.net", LAYERS, fresh)
    export_mlp("my.net", LAYERS, fresh, masked=True)
    assert read("my.net")[0]["actions"] == "frameskip+mask"

    both = icebreaker.TwoPlayerEnv(observation="present", time_mode=True, stepping="every-frame")
    infos = both.reset(seed=0)[1]
    for _ in range(150):
        infos = both.step({"p1": infos["p1"]["action_mask"].argmax(), "p2": "DOWN"})[4]
    with pytest.raises(ValueError, match="some did not"):
        export_mlp("my.net", LAYERS, both)


def test_a_copy_knows_how_the_original_was_played():
    export_mlp("my.net", LAYERS, copy.deepcopy(play(make(stepping="frameskip"), 150)))
    assert read("my.net")[0]["actions"] == "frameskip+mask"


@pytest.mark.parametrize("vector", [False, True])
def test_an_environment_may_be_closed_before_the_export(vector):
    settings = {**SETTINGS, "stepping": "frameskip"}
    env = play(gymnasium.make_vec(ID, 2, **settings) if vector else make(**settings), 150)
    env.close()
    export_mlp("my.net", LAYERS, env)
    assert read("my.net")[0]["actions"] == "frameskip+mask"


def test_what_is_no_environment_or_does_not_fit_is_named():
    with pytest.raises(ValueError, match="CartPoleEnv is no environment of Icebreaker's"):
        export_mlp("my.net", LAYERS, gymnasium.make("CartPole-v1"))
    with pytest.raises(ValueError, match="takes 174 values"):
        export_mlp("my.net", LAYERS, wrappers.NormalizeObservation(FightingEnv()))
