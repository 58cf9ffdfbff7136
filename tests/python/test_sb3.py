import numpy as np
import pytest

import icebreaker
from policies import FLOE, SHORT, Hasher

sb3 = pytest.importorskip("stable_baselines3")
BRIEF = {**FLOE, "round_frames": 200}


def test_it_steps_as_a_dummy_vec_env_of_single_ones_does():
    from stable_baselines3.common.env_util import make_vec_env

    ours = icebreaker.sb3_vec_env(3, **BRIEF)
    theirs = make_vec_env(lambda: icebreaker.FightingEnv(**BRIEF), 3)
    for envs in (ours, theirs):
        envs.seed(7)
    assert np.array_equal(ours.reset(), theirs.reset())
    playing = {0, 1, 2}  # Later episodes have other seeds.
    while playing:
        chosen = np.random.default_rng(len(playing)).integers(56, size=3)
        mine, other = ours.step(chosen), theirs.step(chosen)
        for index in sorted(playing):
            assert (mine[1][index], mine[2][index]) == (other[1][index], other[2][index])
            info, wanted = mine[3][index], other[3][index]
            assert info.keys() - {"TimeLimit.truncated"} == wanted.keys() - {"TimeLimit.truncated"}
            if not mine[2][index]:
                assert np.array_equal(mine[0][index], other[0][index])
                continue
            playing.remove(index)
            assert np.array_equal(info["terminal_observation"], wanted["terminal_observation"])
            assert [info["episode"][k] for k in "rl"] == [wanted["episode"][k] for k in "rl"]


def test_ppo_learns_on_it_and_is_exported_through_its_normaliser():
    from stable_baselines3.common.evaluation import evaluate_policy
    from stable_baselines3.common.vec_env import VecNormalize

    envs = VecNormalize(icebreaker.sb3_vec_env(8, **BRIEF))
    model = sb3.PPO("MlpPolicy", envs, n_steps=32, batch_size=64, seed=0).learn(512)
    assert len(model.ep_info_buffer) > 8
    assert len(evaluate_policy(model, envs, 4, return_episode_rewards=True)[0]) == 4
    layers = [*model.policy.mlp_extractor.policy_net, model.policy.action_net]
    icebreaker.export_mlp("my.net", layers, model.get_env())
    assert not icebreaker.match("ppo:weights=my.net", "random", **SHORT).faults


def test_it_gives_masks_as_maskable_ppo_asks_and_takes_options():
    envs = icebreaker.sb3_vec_env(2, stepping="moves", **BRIEF)
    envs.set_options({"opponent": Hasher(), "hp": 50})
    envs.reset()
    assert [info["hp"] for info in envs.reset_infos] == [50, 50]
    assert envs.has_attr("action_masks")
    masks = np.stack(envs.env_method("action_masks"))
    assert np.array_equal(masks, [info["action_mask"] for info in envs.reset_infos])
