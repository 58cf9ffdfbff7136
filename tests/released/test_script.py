"""A user's script, with what it computed."""

import hashlib
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import icebreaker

EPISODES = {
    ("DataFrameskip", "data", "fsm"): "f8eccaec3025c762",
    ("DataNoFrameskip", "data", "random"): "3a71dace1061329a",
    ("DataFrameskip", "present", "ppo"): "4f58bb7cb711c232",
    ("DisplayFrameskip", "display-1", "utility"): "3cf16f3f2e85b43e",
}


@pytest.fixture(autouse=True)
def bundled_characters(monkeypatch):
    monkeypatch.delenv("FIGHTINGICE_HOME", raising=False)


@pytest.mark.parametrize("episode", EPISODES)
def test_an_episode_is_as_it_was(episode, tmp_path):
    name, observation, opponent = episode
    env = gymnasium.make(
        f"Fightingice{name}-v0",
        observation=observation,
        opponent=opponent,
        side="random",
        character="FLOE",
        opponent_character="BERG",
        rebalance=True,
    )
    digest = hashlib.sha256()
    for seed in (1, 2):
        seen, info = env.reset(seed=seed)
        over, steps = False, 0
        while not over:
            steps += 1
            allowed = np.flatnonzero(env.unwrapped.action_masks())
            seen, reward, over, _, info = env.step(allowed[steps * 7 % len(allowed)])
            facts = (reward, info["hp"], info["opponent_hp"], info["frame"], info["side"])
            digest.update(seen.tobytes() + repr(facts).encode())
        digest.update(f"{info['winner']} {info['knockout']}".encode())
    env.unwrapped.save_replay(tmp_path / "episode.dat")
    digest.update((tmp_path / "episode.dat").read_bytes())
    assert digest.hexdigest()[:16] == EPISODES[episode]


def test_the_classes_take_the_same_arguments():
    single = icebreaker.FightingEnv("rgb_array", False, stepping="every-frame")
    single.reset(seed=0, options={"opponent": "icebreaker:simulations=0,rollout_frames=20"})
    assert single.render().shape == (320, 480, 3)
    assert single.description["observation"] == "data-1"
    many = icebreaker.FightingVectorEnv(2, None, True, opponent="fsm")
    many.reset(seed=[1, 2])
    assert many.step(np.zeros(2, np.int64))[0].shape == (2, 143)
    assert len(many.action_names) == 56
    assert callable(icebreaker.export_mlp)


def test_pickles_of_version_1_open_and_go_on():
    stored = (Path(__file__).with_name("files") / "python.pickle").read_bytes()
    game, state, later, replay, rounds = pickle.loads(stored)
    assert state.projectiles and game.rollout(state, 100, seed=1) == later
    assert replay.state(-1) == rounds.native.state(0)
    rounds.step()
    assert rounds.native.state(0).frame > len(replay) > 100


def digest_of_going_on(env):
    """Through the rest of its round, and the next few."""
    digest, rounds = hashlib.sha256(), 0
    for actions in np.random.default_rng(0).integers(56, size=(300, 2)):
        if hasattr(env, "agents"):
            _, rewards, over, _, infos = env.step({"p1": actions[0], "p2": actions[1]})
            reward, over, info = rewards["p1"], over["p1"], infos["p1"]
        else:
            _, reward, over, _, info = env.step(actions if hasattr(env, "num_envs") else actions[0])
        digest.update(np.array([reward, info["hp"], info["frame"]], np.int64).tobytes())
        rounds += np.sum(over)
        if over is True:
            env.reset()
    assert rounds > 1
    return digest.hexdigest()[:16]


def test_environments_pickled_before_there_were_openings_go_on_without():
    stored = (Path(__file__).with_name("files") / "environments.pickle").read_bytes()
    envs = pickle.loads(stored)
    assert [digest_of_going_on(env) for env in envs] == [
        "7c00582957254652",
        "a970f371bdee58ab",
        "39ce8cb7649ef1c0",
    ]
    assert {env.description["openings"] for env in envs} == {"never"}
