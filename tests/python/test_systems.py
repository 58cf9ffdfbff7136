"""Paths and files as each system has them, and what Windows says of the things that it lacks."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import icebreaker
from ladders import write

SHARE = Path(icebreaker.__file__).with_name("share")
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")


@pytest.fixture(params=["plain", "é 氷, 🧊"])
def folder(request, tmp_path):
    """On Windows it begins with a drive's letter and a colon."""
    (tmp_path / request.param).mkdir()
    return tmp_path / request.param


def played(opponent, **keywords):
    env = icebreaker.FightingEnv(opponent=opponent, round_frames=300, openings="never", **keywords)
    env.reset(seed=1)
    while not env.step(29)[2]:
        pass
    return env


def keys_of(opponent):
    played(opponent).save_replay("keys.dat")
    return icebreaker.read_replay("keys.dat").keys.tolist()


@pytest.mark.parametrize("spell", [str, Path.as_posix])
def test_weights_and_profiles_are_found_by_their_whole_paths(folder, spell):
    shutil.copy(SHARE / "aiData/ppo/ppo.net", folder / "my.net")
    assert keys_of(f"ppo:weights={spell(folder / 'my.net')}") == keys_of("ppo")
    profile = {
        "format": "icebreaker-profile",
        "version": 2,
        "agent": "mcts",
        "parameters": {"playouts": 5},
    }
    (folder / "default.json").write_text(json.dumps(profile))
    for path in (spell(folder / "default.json"), spell(folder)):
        assert keys_of(path) == keys_of("mcts:playouts=5")
        assert keys_of(f"{path}:playouts=2") == keys_of("mcts:playouts=2") != keys_of(path)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("{}", "no.json"), ("{}:playouts=2", "no.json"), ("{}", "nothing"), ("ppo:weights={}", "net")],
)
def test_a_missing_file_is_named_in_full(tmp_path, typed, name):
    path = tmp_path / "氷" / name
    with pytest.raises(ValueError) as error:
        played(typed.format(path))
    assert str(path) in str(error.value)


def test_characters_are_read_and_replays_written_in_any_folder(folder):
    shutil.copytree(SHARE / "characters/BERG", folder / "characters/氷")
    env = played("fsm", character="氷", characters=folder / "characters")
    path = folder / "new/試合.dat"
    for _ in range(2):
        env.save_replay(path)
    assert list(path.parent.iterdir()) == [path]
    assert icebreaker.read_replay(path, game=env.game).state(-1) == env.true_state


def test_writers_of_one_file_leave_it_whole(tmp_path):
    envs = [played(name) for name in ("fsm", "random", "utility")]
    whole = set()
    for env in envs:
        env.save_replay("same.dat")
        whole.add(Path("same.dat").read_bytes())
    with ThreadPoolExecutor(len(envs)) as pool:
        list(pool.map(lambda env: env.save_replay("same.dat"), envs * 10))
    assert Path("same.dat").read_bytes() in whole
    assert [each.name for each in tmp_path.iterdir()] == ["same.dat"]


def test_a_failed_write_leaves_no_draft(tmp_path):
    Path("taken.dat").mkdir()
    with pytest.raises(ValueError, match=r"Cannot write taken\.dat"):
        played("fsm").save_replay("taken.dat")
    assert [each.name for each in tmp_path.iterdir()] == ["taken.dat"]


@on_windows
@pytest.mark.parametrize("opponent", ["jar:MctsAi", "mine.jar", "mine.bot", "mine.py"])
def test_what_needs_linux_says_so(opponent):
    for name in ("mine.jar", "mine.bot", "mine.py"):
        write(name)
    with pytest.raises(ValueError, match=r"needs Linux.*WSL"):
        played(opponent)


def test_a_notebook_is_given_the_viewer():
    played("fsm").save_replay("試合.dat")
    page = icebreaker.read_replay("試合.dat")._repr_html_()
    assert "試合" in page and f"(commit {icebreaker.__commit__})" in page


@on_windows
def test_the_command_says_how_to_use_wsl():
    words = [sys.executable, "-m", "icebreaker", "ladder"]
    outcome = subprocess.run(words, capture_output=True, text=True)
    assert outcome.returncode == 2 and "wsl --install" in outcome.stderr


@on_windows
def test_a_ladder_says_that_it_needs_wsl(monkeypatch):
    monkeypatch.undo()  # Or it would be skipped, like every other call of the program.
    with pytest.raises(RuntimeError, match="WSL"):
        icebreaker.ladder(["fsm", "random"], games=2)
