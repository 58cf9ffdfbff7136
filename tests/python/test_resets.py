"""Autoreset modes, episodes from a given state, and style scores."""

import pickle
import shutil

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import icebreaker
from bots.kicker import Kicker
from conftest import ROOT
from icebreaker import Action, Key
from policies import FLOE, VIEWS, Hasher

ID = "FightingiceDataFrameskip-v0"
BRIEF = {**FLOE, "round_frames": 200}


def actions(steps, count):
    return np.random.default_rng(0).integers(56, size=(steps, count))


def test_same_step_autoreset_gives_what_next_step_does_a_step_sooner():
    same = gymnasium.make_vec(ID, 3, autoreset_mode=AutoresetMode.SAME_STEP, **BRIEF)
    singles = [gymnasium.make_vec(ID, 1, **BRIEF) for _ in range(3)]
    assert same.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    same.reset(seed=4)
    for index, single in enumerate(singles):
        single.reset(seed=4 + index)
    endings = 0
    for chosen in actions(40, 3):
        observations, rewards, over, _, info = same.step(chosen)
        assert ("final_obs" in info) == over.any()
        assert "winner" not in info
        for index, single in enumerate(singles):
            (seen,), (reward,), (ended,), _, own = single.step(chosen[index : index + 1])
            assert (reward, ended) == (rewards[index], over[index])
            if over.any():
                assert info["_final_obs"][index] == info["final_info"]["_hp"][index] == ended
            if ended:
                endings += 1
                assert np.array_equal(info["final_obs"][index], seen)
                assert info["final_info"]["winner"][index] == own["winner"][0]
                (seen,), _, _, _, own = single.step(chosen[:1])
            assert np.array_equal(observations[index], seen)
            assert np.array_equal(info["action_mask"][index], own["action_mask"][0])
    assert endings >= 6


def test_same_step_info_has_the_keys_of_gymnasiums_own():
    def keys_at_the_end(envs):
        envs.reset(seed=0)
        info = next(i for a in actions(99, 1) if "final_obs" in (i := envs.step(a)[4]))
        return set(info), set(info["final_info"])

    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    theirs = gymnasium.make_vec(ID, 1, "sync", vector_kwargs=mode, **BRIEF)
    assert keys_at_the_end(gymnasium.make_vec(ID, 1, **mode, **BRIEF)) == keys_at_the_end(theirs)


def test_two_players_reset_in_the_same_step_too():
    envs = icebreaker.TwoPlayerVectorEnv(2, autoreset_mode="same-step", **BRIEF)
    envs.reset(seed=0)
    info = next(i for _ in range(200) if "final_obs" in (i := envs.step(np.zeros((2, 2), int))[4]))
    ended = info["_final_obs"]
    assert (info["final_info"]["frame"][ended] == 200).all()
    assert (info["frame"][ended] < 100).all()


def test_without_autoreset_a_finished_round_must_be_reset():
    envs = icebreaker.FightingVectorEnv(2, autoreset_mode="Disabled", **BRIEF)
    envs.reset(seed=0)
    over = next(o for a in actions(99, 2) if (o := envs.step(a)[2]).any())
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step(np.zeros(2, int))
    envs.reset(options={"reset_mask": over})
    envs.step(np.zeros(2, int))
    with pytest.raises(ValueError, match="SameStep"):
        icebreaker.FightingVectorEnv(2, autoreset_mode="soon", **BRIEF)


def cornered(game):
    state = game.standing(100)
    state.frame, state.p1.hp, state.p2.energy = 3300, 120, 300
    return state


@pytest.mark.parametrize("view", VIEWS, ids="-".join)
def test_an_episode_begins_from_the_state_and_its_rewards_from_there(view):
    env = icebreaker.FightingEnv(observation=view[0], stepping=view[1], opponent="fsm", **FLOE)
    start = cornered(icebreaker.Game("FLOE"))
    observation, info = env.reset(seed=0, options={"state": start})
    assert env.true_state == start
    if not view[0].startswith(("display", "sound")):
        assert np.array_equal(observation, env.game.observe(start, "p1", view[0]))
    total = 0
    while "winner" not in info:
        _, reward, _, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += reward
    assert total == (info["hp"] - 120) - (info["opponent_hp"] - 400)
    env.reset()
    assert env.true_state.frame < 100


def test_unlike_hp_is_no_reward():
    env = icebreaker.FightingEnv(hp=(400, 100), opponent=lambda o, m: "STAND", **BRIEF)
    env.reset(seed=0)
    assert env.step("STAND")[1] == 0


@pytest.mark.parametrize("delay", [0, 15, 20])
def test_the_delay_grows_back_from_the_given_state(delay):
    env = icebreaker.FightingEnv(stepping="every-frame", delay=delay, **FLOE)
    env.reset(seed=0, options={"state": cornered(icebreaker.Game("FLOE"))})
    states = [env.true_state]
    for step in range(1, 40):
        observation = env.step("BACK_STEP")[0]
        states.append(env.true_state)
        shown = states[max(0, step - max(delay - 1, 0))]
        assert np.array_equal(observation, env.game.observe(shown, "p1", "data"))


@pytest.mark.parametrize("agent", [*icebreaker.agent_names(), Hasher("present", "moves")], ids=str)
def test_every_opponent_fights_on_from_a_state(agent):
    env = icebreaker.FightingEnv(opponent=agent, openings="never", **FLOE)
    env.reset(seed=0, options={"state": cornered(icebreaker.Game("FLOE"))})
    keys = set()
    while not env.step("STAND")[2]:
        keys.add(env.true_state.p2.key)
    assert keys - {Key.NONE}


def test_states_for_a_vector_and_for_two_players_and_in_a_pickle():
    game = icebreaker.Game("FLOE")
    starts = [cornered(game), game.standing(300), game.start()]
    envs = icebreaker.FightingVectorEnv(3, observation="present", stepping="moves", **FLOE)
    envs.reset(seed=0, options={"state": starts})
    assert [envs.true_state(index).frame for index in range(3)] == [3300, 1, 1]
    envs.step(np.full(3, Action.DASH.gym_index))
    twin = pickle.loads(pickle.dumps(envs))
    for chosen in actions(10, 3):
        assert np.array_equal(envs.step(chosen)[0], twin.step(chosen)[0])
    both = icebreaker.TwoPlayerEnv(**FLOE)
    assert both.reset(options={"state": starts[0]})[1]["p1"]["hp"] == 120


def test_a_state_that_cannot_begin_an_episode_says_why():
    env, start = icebreaker.FightingEnv(**FLOE), cornered(icebreaker.Game("FLOE"))
    env.reset(options={"state": start})
    with pytest.raises(ValueError, match="began from a given state"):
        env.save_replay("round.dat")
    for options, message in [
        ({"state": "cornered"}, "is a State"),
        ({"state": start, "opponent": Kicker}, "from its beginning"),
        ({"state": start, "opponent": "fsm", "round_frames": 600}, "round is over"),
    ]:
        with pytest.raises(ValueError, match=message):
            env.reset(options=options)


@pytest.fixture
def styled():
    """Style goes by a character's name."""
    for name, like in [("GARNET", "FLOE"), ("NEZ", "SLEET")]:
        shutil.copytree(ROOT / "simulator/characters" / like, f"characters/{name}")
    return {"characters": "characters", "character": "GARNET", "rules": "7.1"}


def test_info_has_the_style_scores_that_a_replay_has(styled):
    env = icebreaker.FightingEnv(opponent_character="NEZ", side="p2", time_mode=True, **styled)
    envs = icebreaker.FightingVectorEnv(
        1, opponent_character="NEZ", side="p2", time_mode=True, **styled
    )
    _, info = env.reset(seed=0)
    envs.reset(seed=0)
    for chosen in actions(999, 1):
        info, many = env.step(chosen[0])[4], envs.step(chosen)[4]
        for key in ("style", "opponent_style"):
            assert info[key] == {name: many[key][name][0] for name in info[key]}
        if "winner" in info:
            break
    assert list(info["style"]) == ["comboCount", "ProximityScore", "corneredFrames"]
    assert info["style"]["ProximityScore"] != 0
    env.save_replay("round.dat")
    last = icebreaker.read_replay("round.dat", game=env.game).state(-1)
    for state in (last, env.true_state):
        assert info["style"] == env.game.style_scores(state, "p2")
        assert info["opponent_style"] == env.game.style_scores(state, "p1")


def test_only_a_character_with_a_style_has_scores(styled):
    assert "style" not in icebreaker.FightingEnv(**FLOE).reset()[1]
    infos = icebreaker.TwoPlayerEnv(opponent_character="BERG", **styled).reset()[1]
    assert ("style" in infos["p1"], "style" in infos["p2"]) == (True, False)
    info = icebreaker.TwoPlayerVectorEnv(2, opponent_character="BERG", **styled).reset()[1]
    assert ("p1_style" in info, "p2_style" in info) == (True, False)
