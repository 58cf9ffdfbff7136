"""Several threads on one object, and Ctrl-C in a long call."""

import contextlib
import copy
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from gymnasium.error import ResetNeeded

from icebreaker import Agent, FightingEnv, FightingVectorEnv, Game, TwoPlayerEnv, TwoPlayerVectorEnv


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.result() for future in [pool.submit(call) for call in calls]]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("kind", [FightingVectorEnv, TwoPlayerVectorEnv])
def test_two_threads_steps_are_played_one_after_the_other(kind, threads):
    shared, alone = (kind(64, threads=threads, hp=30) for _ in range(2))
    actions = np.full(shared.action_space.shape, 29)

    def results(envs, steps):
        return [envs.step(actions)[0].tobytes() for _ in range(steps)]

    for envs in (shared, alone):
        envs.reset(seed=1)
    first, second = together(lambda: results(shared, 300), lambda: results(shared, 300))
    assert sorted(first + second) == sorted(results(alone, 600))


@pytest.mark.parametrize("kind", [FightingEnv, TwoPlayerEnv])
def test_one_thread_may_step_while_others_reset_read_and_copy(kind):
    env = kind("rgb_array", hp=20, rebalance=True)
    env.reset(seed=0)

    def step():
        for action in range(3000):
            with contextlib.suppress(ResetNeeded):
                env.step({"p1": action % 56, "p2": 29} if kind is TwoPlayerEnv else action % 56)

    def reset():
        for character in ["FLOE", "BERG"] * 50:
            env.reset(options={"character": character})

    def read():
        for _ in range(100):
            assert env.render().any()
            assert copy.deepcopy(env).game.p1.name in ("FLOE", "BERG")

    together(step, reset, read)


def test_closing_from_another_thread_ends_the_steps_with_an_error():
    playing = threading.Event()
    envs = FightingVectorEnv(8, threads=2, opponent=lambda *_: playing.set() or 0)

    def play():
        with pytest.raises(ValueError, match="is closed"):
            envs.reset(seed=0)
            while True:
                envs.step(np.zeros(8, int))

    together(play, lambda: (playing.wait(), envs.close()))


@pytest.mark.parametrize("threads", [1, 2])
def test_closing_from_inside_a_step_ends_the_steps_with_an_error(threads):
    envs = FightingVectorEnv(8, threads=threads, opponent=lambda *_: envs.close() or 0)
    with pytest.raises(ValueError, match="is closed"):
        envs.reset(seed=0)
        for _ in range(5):
            envs.step(np.zeros(8, int))


@pytest.mark.parametrize("threads", [1, 2])
def test_an_opponent_may_not_step_its_own_environment(threads):
    calls, actions = [], np.zeros(4, int)
    envs = FightingVectorEnv(4, threads=threads, opponent=lambda *_: calls[-1]() if calls else 0)
    envs.reset(seed=0)
    for call in (envs.reset, lambda: envs.step(actions), lambda: copy.deepcopy(envs)):
        calls.append(call)
        with pytest.raises(RuntimeError, match="inside its own step"):
            for _ in range(5):
                envs.step(actions)


def test_an_opponent_may_read_its_environment_unless_other_threads_play_it():
    frames = []

    def opponent(observation, mask):
        frames.append(envs.true_state(0).frame)
        return 0

    envs = FightingVectorEnv(2, opponent=opponent, stepping="every-frame")
    envs.reset(seed=0)
    envs.step(np.zeros(2, int))
    assert frames[0] >= 16
    envs = FightingVectorEnv(2, threads=2, opponent=opponent, stepping="every-frame")
    with pytest.raises(RuntimeError, match="threads=1"):
        envs.reset(seed=0)
        envs.step(np.zeros(2, int))


def test_two_threads_may_share_an_agent():
    game = Game()
    shared, alone = (Agent("random", game, "p1") for _ in range(2))

    def answers(agent, count):
        return [(agent.key(game.start()), int(agent.move(game.start()))) for _ in range(count)]

    first, second = together(lambda: answers(shared, 300), lambda: answers(shared, 300))
    for own, expected in zip(zip(*first, *second), zip(*answers(alone, 600)), strict=True):  # noqa: B905
        assert sorted(own) == sorted(expected)


def test_a_jar_outlives_the_thread_that_reset_it(official_game):
    env = FightingEnv(opponent="jar:Thunder", round_frames=300)
    thread = threading.Thread(target=env.reset)
    thread.start()
    thread.join()
    while os.path.exists(f"/proc/self/task/{thread.native_id}"):  # join() returns a little sooner.
        os.sched_yield()
    info = {}
    while "winner" not in info:
        info = env.step(0)[4]
    assert info["frame"] == 300


@contextlib.contextmanager
def interrupted_by_a_thread():
    """For Windows, which has no timer of processor time."""

    def press(when):
        while time.process_time() < when:
            time.sleep(0.005)
        signal.raise_signal(signal.SIGINT)

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press, args=[time.process_time() + 0.05]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGINT, earlier)


@contextlib.contextmanager
def interrupted_by_a_timer():
    """By Ctrl-C's own handler, once the process has worked for a twentieth of a second."""
    earlier = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


interrupted = interrupted_by_a_thread if sys.platform == "win32" else interrupted_by_a_timer


def test_ctrl_c_ends_rollouts():
    game = Game(time_mode=True, round_frames=54_000)
    # These would take hours, so the test ends only if the call does.
    with interrupted():
        game.rollouts(game.start(), 54_000, 20_000_000)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_long_step_and_the_environments_go_on(threads):
    count, settings = 96, {"stepping": "long-guards", "openings": "never"}
    envs = FightingVectorEnv(count, threads=threads, opponent="rhea:generations=500", **settings)
    before = envs.reset(seed=0)[1]["frame"]
    with interrupted():
        envs.step(np.full(count, "STAND_GUARD"))
    frames = np.array([envs.true_state(index).frame for index in range(count)])
    assert 0 < (frames > before).sum() < count
    unchanged = envs.reset(options={"reset_mask": np.zeros(count, bool)})[1]["frame"]
    assert np.array_equal(unchanged, frames)
