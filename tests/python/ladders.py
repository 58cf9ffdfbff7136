"""What the tests of other people's bots share."""

import hashlib
import json
from pathlib import Path
from textwrap import dedent

ONE_ROUND = ("--character", "FLOE", "--rounds", 1, "--round-frames", 200)
JAB = "def act(observation, mask): return 'STAND_A'\n"


def write(name, text=JAB):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text))
    return path


def pyftg_bot(name="Mine", processing="pass", head="from pyftg import AIInterface, Key"):
    """It has no close(), like those written for pyftg 2.1."""
    return f"""{head}
class {name}(AIInterface):
    round, frames = 1, 0
    def name(self): return "{name}"
    def is_blind(self): return False
    def initialize(self, game, is_p1): self.side = 0 if is_p1 else 1
    def get_information(self, frame, control): self.frame = frame
    def get_screen_data(self, screen): pass
    def get_audio_data(self, audio): pass
    def processing(self):
        self.frames += 1
        {processing}
    def input(self): return Key(B=self.frames % 20 == 0)
    def round_end(self, result): self.round += 1
    def game_end(self): pass
"""


def log_of(name, run="run"):
    """Without the heading of each game."""
    logs = sorted(Path(run, "logs").glob(f"*{name}*.log"))
    lines = [line for log in logs for line in log.read_text().splitlines(keepends=True)]
    return "".join(line for line in lines if not line.startswith("=="))


def causes_in(result):
    return " ".join(cause for fault in result["faults"] for cause in fault["causes"])


def entrants_in(result):
    return sorted(each["agent"] for each in result["standings"])


def games_in(run="run"):
    # A run that is still going may have written only part of its last line.
    *whole, _ = Path(run, "journal.jsonl").read_text().split("\n")
    lines = map(json.loads, whole)
    return [line for line in lines if "game" in line]


def snapshot(folder=".", but=("run",)):
    paths = [path for path in Path(folder).rglob("*") if path.parts[0] not in but]
    return {path: path.is_file() and hashlib.sha1(path.read_bytes()).digest() for path in paths}
