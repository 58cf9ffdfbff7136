"""The official game's pictures."""

import pickle
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import icebreaker
from conftest import OFFICIAL_GAME, run
from media import brawl, played, write_art, write_png
from policies import FLOE, SHORT, Hasher

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")


@pytest.fixture(scope="module")
def painted(tmp_path_factory):
    home = tmp_path_factory.mktemp("art")
    return home, write_art(home)


def paste(screen, picture, left, top, width, height, mirrored):
    if mirrored:
        picture = picture[:, : width // 2][:, ::-1]
    rows = (2 * np.arange(height) + 1) * picture.shape[0] // (2 * height)
    columns = (2 * np.arange(width) + 1) * picture.shape[1] // (2 * width)
    shown = picture[rows][:, columns]
    alpha, old = shown[..., 3:], screen[top : top + height, left : left + width]
    old[:] = (alpha * shown[..., :3] + 127) // 255 + ((255 - alpha) * old + 127) // 255


def box_of(attack, game):
    box = game.p1[attack.action].attack.box
    right, bottom = attack.left + box.right - box.left, attack.top + box.bottom - box.top
    return SimpleNamespace(left=attack.left, right=right, top=attack.top, bottom=bottom)


def drawn_by_the_rules(game, state, art):
    margin = 600
    screen = np.zeros((640 + 2 * margin, 960 + 2 * margin, 3), int)
    fighters, outlines = (state.p1, state.p2), []
    for side, fighter in enumerate(fighters):
        frames, pictures = game.p1[fighter.action].frames, art[fighter.action.name]
        number = (frames - abs(fighter.timer) % frames) % frames
        picture = pictures[number if number < len(pictures) else 0].copy()
        picture[..., :3] ^= 255 * (side == 0)
        paste(
            screen,
            picture,
            fighter.x + margin,
            fighter.y + margin,
            360,
            330,
            not fighter.facing_right,
        )
        outlines.append((game.body(state, f"p{side + 1}"), [(0, 255, 0), (255, 166, 0)][side]))
        outlines += [(box_of(fighter.attack, game), (255, 0, 0))] if fighter.attack else []
    for attack in state.projectiles:
        if attack.age > game.p1[attack.action].attack.start_up:
            box = box_of(attack, game)
            picture = art["super" if attack.action.name == "STAND_D_DF_FC" else "hadouken"][
                attack.age % 6 // 5
            ]
            height, width, _ = picture.shape
            left = box.left - width // 6 if attack.flies_left else box.right - 5 * width // 6
            top = box.top - int((height - (box.bottom - box.top)) / 2)
            paste(screen, picture, left + margin, top + margin, width, height, attack.flies_left)
            outlines.append((box, (255, 0, 0)))
    for fighter, left in zip(fighters, (100 + margin, 760 + margin), strict=True):
        if fighter.combo:
            paste(screen, art["counter"][min(fighter.combo, 9)], left, 150 + margin, 60, 60, False)
            paste(screen, art["hitText"][0], left + 70, 150 + margin, 117, 48, False)
    for box, colour in outlines:
        area = screen[
            box.top + margin : box.bottom + margin + 1, box.left + margin : box.right + margin + 1
        ]
        area[[0, -1]] = area[:, [0, -1]] = colour
    return screen[margin:-margin, margin:-margin]


def resampled_by_the_rules(screen, width, height):
    p, q = width / 960, height / 640
    r = 1 / (p * q)
    x = int((0.5 * q * r - 0.5) * 65536) + np.arange(width) * int(q * r * 65536)
    y = (((np.arange(height) + 0.5) * p * r - 0.5) * 65536).astype(int)

    def mix(a, b, fraction):
        return a + ((fraction * (b - a) + 32768) >> 16)

    rows = mix(screen[y >> 16], screen[(y >> 16) + 1], (y & 65535)[:, None, None])
    return mix(rows[:, x >> 16], rows[:, (x >> 16) + 1], (x & 65535)[:, None])


def test_the_bots_picture_follows_the_rules_at_any_size(painted):
    home, art = painted
    replay = brawl()
    states = list(replay.states())
    shots = [
        (row, each)
        for row, state in enumerate(states)
        for each in state.projectiles
        if each.age == 23
    ]
    assert {each.flies_left for _, each in shots} == {False, True}
    combos = np.flatnonzero(replay.combo.max(axis=1) > 0)
    rows = [
        0,
        700,
        *(row for row, _ in shots[:6]),
        *combos[:: len(combos) // 3],
        replay.timer.min(axis=1).argmin(),
    ]
    full = [drawn_by_the_rules(replay.game, states[row], art) for row in rows]
    assert np.array_equal(replay.screens(960, 640, art=home, rows=tuple(rows)), full)
    for size in ((96, 64), (84, 84), (333, 100)):
        colour = np.array([resampled_by_the_rules(each, *size) for each in full])
        assert np.array_equal(replay.screens(*size, art=home, rows=rows), colour)
        grey = (colour @ [77, 150, 29] + 128) >> 8
        assert np.array_equal(replay.screens(*size, grey=True, art=home, rows=rows), grey)
    assert np.array_equal(replay.game.screen(states[700], art=home), full[1])


@pytest.mark.parametrize("side", ["p1", "p2"])
def test_a_display_environment_shows_the_present_frames_picture(painted, side):
    env = icebreaker.FightingEnv(
        observation="display", art=painted[0], side=side, opponent_character="BERG", **FLOE
    )
    env.reset(seed=1)
    assert env.description["observation"] == "display-2"
    for action in range(30):
        seen = env.step(action)[0]
        assert np.array_equal(seen[..., 0], env.game.screen(env.true_state, 96, 64, grey=True))
    assert np.array_equal(pickle.loads(pickle.dumps(env)).step(3)[0], env.step(3)[0])


def test_a_display_environment_that_was_pickled_earlier_keeps_its_rectangles():
    env = icebreaker.FightingEnv(observation="display", **FLOE)
    env.reset(seed=1)
    older = pickle.dumps(env).replace(b"gversion\x04", b"gversion\x03")
    assert pickle.loads(older).description["observation"] == "display-1"


def test_the_window_has_bars_and_shows_a_hit_for_three_frames(painted):
    replay = played([["DASH"] * 12 + ["STAND_B"], []], round_frames=400, hp=100)
    hit = np.flatnonzero(replay.hp[:, 1] < 100)[0]
    window = {"art": painted[0], "picture": "window", "background": "grey", "inverted": None}
    rows = range(hit - 1, hit + 5)
    shown = replay.screens(960, 640, rows=rows, **window)
    alone = [replay.game.screen(replay.state(row), **window) for row in rows]
    assert (shown != alone).any(axis=(1, 2, 3)).tolist() == [False, True, True, True, False, False]
    bar = int(np.float32(replay.hp[hit, 1]) / np.float32(100) * 300)
    assert shown[1, 80, 129:431].tolist() == [[128] * 3, *[[0, 255, 0]] * 300, [128] * 3]
    assert shown[1, 80, 530:830].tolist() == [[255, 166, 0]] * bar + [[51] * 3] * (300 - bar)


def test_a_character_with_no_sprites_is_a_figure_inside_its_outline():
    game = icebreaker.Game("FLOE", "BERG")
    screen, body = game.screen(game.start()), game.body(game.start(), "p2")
    assert screen[body.top + 18, (body.left + body.right) // 2].tolist() == [255, 162, 87]
    assert screen[body.top, body.left].tolist() == [255, 166, 0]
    assert not screen[: body.top - 10].any()


def test_missing_official_art_is_an_error_that_says_where_to_get_it(painted):
    shutil.copytree(
        painted[0] / "data/characters/FLOE", "mine/ZEN", ignore=shutil.ignore_patterns("graphics")
    )
    zen = {"characters": "mine", "character": "ZEN", "rules": "4.50"}
    with pytest.raises(
        ValueError, match=r"pictures of ZEN were not found.*TeamFightingICE/FightingICE"
    ):
        icebreaker.FightingEnv(observation="display", **zen)
    rendered = icebreaker.FightingEnv("rgb_array", **zen)
    rendered.reset()
    assert rendered.render().shape == (320, 480, 3)
    with pytest.raises(ValueError, match="has no data/characters"):
        icebreaker.FightingEnv(observation="display", art="mine", **zen)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-30], "is cut short"),
        (lambda data: data[:100] + bytes([data[100] ^ 1]) + data[101:], "is damaged"),
        (lambda data: b"", "is damaged, or is no PNG"),
    ],
)
def test_a_damaged_picture_is_named_before_any_game(painted, damage, message):
    shutil.copytree(painted[0], "art")
    icebreaker.FightingEnv(observation="display", art="art", **FLOE)
    file = Path("art/data/characters/FLOE/graphics/RISE/001.png")
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(ValueError, match=rf"RISE.001\.png {message}"):
        icebreaker.FightingEnv(observation="display", art="art", **FLOE)
    with pytest.raises(ValueError, match=rf"RISE.001\.png {message}"):
        icebreaker.ladder("fsm", "random", Hasher("display"), art="art", out="run", **SHORT)
    assert not Path("run/journal.jsonl").exists()


def test_pictures_have_limits_and_other_files_are_passed_over(painted):
    shutil.copytree(painted[0], "art")
    game, stand = icebreaker.Game("FLOE"), Path("art/data/characters/FLOE/graphics/NEUTRAL")
    for litter in ("._000.png", ".DS_Store", "Thumbs.db"):
        (stand / litter).write_text("litter")
    (stand / "000.png").rename(stand / "000.PNG")
    assert np.array_equal(
        game.screen(game.start(), art="art"), game.screen(game.start(), art=painted[0])
    )
    write_png(stand / "wide.png", np.zeros((1, 4097, 4), np.uint8))
    with pytest.raises(ValueError, match=r"wide\.png is 4097 by 1 pixels"):
        game.screen(game.start(), art="art")
    with pytest.raises(ValueError, match="from 1 to 4096 pixels"):
        game.screen(game.start(), 0, 64)


def decoded(path, *output):
    command = ["ffmpeg", "-v", "error", "-i", path, *output, "-"]
    return subprocess.run(command, check=True, capture_output=True).stdout


def frames_in(path):
    pixels = decoded(path, "-f", "rawvideo", "-pix_fmt", "rgb24")
    return np.frombuffer(pixels, np.uint8).reshape(-1, 640, 960, 3).astype(np.int16)


@needs_ffmpeg
def test_a_video_has_every_frame_and_its_sound():
    replay = played([["JUMP"], []], round_frames=60)
    assert run("replay", "video", "game.dat").stdout == "game.mp4\n"
    frames = frames_in("game.mp4")
    assert len(frames) == 60
    assert np.abs(frames - replay.screens(960, 640, picture="window", inverted=None)).mean() < 2
    heard = np.frombuffer(decoded("game.mp4", "-f", "f32le"), np.float32).reshape(-1, 2)[:40_000]
    made = replay.audio(form="stereo")[1:].transpose(0, 2, 1).reshape(-1, 2)[:40_000]
    assert np.corrcoef(heard.ravel(), made.ravel())[0, 1] > 0.95
    assert "already there" in run("replay", "video", "game.dat").stderr
    assert "End it in .mp4" in run("replay", "video", "game.dat", "--out", "game.txt").stderr


def capture(reference, name):
    if not OFFICIAL_GAME:
        pytest.skip("needs the official art in FIGHTINGICE_HOME")
    folder = reference / "screen" / name
    return folder, icebreaker.read_replay(folder / "game.dat", reference / "characters/official")


@pytest.mark.parametrize("name", ["ZEN_ZEN", "LUD_GARNET"])
def test_the_real_servers_small_pictures_match_byte_for_byte(reference, name):
    folder, replay = capture(reference, name)
    assert np.array_equal(
        replay.screens(96, 64, grey=True, art=OFFICIAL_GAME), np.load(folder / "grey.npz")["grey"]
    )


@needs_ffmpeg
def test_its_other_sizes_match_too(reference):
    folder, replay = capture(reference, "ZEN_ZEN")
    sizes = dict(np.load(folder / "sizes.npz"))
    rows = sizes.pop("frame")
    sizes["rgb_960x640"] = np.concatenate(
        [frames_in(folder / f"full_{row:04}.png") for row in rows]
    )
    for name, pictures in sizes.items():
        height, width = pictures.shape[1:3]
        ours = replay.screens(width, height, grey="grey" in name, art=OFFICIAL_GAME, rows=rows)
        assert np.array_equal(ours, pictures), name


@needs_ffmpeg
@pytest.mark.parametrize(
    ("name", "file", "picture"),
    [
        ("ZEN_ZEN", "window_0135", "window-4.50"),
        ("ZEN_ZEN", "window_0819", "window-4.50"),
        ("7.1_ZEN_ZEN", "spectator_0058", "window"),
    ],
)
def test_its_windows_match_outside_their_text(reference, name, file, picture):
    folder, replay = capture(reference, name)
    row = int(file[-4:]) - 1
    how = {"picture": picture, "background": "grey", "inverted": None, "art": OFFICIAL_GAME}
    gaps = np.abs(replay.screens(960, 640, rows=[row], **how) - frames_in(folder / f"{file}.png"))
    # OpenGL's driver rounds a few blended pixels the other way.
    assert np.count_nonzero(gaps[0, 105:] == 1) < 300
    differs = gaps.max(axis=(0, 3)) > (picture == "window-4.50")
    differs[:75] = False
    for side in ("p1", "p2"):
        body = replay.game.body(replay.state(row), side)
        differs[body.top - 50 : body.top - 20, body.left : body.left + 70] = False
    assert not differs.any()
