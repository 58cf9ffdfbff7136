"""Follows each tutorial in an empty folder, and compares the output with what the page shows.

A comment above a fenced block says what to do with it. `file: NAME` is saved. `setup` installs or
downloads, which .ci/install-test covers. `official` needs the official game. Any other `sh` block
is run, and a `text` block holds lines of its output, with any numbers if its comment says `varies`.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

from conftest import PROGRAM, ROOT

BLOCK = re.compile(r"^(?:<!-- ([^\n]*) -->\n)?```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
TIMES = re.compile(r"[\d.]+/[\d.]+ +[<\d.]+%")
NUMBERS = re.compile(r"[-+]?\d[\d.]*")


def comparable(line, varies):
    line = TIMES.sub("", line)
    return " ".join((NUMBERS.sub("", line).replace("-", "") if varies else line).split())


def require_shown_in(output, shown, varies):
    printed = (comparable(line, varies) for line in output.splitlines())
    for line in filter(str.strip, shown.splitlines()):
        assert line == "..." or comparable(line, varies) in printed, f"No {line!r} in:\n{output}"


def follow(page, with_official_game=False):
    path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
    folder, last_folder = Path.cwd(), Path.cwd() / ".last-folder"
    output, checked = None, 0
    for note, language, text in BLOCK.findall((ROOT / "docs" / page).read_text()):
        if note.startswith("file: "):
            file = folder / note.removeprefix("file: ")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        elif note == "setup" or (note == "official" and not with_official_game):
            output = None
        elif language == "sh":
            outcome = subprocess.run(
                ["bash", "-ec", f"{text}pwd > '{last_folder}'"],
                cwd=folder,
                env={**os.environ, "PATH": path},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            assert outcome.returncode == 0, text + outcome.stdout
            output, folder = outcome.stdout, Path(last_folder.read_text().strip())
        elif output is not None:
            require_shown_in(output, text, note == "varies")
            checked += 1
    return checked


@pytest.mark.parametrize("name", ["cpp", "python", "class"])
def test_a_tutorial_gives_the_output_that_it_shows(name):
    assert follow(f"tutorial-{name}.md") >= 2


@pytest.mark.parametrize("name", ["cpp", "python"])
def test_a_tutorial_ends_in_the_real_server(name, official_game):
    assert follow(f"tutorial-{name}.md", with_official_game=True) >= 3


def test_a_figure_that_differs_from_the_page_is_noticed():
    with pytest.raises(AssertionError):
        require_shown_in("MyBot 27-0-33 0.00/0.01 0.0%", "MyBot 28-0-32 0.00/0.01 0.0%", False)
    require_shown_in("MyBot 27-0-33 0.02/0.31 <0.1%", "MyBot 27-0-33 0.00/0.01 0.0%", False)
