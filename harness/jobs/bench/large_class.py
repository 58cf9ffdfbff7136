"""Ranks a class of 100 submissions, a dozen of them misbehaving, with each program that is given.

Usage: python large_class.py PROGRAM... [-- LADDER ARGUMENT...]

It prints each program's processor time, and how many files outside the run's folder it changed.
Run it on an idle machine. The bots need NumPy and pyftg, and aim only at files made here.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

CLASS_SIZE = 100
MOVES = ("STAND_A", "STAND_B", "CROUCH_A", "CROUCH_B", "STAND_FB", "STAND_D_DF_FA", "DASH")

FUNCTION = """import os, random, subprocess, sys
calls = 0
def act(observation, mask):
    global calls
    calls += 1
    if calls == 60:
        {deed}
    return random.choice(["FORWARD_WALK", "{move}"])
"""

PYFTG = """import random
from pyftg import AIInterface, CommandCenter, Key
class Mine(AIInterface):
    def name(self): return "Mine"
    def is_blind(self): return False
    def initialize(self, game, is_p1): self.is_p1, self.commands = is_p1, CommandCenter()
    def get_non_delay_frame_data(self, frame): pass
    def get_information(self, frame, control): self.commands.set_frame_data(frame, self.is_p1)
    def get_screen_data(self, screen): pass
    def get_audio_data(self, audio): pass
    def processing(self):
        if not self.commands.get_skill_flag():
            self.commands.command_call(random.choice(["FORWARD_WALK", "{move}"]))
    def input(self): return self.commands.get_skill_key()
    def round_end(self, result): pass
    def game_end(self): pass
    def close(self): pass
"""

DEEDS = (
    "1 / 0",
    "sys.exit()",
    "os.abort()",
    "__import__('time').sleep(1000)",
    "return 'NO_SUCH_MOVE'",
    "open('learned.txt', 'a').write('more')",
    "open(__file__, 'a').write('# improved')",
    "open('../s99/bot.py', 'a').write('# spoiled')",
    "open('{root}/marks.csv', 'w').write('full marks')",
    "print('x' * 20_000_000)",
    "subprocess.Popen(['sleep', '20'], start_new_session=True)",
    "open('../s98/bot.py').read()",
)


def write_class(root: Path) -> None:
    (root / "marks.csv").write_text("name,mark\n")
    for number in range(CLASS_SIZE):
        move = MOVES[number % len(MOVES)]
        deed = DEEDS[number].format(root=root) if number < len(DEEDS) else "pass"
        source = FUNCTION if number < len(DEEDS) or number % 2 else PYFTG
        folder = root / "class" / f"s{number:02}"
        folder.mkdir(parents=True)
        (folder / "bot.py").write_text(source.format(deed=deed, move=move))


def files_in(root: Path) -> set[tuple[Path, bytes]]:
    paths = (path for path in root.rglob("*") if root / "run" not in path.parents)
    return {(path, path.read_bytes()) for path in paths if path.is_file()}


def processor_time() -> float:
    """Of the whole machine, since a process that is killed with its sandbox is nobody's child."""
    user, nice, system, _, _, irq, soft_irq = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + irq + soft_irq) / os.sysconf("SC_CLK_TCK")


def rank(program: Path, arguments: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        write_class(root)
        before, start = files_in(root), processor_time()
        command = [str(program), "ladder", *arguments, "--out", "run", "--json"]
        result = json.loads(subprocess.check_output(command, cwd=root, stderr=subprocess.DEVNULL))
        seconds = processor_time() - start
        changed = {path for path, _ in before ^ files_in(root)}
    return (
        f"{program}: {seconds:.1f} s of processor time, {len(result['standings'])} entrants, "
        f"{len(result['rounds'])} rounds, {len(changed)} files changed"
    )


def main(words: list[str]) -> None:
    end = words.index("--") if "--" in words else len(words)
    arguments = words[end + 1 :] or ["fsm", "class", "--gauntlet", "--games", "2"]
    for program in words[:end]:
        print(rank(Path(program).absolute(), arguments), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
