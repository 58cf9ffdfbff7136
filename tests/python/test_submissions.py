"""Bots play as people really lay them out."""

import os
from pathlib import Path

import pytest

from conftest import result_of
from ladders import JAB, ONE_ROUND, entrants_in, games_in, log_of, pyftg_bot, write

LAUNCHER = """
from {module} import {bot}
def main(gateway):
    gateway.register_ai("mine", {bot}())
"""


def plays(*arguments):
    result = result_of("match", *arguments, "fsm", *ONE_ROUND)
    assert result["faults"] == []
    return len(result["rounds"]) == 1


def test_a_class_of_usual_layouts_is_ranked():
    write("class/ann/Main_PyAIvsPyAI.py", LAUNCHER.format(module="fighter", bot="Mine"))
    write("class/ann/fighter.py", "import tools\n" + pyftg_bot())
    write("class/ann/tools.py", "def distance(a, b): return abs(a - b)")
    write("class/ann/KickAI.py", pyftg_bot("KickAI"))
    write("class/bob/main.py", LAUNCHER.format(module="bots", bot="Second"))
    write("class/bob/bots.py", pyftg_bot("First", "1 / 0") + pyftg_bot("Second"))
    write("class/cy/cy-main/src/agents/brain.py", "from common.moves import JAB\n" + JAB)
    write("class/cy/cy-main/src/common/moves.py", "JAB = 1")
    result = result_of("ladder", "class", "--games", 1, *ONE_ROUND)
    assert entrants_in(result) == [
        "class/ann/fighter.py",
        "class/bob/bots.py:Second",
        "class/cy/cy-main/src/agents/brain.py",
    ]
    assert result["faults"] == [] and "left out" not in " ".join(result["warnings"])


def test_a_project_that_runs_from_its_root_plays_and_so_does_one_that_fails_on_closing():
    write("class/ann/models/move.txt", "STAND_A")
    write("class/ann/src/agent/bot.py", "open('models/move.txt').read()\n" + JAB)
    write("class/bob/bot.py", pyftg_bot() + "    def close(self): 1 / 0\n")
    result = result_of("ladder", "class", "--games", 1, *ONE_ROUND)
    assert len(entrants_in(result)) == 2 and "forfeit" not in result["rounds"][0]


def test_a_name_that_is_not_utf8_blocks_no_latecomer():
    write(os.fsdecode(b"class/ren\xe9/bot.py"), "import helper\n" + JAB)
    write(os.fsdecode(b"class/ren\xe9/helper.py"), "")
    write(os.fsdecode(b"class/z\xf6e.py"))
    ladder = ("ladder", "class", "--games", 1, "--out", "run", *ONE_ROUND)
    first = result_of(*ladder)
    write("class/al.py")
    second = result_of(*ladder)
    assert second["rounds"][:1] == first["rounds"] and len(games_in()) == 3
    assert second["faults"] == [] and result_of(*ladder)["rounds"] == second["rounds"]


@pytest.mark.parametrize("has_init", [False, True])
def test_relative_imports_work(has_init):
    write("lab/team/shared.py", "A = 1")
    write("lab/team/brain/moves.py", "B = 2")
    write("lab/team/brain/bot.py", "from ..shared import A\nfrom . import moves\n" + JAB)
    for package in ["lab/team", "lab/team/brain"] * has_init:
        write(f"{package}/__init__.py", "")
    assert plays("lab/team/brain/bot.py")


@pytest.mark.parametrize("working", [".", "lab", "lab/deep/players", "elsewhere"])
def test_imports_from_the_projects_root_work_from_any_folder(working):
    write("lab/deep/moves.py", "A = 1")
    bot = write("lab/deep/players/bot.py", "from deep.moves import A\n" + JAB).absolute()
    Path(working).mkdir(exist_ok=True)
    os.chdir(working)
    assert plays(os.path.relpath(bot))


@pytest.mark.parametrize(
    "head",
    [
        "from pyftg import AIInterface, Key",
        "from pyftg.ai_interface import AIInterface\nfrom pyftg.struct import *",
        "from pyftg.aiinterface import AIInterface\nfrom pyftg.models import Key",
    ],
)
def test_a_bot_for_an_older_pyftg_plays(head):
    write("bot.py", pyftg_bot(head=head))
    assert plays("bot.py")


def test_the_first_pyftgs_third_argument_is_no_way_to_peek():
    source = pyftg_bot().replace(
        "frame, control): self.frame = frame",
        "frame, control, now): print(frame.current_frame_number == now.current_frame_number)",
    )
    write("bot.py", source)
    assert plays("bot.py", "--out", "run") and set(log_of("bot").split()) == {"True"}
