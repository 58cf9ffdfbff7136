"""The official game's sound, and designs."""

import ctypes.util
import importlib.util
import pickle
import shutil
import struct
import sys
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import result_of, run
from media import PLAYED, brawl, noise, played, write_design, write_wav
from policies import FLOE

pytestmark = pytest.mark.filterwarnings("ignore:The sound design lacks")
reads_files = pytest.mark.skipif(
    sys.platform == "win32"
    and not (importlib.util.find_spec("soundfile") or ctypes.util.find_library("sndfile")),
    reason="needs the package soundfile, or sndfile.dll on PATH",
)


def relative_error(ours, theirs):
    return np.linalg.norm(ours - theirs) / np.linalg.norm(theirs)


def starts_of(name, replay, version="7.1"):
    """The rows after which that sound begins to be heard."""
    write_wav(f"only-{name}/{name}.wav", [0, 0.5, *[0] * 3000])
    heard = replay.audio(sounds=f"only-{name}", form="stereo", version=version)
    return np.flatnonzero(np.abs(heard[:, :, 1]).max(axis=1) > 1e-4).tolist()


def first_row(replay, action, side=0):
    return np.flatnonzero(replay.actions[:, side] == int(icebreaker.Action[action]))[0]


@reads_files
def test_a_move_is_heard_a_frame_late_from_its_bodys_centre():
    replay = played([["STAND_A"], []], round_frames=80)
    row = first_row(replay, "STAND_A")
    heard = replay.audio(sounds=write_design("one", ["STAND_A"]), form="stereo")
    body = replay.game.body(replay.state(row), "p1")
    right, behind = (body.left + body.right) // 2 - 480, (body.top + body.bottom) // 2 - 320
    angle, gain = np.arctan2(right, -behind), 1 / (1 + 0.01 * (np.hypot(right, behind) - 1))
    gains = gain * (0.5 + 0.0956623 * np.cos(angle) + np.array([-0.5, 0.5]) * np.sin(angle))
    assert not heard[: row + 1].any()
    assert np.allclose(
        np.hstack(heard[row + 1 : row + 4]), np.outer(gains, noise("STAND_A")), atol=1e-5
    )
    assert not heard[row + 5 :].any()
    assert starts_of("STAND_A", replay, "5.2") == [row]


@reads_files
def test_the_generator_hears_contact_where_5_2_hears_the_hit_or_the_guard():
    replay = played(
        [["DASH"] * 12 + ["STAND_B"], ["CROUCH_GUARD"] * 400],
        round_frames=400,
        stepping="long-guards",
    )
    guarded = first_row(replay, "CROUCH_GUARD_RECOV", side=1)
    # The boxes overlap a frame before the engine's hit, and that frame is heard with the next.
    assert (starts_of("HitA", replay), starts_of("WeakGuard", replay)) == ([guarded], [])
    assert (starts_of("HitA", replay, "5.2"), starts_of("WeakGuard", replay, "5.2")) == (
        [],
        [guarded],
    )


@reads_files
def test_alerts_follow_the_wall_and_low_hp():
    replay = played([["BACK_STEP"] * 20, []], round_frames=400, hp=(400, 49))
    at_wall = next(
        row for row, state in enumerate(replay.states()) if replay.game.body(state, "p1").left == 0
    )
    assert starts_of("BorderAlert", replay)[0] == at_wall + 1
    assert starts_of("Heartbeat", replay) == [1]
    assert starts_of("Heartbeat", replay, "5.2")[:3] == [1, 5, 9]


@reads_files
def test_a_fireball_sounds_from_its_launch_and_moves_across():
    replay = played(
        [["DASH"] * 12 + ["STAND_B"] * 4 + ["BACK_STEP"] * 6 + ["STAND_D_DF_FA"], []],
        round_frames=700,
    )
    flying = np.flatnonzero([len(state.projectiles) for state in replay.states()])
    write_wav("ball/STAND_D_DF_FA.wav", [0.5] * 100)
    heard = replay.audio(sounds="ball", form="stereo")[:, :, -1]
    sounding = np.flatnonzero(heard.any(axis=1))
    assert sounding[0] == flying[0] + 1
    assert abs(len(sounding) - len(flying)) <= 1
    assert (np.diff(heard[sounding, 1] / heard[sounding].sum(axis=1)) > 0).all()
    assert np.flatnonzero(replay.audio(sounds="ball", version="5.2").any(axis=(1, 2)))[
        0
    ] == first_row(replay, "STAND_D_DF_FA")


def test_raw_channels_are_halves_of_the_block_and_the_transforms_are_of_those():
    replay = brawl(frames=200)
    raw, stereo = replay.audio(), replay.audio(form="stereo")
    assert raw.shape == (200, 2, 1024) and raw.dtype == np.float32
    assert not raw[0].any() and not raw[:, :, 800:].any() and raw[1:].any(axis=(1, 2)).all()
    assert np.array_equal(raw[:, :, :800].reshape(-1, 800, 2), stereo.transpose(0, 2, 1))
    exact = np.fft.fft(raw.astype(float))
    assert relative_error(replay.audio(form="fft"), np.stack([exact.real, exact.imag], 2)) < 1e-6

    padded = np.pad(raw, [(0, 0), (0, 0), (512, 512)], "reflect")
    windows = np.stack([padded[..., start : start + 1024] for start in (0, 480, 960)], 2)
    power = np.abs(np.fft.rfft(windows * np.hanning(1025)[:-1])) ** 2
    mels = np.linspace(0, 15 + 27 * np.log(24) / np.log(6.4), 82)
    edges = np.where(mels < 15, 200 * mels / 3, 1000 * 6.4 ** ((mels - 15) / 27))
    bands = [
        np.interp(np.arange(513) * 46.875, edges[b : b + 3], [0, 2 / (edges[b + 2] - edges[b]), 0])
        for b in range(80)
    ]
    assert relative_error(replay.audio(form="mel"), np.einsum("fcwk,bk->fcbw", power, bands)) < 1e-6


@pytest.mark.parametrize("form", ["raw", "stereo", "mel"])
@reads_files
def test_an_environment_gives_what_its_replay_does(form):
    design = write_design("design", rate=44100)
    env = icebreaker.FightingEnv(
        observation=f"sound-{form}", sounds=design, round_frames=400, **FLOE
    )
    heard, info = env.reset(seed=2)
    by_row = {}
    while "winner" not in info:
        assert heard in env.observation_space and info["action_mask"].all()
        by_row[info["frame"] - 1] = heard
        copy = pickle.loads(pickle.dumps(env))
        heard, _, _, _, info = env.step(info["frame"] % 56)
        assert np.array_equal(
            copy.step(max(by_row) % 56 + 1 if max(by_row) % 56 < 55 else 0)[0], heard
        )
    env.save_replay("episode.dat")
    whole = icebreaker.read_replay("episode.dat").audio(sounds=design, form=form)
    assert np.array_equal(whole[list(by_row)], list(by_row.values()))


def test_sound_cannot_be_stepped_by_moves():
    with pytest.raises(ValueError, match="'moves' needs frame data"):
        icebreaker.FightingEnv(observation="sound-raw", stepping="moves", **FLOE)


@reads_files
def test_the_default_design_is_the_games_but_for_our_own_characters(monkeypatch):
    ours = brawl(frames=100).audio()
    write_design("game/data/sounds")
    shutil.copytree(
        Path(icebreaker.__file__).with_name("share") / "characters/FLOE", "game/data/characters/ZEN"
    )
    monkeypatch.setenv("FIGHTINGICE_HOME", "game")
    assert np.array_equal(brawl(frames=100).audio(), ours)
    zen = brawl(frames=100, character="ZEN")
    assert np.array_equal(zen.audio(), zen.audio(sounds="game/data/sounds"))
    assert not np.array_equal(zen.audio(), ours)
    shutil.rmtree("game/data/sounds")
    with pytest.warns(UserWarning, match="Icebreaker's own is heard"):
        assert np.array_equal(zen.audio(), ours)


@reads_files
def test_files_as_editors_save_them_sound_the_same():
    replay = brawl(frames=300)
    clean = replay.audio(sounds=write_design("clean"))
    tags = b"LIST" + struct.pack("<I", 18) + b"INFOISFT" + struct.pack("<I", 6) + b"Edit\0\0"
    assert np.array_equal(replay.audio(sounds=write_design("tagged", extra=tags)), clean)
    for file in Path(write_design("typed")).iterdir():
        file.rename(file.with_name(file.name.swapcase().replace("_", " ")))
    for folder in ("typed", write_design("deep", kind="24"), write_design("float", kind="float")):
        with pytest.warns(UserWarning, match="official generator would not take"):
            assert np.array_equal(replay.audio(sounds=folder), clean)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:1000], "is cut short"),
        (lambda data: data[:-10], "is cut short"),
        (lambda data: b"", "is damaged"),
        (lambda data: data[:24] + struct.pack("<I", 5) + data[28:], "has 5 samples a second"),
    ],
)
@reads_files
def test_a_damaged_sound_is_named_before_any_game(damage, message):
    file = Path(write_design("design"), "HitB.wav")
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(ValueError, match=rf"HitB\.wav {message}"):
        icebreaker.FightingEnv(observation="sound-raw", sounds="design", **FLOE)
    for command in (("ladder", "fsm", "--out", "run"), ("serve", "--port", 0)):
        refused = run(*command, "--sounds", "design")
        assert refused.returncode == 2 and f"HitB.wav {message}" in refused.stderr
    assert not Path("run/journal.jsonl").exists()


def test_the_check_names_each_mistake_and_the_moves_that_sound_alike():
    design = Path(write_design("design"))
    assert (
        run("sounds", "check", design).stdout
        == f"design has {len(PLAYED)} sounds that are played, and no mistakes.\n"
    )
    (design / "DASH.wav").unlink()
    (design / "HitA.wav").rename(design / "hita.WAV")
    (design / "Heartbeat.wav").rename(design / "Hartbeat.wav")
    (design / "AIR_A.wav").write_text("not a sound")
    (design / "notes.txt").touch()
    write_wav(design / "AIR_B.wav", np.stack([noise("left"), noise("right")], 1))
    write_wav(design / "AIR_DA.wav", noise("AIR_DA"), kind="24")
    write_wav(design / "AIR_DB.wav", np.zeros(100))
    write_wav(design / "STAND_GUARD.wav", noise("guard"))
    shutil.copy(design / "JUMP.wav", design / "BACK_JUMP.wav")
    write_wav(design / "STAND_B.wav", [*[0] * 50, *noise("STAND_A") / 2])
    report = result_of("sounds", "check", design)
    assert {(each["file"], each["kind"]) for each in report["findings"]} == {
        ("DASH.wav", "missing"),
        ("hita.WAV", "misnamed"),
        ("Heartbeat.wav", "missing"),
        ("Hartbeat.wav", "misnamed"),
        ("AIR_A.wav", "unreadable"),
        ("notes.txt", "stray"),
        ("AIR_B.wav", "stereo"),
        ("AIR_DA.wav", "format"),
        ("AIR_DB.wav", "silent"),
        ("STAND_GUARD.wav", "unused"),
    }
    assert report["alike"] == [
        {"sounds": ["JUMP", "BACK_JUMP"], "identical": True},
        {"sounds": ["STAND_A", "STAND_B"], "identical": False},
    ]
    assert run("sounds", "check", design).returncode == 1
    assert "There is no folder nowhere" in run("sounds", "check", "nowhere").stderr


def design_with_the_captures_music(folder):
    for file in Path(folder, "data/sounds").glob("*.wav"):
        Path("design").mkdir(exist_ok=True)
        shutil.copy(file, "design")
    write_wav("design/BGM0.wav", (20 * abs(np.arange(33075) % 200 - 100) - 1000) / 32768, 44100)
    return "design"


def test_the_official_generators_sound_matches(reference, official_generator):
    folder = reference / "sound/ZEN_ZEN"
    replay = icebreaker.read_replay(folder / "game.dat", reference / "characters/official")
    design, exact = (
        design_with_the_captures_music(official_generator),
        np.load(folder / "exact.npz"),
    )
    assert (
        relative_error(
            replay.audio(sounds=design)[..., :800], np.load(folder / "raw.npz")["raw"] / 32768
        )
        < 3e-4
    )
    for form in ("raw", "fft", "mel"):
        assert (
            relative_error(replay.audio(sounds=design, form=form)[exact["row"]], exact[form]) < 1e-5
        )


def test_the_sound_of_5_2_matches(reference, game_5_2):
    folder = reference / "sound/5.2_ZEN_ZEN"
    replay = icebreaker.read_replay(folder / "game.dat", reference / "characters/official")
    heard = replay.audio(sounds=design_with_the_captures_music(game_5_2), version="5.2")
    assert relative_error(heard[..., :800], np.load(folder / "raw.npz")["raw"] / 32768) < 3e-4
