"""A fault never helps its owner, and thinking takes time."""

import pytest

from conftest import result_of, rounds_won, run
from ladders import ONE_ROUND, causes_in, games_in, pyftg_bot, write

SHORT = ("--character", "FLOE", "--round-frames", 200)
SPIN = "end = time.thread_time() + 0.05\n        while time.thread_time() < end: pass"


def timing_of(result, agent):
    return next(each for each in result["timing"] if each["agent"] == agent)


@pytest.mark.parametrize(
    "deed", ["1 / 0", "exit()", "__import__('os').abort()", "__import__('time').sleep(1000)"]
)
def test_the_finished_rounds_stand_and_the_rest_are_lost(deed):
    write("sound.py", pyftg_bot())
    write("bot.py", pyftg_bot(processing=f"if self.round == 2: {deed}"))
    game = ("fsm", *SHORT, "--patience", 5, "--openings", "never")
    whole = result_of("match", "sound.py", *game)["rounds"]
    rounds = result_of("match", "bot.py", *game)["rounds"]
    hp = [(each["p1_hp"], each["p2_hp"]) for each in rounds]
    assert hp == [(whole[0]["p1_hp"], whole[0]["p2_hp"]), (0, 400), (0, 400)]
    assert ["forfeit" in each for each in rounds] == [False, True, True]


def test_a_fault_after_the_last_round_changes_no_result():
    write("bot.py", pyftg_bot() + "    def close(self): raise OSError('full')\n")
    result = result_of("match", "bot.py", "fsm", *ONE_ROUND)
    assert "after its last round" in causes_in(result)
    assert ["forfeit" in each for each in result["rounds"]] == [False]


def test_a_bot_that_fails_when_it_is_losing_gains_nothing():
    write(
        "bot.py",
        """
        def act(observation, mask, bug=False):
            if bug and observation[0] < observation[65]: raise ValueError
            return 'STAND_B'
        """,
    )
    terms = ("--character", "FLOE", "--rounds", 1, "--hp", 60, "--round-frames", 900)
    both = ("bot.py:bug=true", "bot.py")
    result = result_of("compare", *both, "--against", "random", "--games", 24, *terms)
    assert len(result["rounds"]) == 24 and result["faults"][0]["forfeited_games"] > 0
    assert result["outcome"] != "better"
    assert rounds_won(result | {"rounds": of(result, both[0])}, both[0]) <= rounds_won(
        result | {"rounds": of(result, both[1])}, both[1]
    )


def of(result, agent):
    return [each for each in result["rounds"] if agent in (each["p1"], each["p2"])]


def test_in_time_mode_a_forfeit_is_worse_than_playing_on():
    write("bot.py", pyftg_bot(processing="if self.frames == 150: 1 / 0"))
    (lost,) = result_of("match", "bot.py", "fsm", "--time-mode", *ONE_ROUND)["rounds"]
    assert lost["p1_hp"] <= -400 and lost["p2_hp"] == 0


def test_a_league_places_a_failing_bot_last_and_keeps_the_others_wins():
    write("bot.py", pyftg_bot(processing="if self.frames == 150: 1 / 0"))
    result = result_of("league", "bot.py", "fsm", "--against", "random", *ONE_ROUND)
    table = [(row["agent"], row["place"], row["won"]) for row in result["leagues"][0]["table"]]
    assert table == [("fsm", 1, 2), ("bot.py", 2, 0)]


def test_tuning_says_that_its_opponent_failed_and_refuses_one_that_never_plays():
    write("weak.py", pyftg_bot(processing="if self.frames == 150: 1 / 0"))
    write("broken.py", "def act(")
    brief = ("--set", "generations=1,population=2,games=1,confirmation=2", "--profiles", "mine")
    tune = ("tune", "fsm", *brief, *ONE_ROUND, "--against")
    assert "ZeroDivisionError" in " ".join(result_of(*tune, "weak.py")["warnings"])
    refused = run(*tune, "broken.py")
    assert refused.returncode == 2 and "SyntaxError" in refused.stderr


def test_a_python_that_cannot_start_is_not_the_bots_fault():
    write("bot.py")
    write("broken", "#!/bin/sh\nexit 9\n").chmod(0o755)
    result = result_of("match", "bot.py", "fsm", "--python", "./broken", *ONE_ROUND)
    assert result["rounds"] == [] and result["faults"][0]["unscored_games"] == 1


def test_a_run_in_which_no_frame_was_played_has_failed():
    write("bot.py", "import no_such_thing")
    assert run("match", "bot.py", "fsm", *ONE_ROUND).returncode == 1


def test_a_slow_bot_misses_frames_under_strict_and_is_only_late_in_lock_step():
    write("slow.py", "import time\n" + pyftg_bot(processing=SPIN))
    game = ("match", "slow.py", "random", "--character", "FLOE", "--rounds", 1)
    strict = timing_of(result_of(*game, "--round-frames", 120, "--strict"), "slow.py")
    assert 80 <= strict["missed_frames"] < 120  # It is asked on one frame in four.
    waited_for = timing_of(result_of(*game, "--round-frames", 30), "slow.py")
    assert (waited_for["missed_frames"], waited_for["late_share"]) == (0, 1)


def test_a_league_is_played_in_real_time():
    write("slower.py", "import time\n" + pyftg_bot(processing=SPIN))
    terms = ("--character", "FLOE", "--rounds", 1, "--round-frames", 20, "--time-mode")
    result = result_of("league", "slower.py", "fsm", *terms, "--out", "run")
    assert timing_of(result, "slower.py")["missed_frames"] >= 10 * len(games_in()) > 0


def test_work_in_another_process_is_charged_and_waiting_is_not():
    burn = "import time\\nwhile time.process_time() < 0.3: pass"
    child = f"if self.frames == 100: subprocess.run([sys.executable, '-c', '{burn}'])"
    write("busy.py", "import subprocess, sys\n" + pyftg_bot(processing=child))
    write("idle.py", "import time\n" + pyftg_bot(processing="if self.frames == 100: time.sleep(2)"))
    result = result_of("match", "busy.py", "idle.py", "--strict", *ONE_ROUND)
    assert timing_of(result, "busy.py")["missed_frames"] >= 15
    assert timing_of(result, "idle.py")["max_ms"] < 1000
