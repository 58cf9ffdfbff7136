import json
import multiprocessing
import subprocess

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import icebreaker
from conftest import PROGRAM, needs_linux

IDS = [f"Fightingice{a}{b}-v0" for a in ("Data", "Display") for b in ("NoFrameskip", "Frameskip")]
SKIPPING, EVERY_FRAME = "FightingiceDataFrameskip-v0", "FightingiceDataNoFrameskip-v0"
STAND, STAND_A, DASH, STAND_GUARD, FIREBALL = 37, 38, 29, 49, 44


def play(env, seed, **options):
    observation, info = env.reset(seed=seed, options=options)
    observations, rewards = [observation], []
    for action in np.random.default_rng(0).integers(56, size=4000):
        observation, reward, over, _, info = env.step(action)
        observations.append(observation)
        rewards.append(reward)
        if over:
            break
    return np.array(observations), rewards, info


@pytest.mark.parametrize("name", IDS)
def test_passes_gymnasiums_checker(name):
    check_env(gymnasium.make(name, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize("name", IDS)
def test_rewards_add_up_to_the_lead_and_the_winner_is_named(name):
    _, rewards, info = play(gymnasium.make(name), 1, opponent="fsm")
    assert sum(rewards) == info["hp"] - info["opponent_hp"] < 0
    assert info["winner"] == "opponent"


def test_a_seed_repeats_and_the_opponent_can_change():
    env = gymnasium.make(SKIPPING, side="p2", character="berg")
    first = play(env, 1)[0]
    assert np.array_equal(first, play(env, 1)[0])
    assert not np.array_equal(first, play(env, 2)[0])
    assert not np.array_equal(first, play(env, 1, opponent="utility")[0])


def test_data_is_fourteen_frames_late_and_the_present_is_not():
    def steps_until_the_jab_shows(observation):
        runs = []
        for action in (STAND, STAND_A):
            env = gymnasium.make(EVERY_FRAME, observation=observation)
            env.reset(seed=0)
            runs.append([env.step(action if i == 0 else STAND)[0] for i in range(20)])
        return next(i for i in range(20) if not np.array_equal(runs[0][i], runs[1][i]))

    assert steps_until_the_jab_shows("data") == 14
    assert steps_until_the_jab_shows("present") == 0
    assert steps_until_the_jab_shows("display") <= 5


def test_frameskip_waits_for_keys_and_control():
    def frames_taken(action, stepping="frameskip"):
        env = gymnasium.make(SKIPPING, stepping=stepping)
        before = env.reset(seed=0)[1]["frame"]
        return env.step(action)[4]["frame"] - before

    assert frames_taken(STAND) == frames_taken(STAND_GUARD) == 2
    assert frames_taken(STAND_A) > 10
    assert frames_taken(STAND_GUARD, "long-guards") == 50


def test_the_mask_follows_stance_and_energy():
    env = gymnasium.make(SKIPPING)
    mask = env.reset(seed=0)[1]["action_mask"]
    allowed = {name for name, open_ in zip(env.unwrapped.action_names, mask, strict=True) if open_}
    assert {"STAND_A", "DASH"} <= allowed
    assert not {"AIR_A", "STAND_D_DF_FC", "DOWN"} & allowed


def test_pictures_are_grey_and_render_is_rgb():
    env = gymnasium.make("FightingiceDisplayFrameskip-v0", render_mode="rgb_array")
    picture = env.reset(seed=0)[0]
    assert (picture.shape, picture.dtype) == ((64, 96, 1), np.uint8)
    assert env.render().shape[2] == 3
    assert not np.array_equal(picture, env.step(DASH)[0])


def test_each_of_a_vector_plays_as_a_single_one_and_then_begins_again():
    envs = gymnasium.make_vec(SKIPPING, 3, opponent="rhea:generations=0")
    assert isinstance(envs, icebreaker.FightingVectorEnv)
    alone, rewards, _ = play(gymnasium.make(SKIPPING, opponent="rhea:generations=0"), 12)
    envs.reset(seed=10)
    for i, action in enumerate(np.random.default_rng(0).integers(56, size=len(rewards))):
        observations, reward, over, _, info = envs.step(np.full(3, action))
        assert np.array_equal(observations[2], alone[i + 1])
        assert reward[2] == rewards[i]
    assert over[2] and info["_winner"][2]
    assert envs.step(np.zeros(3, int))[4]["hp"][2] == 400


def test_a_saved_episode_verifies(tmp_path):
    env = gymnasium.make(SKIPPING)
    info = play(env, 3)[2]
    env.unwrapped.save_replay(tmp_path / "episode.dat")
    said = subprocess.check_output([PROGRAM, "replay", "verify", tmp_path / "episode.dat"])
    assert f"{info['frame']} frames match" in said.decode()


@pytest.mark.parametrize(
    ("mask_from", "settings", "export"),
    [
        (None, {}, {}),
        ("method", {}, {}),
        ("info", {}, {"masked": True}),
        (None, {"stepping": "moves"}, {"masked": False}),
    ],
)
def test_an_exported_network_plays_as_it_does_in_python(tmp_path, mask_from, settings, export):
    random = np.random.default_rng(1)
    first = random.normal(size=(20, 143)), random.normal(size=20)
    second = random.normal(size=(56, 20)), random.normal(size=56)
    second[1][FIREBALL] += 20  # It is seldom affordable, so that the mask matters.
    env = gymnasium.make(SKIPPING, opponent="fsm", openings="never", **settings)
    observation, info = env.reset(seed=0)
    while "winner" not in info:
        scores = second[0] @ np.tanh(first[0] @ observation + first[1]) + second[1]
        if mask_from:
            mask = env.unwrapped.action_masks() if mask_from == "method" else info["action_mask"]
            scores[mask == 0] = -np.inf
        observation, _, _, _, info = env.step(scores.argmax())
    icebreaker.export_mlp(tmp_path / "my.net", [first, "tanh", second], env, **export)

    def played(overrides=""):
        match = ["match", f"sac:weights=my.net{overrides}", "fsm", "--openings", "never", "--json"]
        result = json.loads(subprocess.check_output([PROGRAM, *match], cwd=tmp_path))["rounds"][0]
        return result["p1_hp"], result["p2_hp"], result["frames"]

    assert played() == (info["hp"], info["opponent_hp"], info["frame"])
    assert played(",mask=off" if mask_from else ",mask=on") != played()


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="Did you mean 'random'"):
        gymnasium.make(SKIPPING, opponent="randon")
    with pytest.raises(ValueError, match="Did you mean 'opponent'"):
        gymnasium.make(SKIPPING, oponent="fsm")
    env = gymnasium.make(SKIPPING).unwrapped
    env.reset(seed=0)
    with pytest.raises(ValueError, match="56"):
        env.step(56)


def test_a_jump_ends_otherwise_under_the_rules_of_7_1():
    def frames_of_a_jump(**settings):
        env = gymnasium.make(SKIPPING, opponent="fsm", stepping="moves", **settings)
        env.reset(seed=1)
        jump = env.unwrapped.action_names.index("BACK_JUMP")
        return [env.step(action)[-1]["frame"] for action in (jump, *[STAND] * 60)]

    assert frames_of_a_jump() == frames_of_a_jump(rules="4.50")
    assert frames_of_a_jump(rules="7.1") != frames_of_a_jump()
    with pytest.raises(ValueError, match="rule set"):
        frames_of_a_jump(rules="8")


def test_hp_time_mode_and_length_are_options():
    env = gymnasium.make("FightingiceDataFrameskip-v0", hp=(900, 50), side="p2", opponent="fsm")
    _, info = env.reset(seed=1)
    assert (info["hp"], info["opponent_hp"]) == (900, 50)
    env.reset(seed=1, options={"time_mode": True, "round_frames": 900})
    over, total = False, 0
    while not over:
        _, reward, over, _, info = env.step(0)
        total += reward
    assert (info["frame"], info["opponent_hp"], info["knockout"]) == (900, 0, False)
    assert total == info["hp"] < 0
    with pytest.raises(ValueError, match="hp is a whole number"):
        env.reset(options={"hp": 0})


def run_many(count=37, steps=150, **settings):
    envs = gymnasium.make_vec(SKIPPING, count, side="random", hp=40, **settings)
    results = [envs.reset(seed=5)]
    for actions in np.random.default_rng(0).integers(56, size=(steps, count)):
        results.append(envs.step(actions))
    return envs, results


@pytest.mark.parametrize("opponent", ["random", "ppo"])
def test_threads_change_nothing_and_earlier_results_stay_as_they_were(opponent):
    settings = {"opponent": opponent, "observation": "present", "stepping": "moves"}
    _, alone = run_many(**settings)
    assert sum(result[2].sum() for result in alone[1:]) > 37
    assert not np.array_equal(alone[1][0], alone[2][0])
    assert data_equivalence(run_many(threads=3, **settings)[1], alone, exact=True)
    first = run_many(count=1, steps=0, threads=8, **settings)[1][0][0]
    assert np.array_equal(first[0], alone[0][0][0])


def test_resetting_some_leaves_the_rows_of_the_rest():
    envs, results = run_many(count=4, steps=3)
    before = results[-1][0].copy()
    results[-1][0][:] = 0  # As a wrapper may.
    after, _ = envs.reset(options={"reset_mask": np.array([True, False, True, False])})
    assert np.array_equal(after[1::2], before[1::2])
    assert not np.array_equal(after[0], before[0])


@pytest.mark.parametrize(
    "mask", [[True] * 3, [True] * 5, [[True] * 2] * 2, True, [0, 1, 2, 3], [0.5] * 4, ["no"] * 4]
)
def test_a_wrong_reset_mask_is_refused_and_changes_nothing(mask):
    (envs, _), (untouched, _) = run_many(count=4, steps=3), run_many(count=4, steps=3)
    with pytest.raises(ValueError, match="True or False for each of the 4"):
        envs.reset(seed=1, options={"reset_mask": np.array(mask), "hp": 7})
    assert data_equivalence(envs.reset(), untouched.reset(), exact=True)


def test_the_first_reset_is_of_all_and_seeds_are_checked():
    envs = gymnasium.make_vec(SKIPPING, 2)
    with pytest.raises(ValueError, match="leaves out environment 1"):
        envs.reset(options={"reset_mask": np.array([True, False])})
    for seed in (-1, 1.5, [1, "2"]):
        with pytest.raises(ValueError, match="A seed is a whole number"):
            envs.reset(seed=seed)
    seeds = (3, np.int64(3), np.array([3, 4]))
    played = [(envs.reset(seed=seed), envs.step([STAND_A] * 2)) for seed in seeds]
    assert all(data_equivalence(each, played[0], exact=True) for each in played)


@pytest.mark.filterwarnings("ignore:.*fork")
@needs_linux
def test_a_forked_copy_goes_on_without_its_threads():
    envs, _ = run_many(steps=1, threads=2)
    actions = np.full(envs.num_envs, DASH)
    reader, writer = multiprocessing.Pipe(duplex=False)

    def step_and_close():
        observations = envs.step(actions)[0]
        envs.close()
        writer.send(observations)

    child = multiprocessing.get_context("fork").Process(target=step_and_close)
    child.start()
    writer.close()
    assert np.array_equal(reader.recv(), envs.step(actions)[0])
    child.join()


@pytest.mark.parametrize("threads", [0, -1, 1.5, "two", 5000])
def test_a_wrong_thread_count_is_named(threads):
    with pytest.raises(ValueError, match="from 1 to 1024 threads"):
        gymnasium.make_vec(SKIPPING, 4, threads=threads)
