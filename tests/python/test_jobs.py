"""ladder() and its kin."""

import json
import os
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import result_of
from ladders import games_in, write
from policies import FLOE, SHORT, Hasher


def hps(result):
    return [(row["p1_hp"], row["p2_hp"], row["frames"]) for row in result.rounds]


def without_timing(journal):
    lines = [json.loads(line) for line in Path(journal).read_text().splitlines()]
    return [{key: line[key] for key in line if key != "effort"} for line in lines]


def test_it_gives_the_command_lines_journal_and_figures():
    agents = ["random", "fsm", "utility"]
    result = icebreaker.ladder(agents, games=6, seed=3, hp=(200, 200), jobs=1, out="a")
    theirs = result_of(
        "ladder", *agents, "--games", 6, "--seed", 3, "--hp", 200, "--jobs", 1, "--out", "b"
    )
    assert without_timing("a/journal.jsonl") == without_timing("b/journal.jsonl")
    assert result.json["standings"] == theirs["standings"]
    assert result.report == Path("a/report.html").absolute()
    assert result.report.exists()
    assert result.complete


def test_rows_are_flat_alike_and_best_first():
    result = icebreaker.ladder("random", "fsm", "sample-mcts", games=6, rounds=1, progress=False)
    tables = result.standings, result.pairings, result.pairings_by_character, result.rounds
    assert list(map(len, tables)) == [3, 3, 9, 18]
    for rows in tables:
        assert all(list(row) == list(rows[0]) for row in rows)
        assert not any(isinstance(value, dict | list) for row in rows for value in row.values())
    elos = [row["elo"] for row in result.standings]
    assert elos == sorted(elos, reverse=True)
    assert all(r["win_rate_low"] <= r["win_rate"] <= r["win_rate_high"] for r in result.pairings)
    for row in result.standings:
        assert row["won"] == sum(each["winner"] == row["agent"] for each in result.rounds)


def test_each_job_has_its_own_results():
    kicker = {"kicker": lambda observation, mask: "STAND_B"}
    league = icebreaker.league([kicker, "fsm"], against="random", **SHORT)
    assert {row["agent"] for row in league.overall} == {"kicker", "fsm"}
    assert {row["league"] for row in league.leagues} == {"FLOE Standard", "FLOE Speedrunning"}
    assert icebreaker.compare("fsm", "random", progress=False).outcome == "better"
    against = icebreaker.compare("fsm", "random", against=[Hasher(), "utility"], games=4, **SHORT)
    assert len(against.standings) == 4
    terms = {**SHORT, "character": ["FLOE", "BERG"]}
    matchups = icebreaker.balance(Hasher(), games=2, **terms).matchups
    assert [row["character"] + row["opponent"] for row in matchups] == ["FLOEBERG", "BERGFLOE"]
    assert icebreaker.match("fsm", "random", **SHORT).folder is None


def test_a_notebook_is_shown_tables_in_which_names_stay_text():
    result = icebreaker.match({"<img src=x>": Hasher()}, "fsm", **SHORT)
    assert "<caption>Standings</caption>" in result._repr_html_()
    assert "&lt;img src=x&gt;" in result._repr_html_()
    assert "<img" not in result._repr_html_()
    assert "Standings" in repr(result)


def test_objects_get_names_of_their_own():
    def fsm(observation, mask):
        return "STAND_A"

    result = icebreaker.ladder(Hasher(), Hasher(salt=1), fsm, "fsm", games=2, **SHORT)
    assert {row["agent"] for row in result.standings} == {"Hasher", "Hasher #2", "fsm #2", "fsm"}


class Drawer(icebreaker.Policy):
    def act(self, observation, mask):
        return (np.random.choice(np.flatnonzero(mask)) + random.randrange(2)) % len(mask)


@pytest.mark.filterwarnings("ignore:The games need")
def test_global_generators_are_the_games_own():
    np.random.seed(5)
    results = [icebreaker.match(Drawer(), Drawer(), games=6, jobs=n, **SHORT) for n in (1, 4)]
    assert hps(results[0]) == hps(results[1])
    assert np.random.rand() == np.random.RandomState(5).rand()


def test_a_function_plays_as_it_does_from_its_file():
    source = """
        import numpy as np
        OBSERVATION, STEPPING = "present", "moves"
        def act(observation, mask):
            assert len(observation) == 174
            return np.random.choice(np.flatnonzero(mask))
    """
    names = {}
    exec(write("mine.py", source).read_text(), names)
    live, file = (
        icebreaker.match(each, "fsm", games=2, **SHORT) for each in (names["act"], "mine.py")
    )
    assert hps(live) == hps(file)
    assert not live.faults


def test_a_function_sees_one_game_at_a_time_on_the_callers_thread():
    frames, threads = [], set()

    def watcher(observation, mask):
        frames.append(observation[130])
        threads.add(threading.current_thread())
        return "STAND_A"

    icebreaker.match(watcher, "random", games=6, **SHORT)
    assert np.count_nonzero(np.diff(frames) < 0) == 5
    assert threads == {threading.current_thread()}


def test_what_cannot_be_copied_plays_but_not_twice():
    policy = Hasher()
    policy.lock = threading.Lock()
    assert hps(icebreaker.match(policy, "fsm", games=4, **SHORT)) == hps(
        icebreaker.match(Hasher(), "fsm", games=4, **SHORT)
    )
    with pytest.raises(ValueError, match="entered twice, and cannot be copied"):
        icebreaker.match(policy, policy, **SHORT)


def test_a_pyftg_bot_enters_as_a_class_or_an_object():
    from bots.kicker import Kicker

    file = Path(__file__).with_name("bots") / "kicker.py"
    results = [icebreaker.match(bot, "random", **SHORT) for bot in (file, Kicker, Kicker())]
    assert hps(results[0]) == hps(results[1]) == hps(results[2])
    assert not results[0].faults


def test_a_live_bots_predictor_is_given_the_rebalanced_game():
    from bots.kicker import Kicker

    seen = []

    class Looker(Kicker):
        def initialize(self, game_data, player_number):
            super().initialize(game_data, player_number)
            seen.append(icebreaker.Predictor.for_pyftg(game_data, player_number).game)

    icebreaker.match(Looker, "random", rebalance=4, **SHORT)
    rows = [
        [repr(game.p1[attack]) for attack in icebreaker.ATTACKS]
        for game in (seen[0], icebreaker.Game("FLOE", rebalance=4), icebreaker.Game("FLOE"))
    ]
    assert rows[0] == rows[1] != rows[2]


def test_a_bot_that_raises_forfeits_and_shows_where(capsys):
    def buggy(observation, mask):
        return observation[999]

    with pytest.warns(UserWarning, match=r"buggy raised IndexError.*test_jobs.py:\d+"):
        result = icebreaker.match(buggy, "random", games=2, **SHORT)
    assert result.standings[1]["lost"] == result.faults[0]["games"] == 2
    assert capsys.readouterr().err.count("return observation[999]") == 1


@pytest.mark.parametrize(
    ("agents", "options", "message"),
    [
        (["fsm", "random"], {"gmaes": 2}, "`games`"),
        (["fsm", "random"], {"games": 0}, "`games`"),
        (["fsm", "random"], {"characters": "nowhere"}, "nowhere"),
        (["fsm", "randm"], {}, "Did you mean"),
        (["fsm", 3], {}, "3 cannot play"),
        (["fsm", Hasher("pixels")], {}, "no observation"),
        (["fsm", {"fsm": Hasher()}], {}, "Two entrants are named"),
        (["fsm", {"other": "random"}], {}, "Only objects can be named"),
    ],
)
def test_bad_input_is_a_value_error(agents, options, message):
    with pytest.raises(ValueError, match=message):
        icebreaker.ladder(agents, **options)
    assert not Path("runs").exists()


def test_ctrl_c_stops_it_and_the_same_call_resumes():
    calls, limit = 0, 100

    def counter(observation, mask):
        nonlocal calls
        calls += 1
        if calls == limit:
            signal.raise_signal(signal.SIGINT)
        return np.flatnonzero(mask)[int(observation.sum() * 100) % mask.sum()]

    terms = {"games": 40, **SHORT}
    with pytest.raises(KeyboardInterrupt):
        icebreaker.ladder(counter, "random", out="run", **terms)
    assert 2 < len(games_in()) < 40
    resumed = icebreaker.ladder(counter, "random", out="run", **terms)
    calls_to_finish = calls - limit
    whole = icebreaker.ladder(counter, "random", out="other", **terms)
    assert hps(resumed) == hps(whole)
    assert calls_to_finish < calls - limit - calls_to_finish


def test_a_retrained_policy_is_refused_its_old_run():
    policy = Hasher()
    icebreaker.ladder(policy, "fsm", games=2, out="run", **SHORT)
    before = Path("run/journal.jsonl").read_bytes()
    policy.salt += 1
    with pytest.raises(ValueError, match=r"Hasher has changed since it played.*another `out`"):
        icebreaker.ladder(policy, "fsm", games=2, out="run", **SHORT)
    assert Path("run/journal.jsonl").read_bytes() == before


UNSEEDED = """
import numpy as np, icebreaker
dice, weights = np.random.default_rng(), np.arange({})
class Net:
    def __call__(self, observation, mask):
        return dice.choice(weights)
print(icebreaker.ladder(Net(), "fsm", games=2, round_frames=200, out="run").rounds)
"""


def test_a_bot_that_never_repeats_resumes_in_another_python_by_its_fingerprint():
    def script(actions):
        command = [sys.executable, "-c", UNSEEDED.format(actions)]
        return subprocess.run(command, capture_output=True, text=True)

    first, again, changed = script(56), script(56), script(55)
    assert first.stdout == again.stdout != ""
    assert "Net has changed" in changed.stderr


def test_progress_is_shown_and_a_signal_stops_our_own_agents():
    call = "import icebreaker; icebreaker.ladder('fsm', 'random', games=10**8, out='run')"
    with subprocess.Popen([sys.executable, "-c", call], stderr=-1, text=True) as python:
        next(line for line in python.stderr if "fsm has won" in line)
        program = Path(f"/proc/{python.pid}/task/{python.pid}/children").read_text()
        python.send_signal(signal.SIGINT)
        assert python.stderr.read().endswith("KeyboardInterrupt\n")
    with pytest.raises(ProcessLookupError):
        os.kill(int(program), 0)
    assert games_in()


def test_it_is_quiet_when_asked(capfd):
    icebreaker.ladder("fsm", "random", games=2, progress=False, **FLOE)
    assert capfd.readouterr() == ("", "")


def test_a_policys_bound_act_stands_for_the_policy():
    policy = Hasher("present", "moves")
    assert hps(icebreaker.match(policy.act, "fsm", **SHORT)) == hps(
        icebreaker.match(policy, "fsm", **SHORT)
    )


def test_a_lambda_over_self_does_not_read_another_object():
    class Indirect(Hasher):
        def __init__(self):
            super().__init__()
            self.choose = lambda *seen: Hasher.act(self, *seen)

        def act(self, observation, mask):
            return self.choose(observation, mask)

    results = [icebreaker.match(each, "fsm", games=4, **SHORT) for each in (Indirect(), Hasher())]
    assert hps(results[0]) == hps(results[1])
    with pytest.raises(ValueError, match="lambda> would go on using the original"):
        icebreaker.FightingVectorEnv(2, opponent=Indirect(), **FLOE)


def test_a_policy_whose_file_has_changed_is_refused_its_old_run():
    def reader(observation, mask):
        return Path("move.txt").read_text()

    write("move.txt", "STAND_A")
    for _ in range(2):
        icebreaker.ladder(reader, "fsm", games=2, out="run", **SHORT)
    write("move.txt", "STAND_B")
    with pytest.raises(ValueError, match="reader has changed"):
        icebreaker.ladder(reader, "fsm", games=2, out="run", **SHORT)


def test_any_collection_will_do(monkeypatch):
    monkeypatch.setenv("HOME", os.path.abspath("home"))
    terms = {**SHORT, "character": {"FLOE": 1}.keys(), "hp": np.array([90, 80]), "out": "~/run"}
    result = icebreaker.match((name for name in np.array(["fsm", "random"])), games=1, **terms)
    assert result.json["game"]["hp"] == [90, 80]
    assert result.folder == Path("home/run").absolute()
