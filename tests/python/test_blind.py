"""The agent that plays by sound, wherever agents play, and its tracker."""

import json
import pickle
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import ROOT, result_of, run
from ladders import log_of, write
from media import PLAYED, brawl, write_design, write_wav
from servers import our_server
from test_listeners import GENERATOR

QUICK = "simulations=0,route_budget=0"
TERMS = ("--character", "FLOE", "--round-frames", 900)


def lead_of(result, name):
    return sum(
        (each["p1_hp"] - each["p2_hp"]) * (1 if name in each["p1"] else -1)
        for each in result["rounds"]
    )


def silent_design(folder="silent"):
    for name in PLAYED:
        write_wav(Path(folder, f"{name}.wav"), np.zeros(100))
    return folder


def test_blinded_the_champion_plays_the_games_of_blind():
    champion = f"icebreaker:{QUICK}"
    run("match", champion, "utility", *TERMS, "--blind", champion, "--replays", "a")
    run("match", f"blind:{QUICK}", "utility", *TERMS, "--replays", "b")
    run("match", champion, "utility", *TERMS, "--replays", "c")
    a, b, c = (next(Path(folder).glob("*.dat")).read_bytes() for folder in "abc")
    assert a == b != c


@pytest.mark.parametrize("referee", [(), ("--strict",)])
def test_it_learns_the_design_that_is_played(referee, monkeypatch):
    monkeypatch.setenv("ICEBREAKER_TEST_CLOCK", "1000")
    command = ("match", f"blind:{QUICK}", "utility", *TERMS, *referee, "--sounds")
    heard, deaf = result_of(*command, write_design("d")), result_of(*command, silent_design())
    assert lead_of(heard, "blind") > max(0, lead_of(deaf, "blind") + 300)


def test_a_ladder_says_once_that_it_hears_nothing():
    played = run(
        "match", f"blind:{QUICK}", "fsm", *TERMS, "--games", 2, "--sounds", silent_design()
    )
    assert (played.stdout + played.stderr).count("hears no sound") == 1


def test_a_run_with_it_holds_one_design():
    command = ("match", f"blind:{QUICK}", "fsm", *TERMS, "--out", "run", "--sounds", "d")
    write_design("d")
    assert run(*command).returncode == 0
    silent_design("d")
    assert "FLOE's design" in run(*command).stderr


def test_given_a_state_it_moves_as_the_champion():
    game = icebreaker.Game("FLOE")
    blind, champion = (icebreaker.Agent(name, game, "p1") for name in ("blind", "icebreaker"))
    state = game.standing(150)
    assert np.array_equal(blind.probabilities(state), champion.probabilities(state))


@pytest.mark.parametrize("agent", ["blind", "icebreaker"])
def test_it_plays_through_connect(agent):
    design = write_design("d")
    with our_server("--blind-player", 0, "--sounds", design) as port:
        terms = ("--port", port, "--against", "utility", "--character", "FLOE", "--deadline", 0)
        played = run("connect", f"{agent}:{QUICK}", *terms, "--sounds", design, "--json")
    assert ("so it plays by sound" in played.stderr) == (agent == "icebreaker")
    assert "guesswork" not in played.stderr
    assert sum(each["p1_hp"] - each["p2_hp"] for each in json.loads(played.stdout)["rounds"]) > 0


def test_sounds_check_tells_a_design_that_can_be_followed_from_one_that_cannot():
    def trial(design):
        flags = ("--play", "--games", 2, "--against", "utility", "--character", "FLOE", "--json")
        return json.loads(run("sounds", "check", design, *flags).stdout)["trial"]

    good, poor = trial(write_design("d")), trial(silent_design())
    assert good["rounds_won"]["of"] == 6
    assert good["place"]["high"] >= good["place"]["share"] > 0.9 > good["place"]["low"]
    assert good["action"]["share"] > 0.9
    assert poor["place"]["share"] < 0.3
    assert "own measure" in good["note"]
    assert "--play" in run("sounds", "check", "d", "--games", 2).stderr


@pytest.mark.parametrize(("version", "form"), [("7.1", "raw"), ("7.1", "stereo"), ("5.2", "raw")])
def test_the_tracker_follows_a_replay(version, form):
    replay, design = brawl(frames=600), write_design("d")
    states = list(replay.states())
    audio = replay.audio(sounds=design, version=version, form=form)
    tracker = icebreaker.Tracker(replay.game, "p1", sounds=design, version=version)
    misses = []
    for frame, state in enumerate(states[:-1]):
        delayed = states[frame - 14] if frame >= 14 else None
        present = tracker.observe(delayed, state.p1.control, audio[frame])
        tracker.sent(int(replay.keys[frame + 1, 0]))
        assert present.frame == state.frame
        misses.append(abs(present.p2.x - state.p2.x))
    assert np.mean(np.array(misses) <= 10) > 0.85


def test_the_tracker_says_what_is_wrong():
    tracker = icebreaker.Tracker(icebreaker.Game("FLOE"), "p1")
    with pytest.raises(ValueError, match=r"shape \(3,\)"):
        tracker.observe(None, True, [0, 0, 0])
    with pytest.raises(TypeError, match="cannot be copied"):
        pickle.dumps(tracker)
    with pytest.warns(UserWarning, match="hears no sound") as said:
        for frame in range(400):
            delayed = tracker.game.start()
            delayed.frame = max(frame - 13, 0)
            tracker.observe(delayed if frame >= 14 else None, True, b"")
            tracker.key()
    assert len(said) == 1


@pytest.mark.parametrize("is_confined", [False, True])
def test_the_manuals_tracker_bot_has_its_ladders_design(is_confined):
    manual = (ROOT / "docs/blind.md").read_text()
    write("class/ear.py", next(part for part in manual.split("```") if "class Ear" in part)[7:])
    entrant = "class" if is_confined else "class/ear.py"
    terms = ("--character", "FLOE", "--games", 2, "--blind", entrant, "--out", "run")
    result = result_of("ladder", entrant, "random", *terms, "--sounds", write_design("d"))
    assert not result["faults"]
    assert "guess" not in log_of("ear")
    assert lead_of(result, "ear") > 0


def test_with_a_generator_it_learns_the_generators_design():
    write_design("maker/data/sounds")
    generator = write("maker/main.py", GENERATOR.replace("self.scale *", "0 *"))
    command = ("match", f"blind:{QUICK}", "fsm", *TERMS, "--generator", generator)
    played = run(*command)
    assert "hears no sound" in played.stdout + played.stderr
    Path("maker/data/sounds/HitA.wav").write_text("damaged")
    assert "HitA.wav is damaged" in run(*command).stderr
    assert run(*command, "--sounds", write_design("d")).returncode == 0


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
class TestEntries:
    def test_a_jar_brings_the_design_and_the_sprites(self):
        run("package", "--out", "game", "--sounds", write_design("d"))
        own = {path.name for path in Path("game/data/aiData/Icebreaker").iterdir()}
        assert own >= {"HitA.wav", "BGM0.wav", "FLOE-gSetting.txt"}
        assert max(map(len, own)) < 20
        with zipfile.ZipFile("game/Icebreaker.zip") as entry:
            assert "Icebreaker/data/aiData/Icebreaker/HitA.wav" in entry.namelist()

    def test_sounds_of_an_earlier_design_are_set_aside(self):
        run("package", "--out", "game", "--sounds", write_design("d"))
        run("package", "--out", "game", "--sounds", write_design("e", PLAYED[:-1]))
        assert not Path("game/data/aiData/Icebreaker/BGM0.wav").exists()

    def test_a_jar_that_can_see_goes_without_a_damaged_design(self):
        shutil.copytree(ROOT / "simulator/characters", "game/data/characters")
        write_design("game/data/sounds")
        assert "copies of the game's sounds" in run("package", "--out", "game").stderr
        Path("game/data/sounds/HitA.wav").write_text("damaged")
        packaged = run("package", "--out", "game", "--name", "Other")
        assert packaged.returncode == 0
        assert "cannot play by sound" in packaged.stderr

    def test_an_entry_that_can_only_listen_needs_a_design(self):
        assert "--sounds" in run("package", "--out", "o", "--agent", "blind").stderr
        assert "--sounds" in run("package", "--out", "o", "--form", "pyftg").stderr
        flags = ("--agent", "fsm", "--form", "pyftg", "--sounds", write_design("d"))
        assert "does not play by sound" in run("package", "--out", "o", *flags).stderr
        assert not Path("o").exists()

    @pytest.mark.parametrize("kind", ["16", "24"])
    def test_the_pyftg_entry_plays_by_sound(self, kind):
        design = write_design("d", kind=kind)
        flags = ("--agent", f"blind:{QUICK}", "--name", "Ear", "--sounds", design)
        assert run("package", "--form", "pyftg", "--out", "o", *flags).returncode == 0
        assert Path("o/Ear/requirements.txt").read_text().startswith("pyftg")
        terms = (*TERMS, "--blind", "all", "--sounds", design, "--out", "run")
        result = result_of("match", "o/Ear/Ear.py", "sample-mcts:effort=lazy", *terms)
        assert not result["faults"]
        assert "guess" not in log_of("Ear")
        assert lead_of(result, "Ear") > 300
