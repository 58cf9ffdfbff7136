"""The version, the commit, the notices and the package's command."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import icebreaker
import notices
from conftest import ROOT, needs_linux, result_of, run
from ladders import ONE_ROUND, write

STAMP = f"{icebreaker.__version__} (commit {icebreaker.__commit__})"
REPLAY = ROOT / "tests/simulator/replays/SLEET.dat"


def command(*arguments, **options):
    words = [sys.executable, "-m", "icebreaker", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, **options)


def test_the_project_the_package_and_the_citation_have_one_version():
    project = re.search(r"Icebreaker VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    cited = re.search(r"^version: (\S+)$", (ROOT / "CITATION.cff").read_text(), re.MULTILINE)
    assert project[1] == cited[1] == icebreaker.__version__
    assert re.fullmatch(r"[0-9a-f]{12}(-dirty)?|unknown", icebreaker.__commit__)


def test_the_command_gives_the_version_and_the_commit():
    assert command("--version").stdout == f"icebreaker {STAMP}\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ("agents",),
        ("match", "fsm", "random", *ONE_ROUND),
        ("replay", "stats", REPLAY),
        ("replay", "analyse", REPLAY),
    ],
)
def test_json_has_the_version_and_the_commit(arguments):
    result = result_of(*arguments)
    assert (result["version"], result["commit"]) == (icebreaker.__version__, icebreaker.__commit__)


def test_pages_have_the_commit_and_a_journal_does_not_depend_on_it():
    write("bot.py", "import icebreaker\ndef act(observation, mask): return 'STAND_A'\n")
    result_of("match", "bot.py", "fsm", "--out", "run", *ONE_ROUND)
    assert run("replay", "view", REPLAY, "--out", "view.html").returncode == 0
    for page in ("run/report.html", "view.html"):
        assert f"<footer>Icebreaker {STAMP}</footer>" in Path(page).read_text()
    journal = Path("run/journal.jsonl").read_text()
    assert "_core" in journal and "commit" not in journal
    module = Path(icebreaker._core.__file__).read_bytes()
    assert icebreaker.__commit__ == "unknown" or icebreaker.__commit__[:12].encode() not in module


@needs_linux
def test_the_commit_is_that_of_the_sources_own_repository(tmp_path):
    def git(*words):
        who = ("-c", "user.name=Test", "-c", "user.email=test@localhost")
        return subprocess.check_output(["git", *who, *words], text=True)

    def commit_of(source, **options):
        script = ["-DOUTPUT=commit.txt", f"-DSOURCE={source}", "-P", ROOT / "cmake/Commit.cmake"]
        subprocess.run([shutil.which("cmake"), *script], check=True, **options)
        return Path("commit.txt").read_text().strip()

    write("copy/file", "first")
    git("init", "--quiet")
    assert commit_of(tmp_path) == "unknown"
    git("add", "copy")
    git("commit", "--quiet", "--no-gpg-sign", "-m", "First")
    head = git("rev-parse", "HEAD")[:12]
    assert commit_of(tmp_path) == head
    assert commit_of(tmp_path / "copy") == "unknown"
    assert commit_of(tmp_path, env={"PATH": str(tmp_path)}) == "unknown"
    write("copy/file", "second")
    assert commit_of(tmp_path) == f"{head}-dirty"


@needs_linux
def test_the_command_runs_a_bot_in_its_own_python_with_nothing_on_path():
    write("bot.py", "import sys\nprint(sys.prefix)\ndef act(observation, mask): return 0\n")
    words = ("match", "bot.py", "fsm", "--out", "run", "--json", *ONE_ROUND)
    outcome = command(*words, env={**os.environ, "PATH": ""})
    assert outcome.returncode == 0, outcome.stderr
    assert len(json.loads(outcome.stdout)["rounds"]) == 1
    assert sys.prefix in next(Path("run/logs").glob("bot*.log")).read_text()


@needs_linux
def test_the_installed_command_does_not_import_the_package():
    check = "import sys, _icebreaker_command; sys.exit('icebreaker' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_jar_has_the_notices_of_what_is_inside_it():
    if not Path(icebreaker.__file__).with_name("share").joinpath("libicebreaker.so").exists():
        pytest.skip("needs the jar's library")
    assert run("package", "--out", "entry", "--agent", "fsm").returncode == 0
    zipfile.ZipFile("entry/data/ai/Icebreaker.jar").extractall("jar")
    assert notices.problems_in("jar", "jar") == []
    given = Path("jar/META-INF/NOTICES.txt")
    assert (
        zipfile.ZipFile("entry/Icebreaker.zip").read("Icebreaker/NOTICES.txt") == given.read_bytes()
    )
    given.write_text(given.read_text().replace("\nHighway,", "\nEigen,"))
    assert notices.problems_in("jar", "jar") == [
        f"{given} lacks Highway.",
        f"{given} has Eigen, which is not inside.",
    ]


def test_every_library_that_the_source_includes_has_one_notice():
    files = [*ROOT.glob("cmake/notices/*"), *ROOT.glob("harness/jobs/entry/submission/NOTICES*")]
    text = "".join(file.read_text("utf-8") for file in files)
    for heading in notices.libraries_included_in((*notices.JAR, "harness")):
        assert len(re.findall(rf"^=+\n{re.escape(heading)}", text, re.MULTILINE)) == 1, heading
