import base64
import html
import os
import pickle
import re
import shutil
import subprocess
import zlib
from html.parser import HTMLParser
from pathlib import Path

import pytest

import icebreaker
from conftest import ROOT, needs_linux, run
from icebreaker import Action


def elements_in(text):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(text)
    return found


def contents_of(page):
    """Two builds of zlib need not compress alike."""

    def inflated(match):
        return str(zlib.decompress(base64.b64decode(match[1] + "==")))

    return re.sub(r'"(?:beliefs|blows|frames|notes)":"([^"]*)"', inflated, page)


@needs_linux
def test_a_notebook_gets_the_command_lines_page_in_a_frame_of_its_own():
    path = Path('000001_"ppo"_<b>fsm_FLOE.dat')
    shutil.copy(ROOT / "tests/released/files/replay/game.dat", path)
    shutil.copy(ROOT / "tests/released/files/replay/game.notes", path.with_suffix(".notes"))
    assert run("replay", "view", path, "--out", "page.html").returncode == 0
    ((tag, attributes),) = elements_in(icebreaker.read_replay(path)._repr_html_())
    assert (tag, attributes["sandbox"]) == ("iframe", "allow-scripts")
    assert contents_of(attributes["srcdoc"]) == contents_of(Path("page.html").read_text("utf-8"))


def test_the_viewer_works_inside_its_frame():
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    modules = Path(os.environ.get("ICEBREAKER_TOOLS", cache / "icebreaker"), "browser/node_modules")
    if not (shutil.which("chromium") and shutil.which("node") and modules.is_dir()):
        pytest.skip("needs chromium, node and the playwright-core that ./run test installs")
    # The frame is closed to the page around it, so a script inside moves to a frame and reports.
    inside = """<script>pageReady.then(() => {
      const scrubber = document.querySelector('.scrubber');
      scrubber.value = 7;
      scrubber.dispatchEvent(new Event('input'));
      keepPlace(7);
      return `${scrubber.value} of ${Number(scrubber.max) + 1}`;
    }).catch(String).then((report) => parent.postMessage(report, '*'))</script>"""
    outside = """<meta charset="utf-8"><script>const pageReady = new Promise(
      (resolve) => addEventListener('message', (event) => resolve(event.data)))</script>"""
    replay = icebreaker.read_replay(ROOT / "tests/released/files/replay/game.dat")
    frame = replay._repr_html_().replace('"></iframe>', f'{html.escape(inside)}"></iframe>')
    Path("notebook.html").write_text(outside + frame, "utf-8")
    outcome = subprocess.run(
        ["node", ROOT / "tests/harness/in_page.js", "notebook.html", "return pageReady"],
        env={**os.environ, "NODE_PATH": str(modules)},
        capture_output=True,
        text=True,
    )
    assert outcome.stdout.strip() == f'"7 of {len(replay)}"', outcome.stderr


def test_a_rebalanced_and_unpickled_replay_is_shown_whole():
    env = icebreaker.FightingEnv(rebalance=True, opponent="fsm", round_frames=300)
    env.reset(seed=0)
    while not env.step(Action.STAND_B)[2]:
        pass
    env.save_replay("round.dat")
    replay = icebreaker.read_replay("round.dat", game=env.game)
    Path("round.dat").unlink()
    assert (
        f'"cautions":[],"matching":{len(replay)},' in pickle.loads(pickle.dumps(replay)).to_html()
    )


def test_damaged_notes_are_left_out_with_a_warning():
    shutil.copy(ROOT / "tests/released/files/replay/game.dat", "game.dat")
    Path("game.notes").write_text("torn")
    with pytest.warns(UserWarning, match="notes are left out"):
        assert icebreaker.read_replay("game.dat").to_html().startswith("<!DOCTYPE html>")


def test_a_replay_without_frames_is_shown_as_text():
    Path("empty.dat").write_bytes((ROOT / "tests/simulator/replays/FLOE.dat").read_bytes()[:24])
    replay = icebreaker.read_replay("empty.dat")
    assert replay._repr_html_() is None
    with pytest.raises(ValueError, match="nothing to show"):
        replay.to_html()
