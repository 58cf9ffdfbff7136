"""Opponents, the delay, copying, and wrong keywords."""

import collections
import copy
import gc
import pickle
import re
import shutil
import sys
import weakref
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import icebreaker
from conftest import ROOT
from icebreaker import Action, FightingEnv, FightingVectorEnv

SKIPPING = "FightingiceDataFrameskip-v0"


def kicker(observation, mask):
    return Action.STAND_B if observation.sum() % 1 < 0.5 else Action.DASH.gym_index


def steps(env, count, seed=0):
    env.action_space.seed(seed)
    results = []
    for _ in range(count):
        results.append(env.step(env.action_space.sample()))
        if results[-1][2] is True:
            results.append(env.reset())
    return results


@pytest.mark.parametrize("opponent", ["random", "ppo", "mcts:playouts=5", kicker, ["fsm", kicker]])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(opponent, clone):
    settings = {"opponent": opponent, "side": "random", "rebalance": True, "hp": (70, 50)}
    for env in (gymnasium.make(SKIPPING, **settings), gymnasium.make_vec(SKIPPING, 3, **settings)):
        assert data_equivalence(clone(env).reset(seed=4), env.reset(seed=4), exact=True)
        for count in (0, 25):
            steps(env, count)
            again = clone(env)
            results = steps(env, 120, seed=1)
            assert data_equivalence(steps(again, 120, seed=1), results, exact=True)
            assert any(np.any(result[2]) for result in results if len(result) == 5)


def test_a_copy_keeps_each_episodes_own_options_and_weights():
    envs = FightingVectorEnv(2, record=True, observation="present", stepping="moves", delay=5)
    icebreaker.export_mlp("mine.net", [(np.eye(56, 174), None)], envs)
    envs.reset(seed=0, options={"opponent": "ppo:weights=mine.net", "character": "BERG"})
    envs.reset(options={"opponent": "fsm", "character": "SLEET", "reset_mask": np.array([0, 1])})
    steps(envs, 20)
    Path("mine.net").unlink()
    again = pickle.loads(pickle.dumps(envs))
    assert [again.game(i).p1.name for i in range(2)] == ["BERG", "SLEET"]
    assert data_equivalence(steps(again, 50), steps(envs, 50), exact=True)
    again.save_replay(0, "copy.dat")
    assert icebreaker.read_replay("copy.dat").state(-1) == envs.true_state(0)


def test_a_pool_is_drawn_by_its_weights_and_named():
    envs = FightingVectorEnv(400, opponent={"fsm": 3, kicker: 1, "random": 0})
    counts = collections.Counter(envs.reset(seed=0)[1]["opponent"])
    assert set(counts) == {"fsm", "kicker"} and 70 < counts["kicker"] < 130
    env = FightingEnv(opponent=["fsm", kicker])
    for seed in range(6):
        name = env.reset(seed=seed)[1]["opponent"]
        seen = set()
        while not env.step(Action.STAND)[2]:
            seen.add(env.true_state.p2.action)
        assert (seen <= {Action.STAND, Action.STAND_B, Action.FORWARD_WALK, Action.DASH}) == (
            name == "kicker"
        )


@pytest.mark.parametrize("threads", [1, 3])
def test_a_function_plays_as_the_network_that_it_computes(threads):
    weights = np.random.default_rng(0).normal(size=(56, 174)).astype(np.float32)

    def policy(observation, mask):
        return np.where(mask, weights @ observation, -np.inf).argmax()

    def played(opponent):
        envs = FightingVectorEnv(
            4, threads=threads, observation="present", stepping="moves", opponent=opponent
        )
        icebreaker.export_mlp("same.net", [(weights, None)], envs, masked=True)
        envs.reset(seed=0)
        return steps(envs, 60)

    assert data_equivalence(played(policy), played("sac:weights=same.net"), exact=True)


def test_what_an_opponent_raises_comes_through_and_old_ones_are_let_go():
    class Model:
        def __call__(self, observation, mask):
            return self.answer

    model = Model()
    envs = FightingVectorEnv(4, threads=2, opponent=model)
    with pytest.raises(AttributeError, match="answer"):
        envs.reset(seed=0)
    model.answer = 0
    envs.reset(seed=0)
    model.answer = 56
    with pytest.raises(ValueError, match="chose 56"):
        steps(envs, 5)
    alive = weakref.ref(model)
    del model
    for _ in range(2):
        envs.reset(options={"opponent": "fsm"})
    gc.collect()
    assert alive() is None


def test_a_jar_is_an_opponent_and_its_fight_can_be_copied(official_game):
    env = gymnasium.make(SKIPPING, opponent="jar:thunder", hp=60, round_frames=900, rebalance=True)
    for seed in range(2):
        info = env.reset(seed=seed)[1]
        while "winner" not in info:
            info = env.step(Action.STAND)[4]
        assert info["winner"] == "opponent"
    env.reset(options={"side": "p2", "hp": 400})
    steps(env, 15)
    again = copy.deepcopy(env)
    assert again.unwrapped.true_state == env.unwrapped.true_state
    assert again.step(0)[4]["frame"] > env.unwrapped.true_state.frame
    with pytest.raises(ValueError, match="Did you mean 'Thunder'"):
        env.reset(options={"opponent": "jar:Thundr"})
    with pytest.raises(ValueError, match=r"cannot run jar:Thunder by the rules of 7\.1"):
        env.reset(options={"opponent": "jar:Thunder", "rules": "7.1"})


@pytest.mark.parametrize(("delay", "hidden"), [(0, 0), (1, 0), (6, 5), (15, 14), (30, 29)])
def test_the_delay_is_an_option(delay, hidden):
    def run(observation):
        env = FightingEnv(
            observation=observation,
            stepping="every-frame",
            delay=delay,
            opponent=lambda *_: "STAND",
        )
        env.reset(seed=0)
        for action in np.random.default_rng(0).integers(56, size=300):
            yield env.step(action)[0], env.game.observe(env.true_state, "p1", observation)

    seen, true = zip(*run("data"), strict=True)
    assert np.array_equal(seen[hidden:], true[: len(true) - hidden])
    own = [name.startswith("own.") for name in icebreaker.observation_columns("present")]
    assert all(np.array_equal(seen[own], true[own]) for seen, true in run("present"))


def test_an_action_means_its_name_and_not_its_number():
    env, envs = (
        FightingEnv(stepping="moves"),
        FightingVectorEnv(2, stepping="moves", opponent=kicker),
    )
    results = []
    for action in (Action.STAND_A, "stand_a", Action.STAND_A.gym_index):
        env.reset(seed=0)
        envs.reset(seed=0)
        results.append((env.step(action), envs.step(np.array([action, action]))))
    assert data_equivalence(results[0], results[2]) and data_equivalence(results[1], results[2])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"observaton": "data"}, "Did you mean 'observation'"),
        ({"java_env_path": "/ice"}, "FIGHTINGICE_HOME"),
        ({"port": 4242}, "no server to start"),
        ({"p2": "MctsAi"}, "Give opponent="),
        ({"frameskip": True}, "stepping="),
        ({"delay": 31}, "from 0 to 30"),
        ({"opponent": []}, "is empty"),
        ({"opponent": {"fsm": -1}}, "from 0 up"),
        ({"opponent": 3}, "3 is no opponent"),
        ({"opponent": "jar:MctsAi"}, "WSL" if sys.platform == "win32" else "FIGHTINGICE_HOME"),
        ({"opponent": "MctsAi"}, "'jar:MctsAi' for the real jar"),
        ({"opponent": "bot.py"}, "no file bot.py"),
        ({"hp": object()}, "cannot be a setting"),
    ],
)
def test_a_wrong_keyword_gives_one_clear_error(settings, message):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(ValueError, match=message):
            make(SKIPPING, **settings)
        gc.collect()


@pytest.mark.parametrize(
    "make",
    [
        lambda **settings: gymnasium.make(SKIPPING, **settings),
        lambda **settings: gymnasium.make_vec(SKIPPING, 2, **settings),
        icebreaker.TwoPlayerEnv,
        icebreaker.TwoPlayerVectorEnv,
    ],
)
@pytest.mark.filterwarnings("error")
def test_an_environment_says_what_it_chose(make):
    def said(**settings):
        with pytest.warns(icebreaker.DefaultsWarning) as caught:
            make(**settings)
        (warning,) = caught
        assert warning.filename == __file__
        return str(warning.message)

    assert "chose character='FLOE', rules='4.50', since FIGHTINGICE_HOME is not set" in said()
    assert "chose character='FLOE', since" in said(rules="7.1")
    assert "chose rules='4.50', since" in said(character="BERG")
    env = make(character="BERG", rules="7.1")
    env.reset(options={"hp": 50})
    with pytest.warns(icebreaker.DefaultsWarning, match="character='FLOE'"):
        env.reset(options={"character": None})


@pytest.mark.filterwarnings("error")
def test_what_the_games_folder_decides_is_said(monkeypatch, tmp_path):
    icebreaker.Game()
    shutil.copytree(ROOT / "simulator/characters/BERG", "data/characters/ZEN")
    Path("FightingICE.jar").write_text("styletrackers/")
    monkeypatch.setenv("FIGHTINGICE_HOME", str(tmp_path))
    folder = re.escape(str(tmp_path))
    for make in (FightingEnv, icebreaker.Game):
        with pytest.warns(icebreaker.DefaultsWarning, match=rf"'ZEN', rules='7.1'.*{folder}"):
            make()
    icebreaker.read_character("ZEN")
    monkeypatch.setenv("ICEBREAKER_RULES", "4.50")  # As a ladder tells its bots.
    assert (
        FightingEnv(character="ZEN").description["rules"] == icebreaker.Game("ZEN").rules == "4.50"
    )


def test_a_refused_reset_changes_nothing():
    env = FightingEnv(hp=np.int64(90))
    with pytest.raises(ValueError, match="fixed when the environment is made"):
        env.reset(options={"hp": 10, "stepping": "moves"})
    with pytest.raises(ValueError, match="no character"):
        env.reset(options={"hp": 10, "character": "NOBODY"})
    assert env.reset()[1]["hp"] == 90
