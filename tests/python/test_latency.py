"""--latency, and the stepping of the organisers' language-model sample."""

import itertools
import pickle
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import result_of, run

SAMPLE = {"observation": "prompt", "stepping": "command-center"}

BUTTON_BOT = """
from pyftg import AIInterface, Key
from pyftg.aiinterface.command_center import CommandCenter

class Buttons(AIInterface):
    def name(self): return "Buttons"
    def is_blind(self): return False
    def initialize(self, game, is_p1):
        self.center, self.is_p1, self.key = CommandCenter(), is_p1, Key()
    def get_information(self, frame, control): self.frame = frame
    def processing(self):
        if self.frame.empty_flag:
            return
        self.center.set_frame_data(self.frame, self.is_p1)
        if not self.center.get_skill_flag():
            self.center.command_call("A B C")
        self.key = self.center.get_skill_key()
    def input(self): return self.key
    def get_audio_data(self, audio): pass
    def get_screen_data(self, screen): pass
    def round_end(self, result): pass
    def game_end(self): pass
"""


def keys_in(file, side=0):
    return [int(pair[side]) for pair in icebreaker.read_replay(file, character="FLOE").keys]


def spells(keys):
    return [(key, len(list(run))) for key, run in itertools.groupby(keys)]


def played_keys(agent, *options, opponent="fsm", folder="kept"):
    terms = "--rounds", 1, "--round-frames", 400, "--openings", "never"
    result_of("match", agent, opponent, *terms, "--replays", folder, *options)
    return keys_in(next(Path(folder).glob("*.dat")))


def test_the_last_key_is_held_while_an_answer_is_late():
    env = icebreaker.FightingEnv(latency=100, openings="never", **SAMPLE)
    frames = [env.reset(seed=1)[1]["frame"]]
    for action in ("STAND_A", "STAND_D_DF_FB", "CROUCH"):
        assert env.prompt()["frame num"] == frames[-1] - 15
        frames.append(env.step(action)[4]["frame"])
    assert np.diff(frames).tolist() == [7, 9, 7]
    env.save_replay("late.dat")
    key = icebreaker.Key
    motion = [(key.DOWN, 1), (key.DOWN | key.RIGHT, 1), (key.RIGHT | key.B, 7)]
    assert spells(keys_in("late.dat")) == [(0, 21), (key.A, 7), *motion, (key.DOWN, 1)]


def test_a_pyftg_bot_is_charged_for_its_commands_and_not_for_their_keys():
    Path("buttons.py").write_text(BUTTON_BOT)
    assert spells(played_keys("buttons.py", "--latency", "50,0"))[:6] == [
        *[(0, 18), (1, 1), (2, 1), (4, 4)],
        *[(1, 1), (2, 1)],
    ]


def test_a_search_is_charged_for_every_answer():
    lengths = [length for _, length in spells(played_keys("utility", "--latency", "100,0")[30:])]
    assert len(lengths) > 5
    assert all(length % 7 == 0 for length in lengths[1:-1])


def test_the_teacher_plays_alike_natively_strictly_as_a_function_and_in_an_environment():
    name = "teacher:temperature=0"
    native = played_keys(name, "--latency", "100,0")
    assert native == played_keys(name, "--latency", "100,0", "--strict", folder="strict")

    teacher = icebreaker.Teacher(icebreaker.Game(round_frames=400), name=name)
    env = icebreaker.FightingEnv(
        opponent="fsm", latency=100, round_frames=400, openings="never", **SAMPLE
    )
    answers, over = {}, False
    observation, _ = env.reset(seed=1)
    while not over:
        answers[observation.tobytes()] = label = teacher.label(env.prompt())
        observation, _, over, _, _ = env.step(label)
    env.save_replay("env.dat")
    assert keys_in("env.dat") == native

    policy = icebreaker.as_policy(lambda seen, _: answers.get(seen.tobytes(), "CROUCH"), **SAMPLE)
    terms = {"rounds": 1, "round_frames": 400, "openings": "never", "latency": (100, 0)}
    icebreaker.match(policy, "fsm", replays="function", progress=False, **terms)
    assert keys_in(next(Path("function").glob("*.dat"))) == native


def test_an_opponent_may_be_late_too_and_a_copy_goes_on_alike():
    env = icebreaker.FightingEnv(opponent="utility", latency=(50, 100), openings="never")
    env.reset(seed=2)
    for _ in range(15):
        env.step("CROUCH_B")
    copy = pickle.loads(pickle.dumps(env))
    for _ in range(15):
        assert np.array_equal(env.step("STAND_B")[0], copy.step("STAND_B")[0])
    env.save_replay("both.dat")
    assert all(length % 7 == 0 for _, length in spells(keys_in("both.dat", 1)[30:])[1:-1])


def test_latency_is_part_of_a_run():
    command = "match", "fsm", "random", "--round-frames", 100, "--out", "run"
    assert "give --latency 100,0" in run(*command, "--latency", 100).stdout
    assert "latency: [100,100] there, [0,0] now" in run(*command).stderr
    with pytest.raises(ValueError, match="latency is a whole number from 0"):
        icebreaker.FightingEnv(latency=-1)
