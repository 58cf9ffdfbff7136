"""Blind seats, sound generators, and bots that look or listen."""

import contextlib
import io
import runpy
import zlib
from pathlib import Path

import numpy as np
import pytest

import icebreaker
from conftest import result_of, run
from ladders import ONE_ROUND, log_of, pyftg_bot, write
from media import noise, write_art, write_design, write_png, write_wav
from policies import SHORT, Hasher

EAR = pyftg_bot("Ear", head="import zlib\nfrom pyftg import AIInterface, Key").replace(
    "    def get_audio_data(self, audio): pass",
    """    def get_non_delay_frame_data(self, frame): self.present = frame
    def get_audio_data(self, audio):
        seen = [each for f in (self.frame, self.present) for each in f.character_data if each]
        print(zlib.crc32(audio.raw_data_bytes), len(seen))""",
)
GENERATOR = """
    import struct
    class Counter:
        def __init__(self, scale=1): self.scale = scale
        def initialize(self, game): pass
        def get_information(self, frame): self.frame = frame
        def processing(self): self.level = self.scale * (self.frame.current_frame_number + 1)
        def audio_sample(self): return struct.pack("<f", self.level) * 1600
        def round_end(self, result): pass
        def game_end(self): pass
"""


def heard_by_ear(*flags, ear="ear.py"):
    write("ear.py", EAR)
    result = result_of(
        "match", ear, "utility", *ONE_ROUND, "--out", "run", "--replays", "r", *flags
    )
    assert not result["faults"]
    return np.array([line.split() for line in log_of("ear").splitlines() if line], np.int64)


@pytest.mark.parametrize("blind", [False, True])
def test_a_pyftg_bot_hears_the_design_and_a_blind_one_sees_no_fighter(blind):
    ear = "ear.py:undelayed=true"
    heard = heard_by_ear("--sounds", write_design("design"), *["--blind", ear] * blind, ear=ear)
    whole = icebreaker.read_replay(next(Path("r").glob("*.dat"))).audio(sounds="design")
    assert heard[:, 0].tolist() == [zlib.crc32(row.tobytes()) for row in whole]
    assert heard[:, 1].max() == (0 if blind else 4)


def test_the_spectrogram_is_there_whenever_a_bot_reads_it_in_a_file_or_live():
    keeper = pyftg_bot(
        "Keeper", head="import copy, zlib\nfrom pyftg import AIInterface, AudioData, Key"
    )
    write(
        "keeper.py",
        keeper
        + """
    heard = ()
    def get_audio_data(self, audio): self.heard += (audio,)
    def game_end(self):
        assert all(isinstance(each, AudioData) for each in self.heard)
        copies = map(copy.deepcopy, self.heard)
        print("mel", zlib.crc32(b"".join(each.spectrogram_data_bytes for each in copies)))
""",
    )
    for run_folder, bot in (("file", "keeper.py"), ("live", runpy.run_path("keeper.py")["Keeper"])):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            icebreaker.match(bot, "utility", out=run_folder, **SHORT)
        mel = icebreaker.read_replay(next(Path(run_folder).rglob("*.dat"))).audio(form="mel")
        assert f"mel {zlib.crc32(mel.tobytes())}" in printed.getvalue() + log_of(
            "keeper", run_folder
        )


def test_a_blind_policy_plays_only_if_it_plays_by_sound():
    ear, eye = Hasher("sound-raw", "every-frame"), Hasher("data")
    for blind in (None, ear):
        icebreaker.match(ear, "utility", blind=blind, replays=f"r{bool(blind)}", **SHORT)
    assert len({each.read_bytes() for each in Path().glob("r*/*.dat")}) == 1
    with pytest.warns(UserWarning, match="eye never pressed a key"):
        result = icebreaker.match({"ear": ear, "eye": eye}, blind=True, **SHORT)
    assert "blind    ear, eye" in str(result)
    with pytest.raises(ValueError, match="names no entrant"):
        icebreaker.match(ear, "fsm", blind="fms", **SHORT)


def test_a_named_generator_is_heard_with_the_next_frame():
    write("counter.py", GENERATOR)
    heard = heard_by_ear("--generator", "counter.py:scale=2")
    blocks = np.zeros((200, 2, 1024), np.float32)
    blocks[:, :, :800] = 2 * np.arange(200)[:, None, None]
    assert heard[:, 0].tolist() == [zlib.crc32(row.tobytes()) for row in blocks]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GENERATOR.replace("* 1600", "* 100"), "returned 400 bytes from audio_sample"),
        (GENERATOR.replace("self.scale * ", "1 / 0 * "), "ZeroDivisionError"),
        (GENERATOR.replace("self.scale * ", "float('nan') * "), "is not a number"),
        ("", "holds no subclass of pyftg's SoundGenAIInterface"),
    ],
)
def test_a_generators_fault_stops_the_run_and_is_nobodys_loss(text, message):
    write("counter.py", text)
    stopped = run("match", "fsm", "random", *ONE_ROUND, "--generator", "counter.py")
    assert stopped.returncode == 2
    assert "The sound generator" in stopped.stderr and message in stopped.stderr


def test_a_run_holds_one_generator_with_what_it_imports_and_its_arguments():
    write("gen/counter.py", GENERATOR + "    import helper\n")
    write("gen/helper.py", "")
    command = ("match", "fsm", "random", *ONE_ROUND, "--out", "run", "--generator")
    assert (
        run(*command, "gen/counter.py").returncode
        == run(*command, "gen/counter.py").returncode
        == 0
    )
    assert "counter,scale=3" in run(*command, "gen/counter.py:scale=3").stderr
    write("gen/helper.py", "changed = True")
    assert "helper.py of generator files" in run(*command, "gen/counter.py").stderr


@pytest.mark.parametrize("name", ["./bots/ear.py", "bots"])
def test_a_blind_entrant_can_be_named_by_any_path(name):
    write("bots/ear.py", EAR)
    assert (
        "blind    bots/ear.py\n"
        in run("match", "bots/ear.py", "fsm", *ONE_ROUND, "--blind", name).stdout
    )


def test_a_run_holds_one_set_of_pictures():
    write_art("art")
    command = ("match", write("jab.py"), "fsm", *ONE_ROUND, "--out", "run", "--art", "art")
    assert run(*command).returncode == run(*command).returncode == 0
    write_png(Path("art/data/graphics/hitText/000.png"), np.zeros((4, 4, 4), np.uint8))
    assert "FLOE's pictures" in run(*command).stderr


def test_a_run_holds_one_design_and_one_choice_of_who_is_blind():
    write("ear.py", EAR)
    command = ("match", "ear.py", "fsm", *ONE_ROUND, "--out", "run", "--sounds", write_design("d"))
    assert run(*command).returncode == run(*command).returncode == 0
    assert "blind: [] there" in run(*command, "--blind", "ear.py").stderr
    write_wav("d/HitA.wav", noise("another"))
    assert "FLOE's design" in run(*command).stderr
