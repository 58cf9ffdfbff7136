"""Art and sounds of our own, for the tests of the screen and of sound."""

import shutil
import struct
import zlib
from pathlib import Path

import numpy as np

import icebreaker
from conftest import ROOT

PLAYED = [
    *["FORWARD_WALK", "DASH", "BACK_STEP", "CROUCH", "JUMP", "FOR_JUMP", "BACK_JUMP"],
    *(action.name for action in icebreaker.Action if int(action) >= int(icebreaker.Action.LANDING)),
    *["HitA", "HitB", "WeakGuard", "BorderAlert", "Heartbeat", "EnergyCharge", "BGM0"],
]


def write_png(path, pixels):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    height, width, _ = pixels.shape
    rows = b"".join(b"\0" + row.tobytes() for row in pixels)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b"")
    )


def write_art(home, name="FLOE"):
    """A game's folder, with FLOE's data under that name. Returns each folder's pictures."""
    character = Path(home, "data/characters", name)
    shutil.copytree(ROOT / "simulator/characters/FLOE", character)
    sizes = {f"characters/{name}/graphics/{each.name}": (3, 180, 165) for each in icebreaker.Action}
    sizes[f"characters/{name}/graphics/DOWN"] = (1, 180, 190)
    sizes |= {"graphics/hadouken": (6, 118, 82), "graphics/super": (6, 231, 105)}
    sizes |= {"graphics/counter": (10, 60, 60), "graphics/hitText": (1, 117, 48)}
    sizes |= {f"graphics/hitEffect/{place}": (2, 50, 50) for place in ("1st", "2nd", "3rd", "4th")}
    dice, art = np.random.default_rng(0), {}
    for folder, (count, width, height) in sizes.items():
        pictures = dice.integers(256, size=(count, height, width, 4), dtype=np.uint8)
        pictures[..., 3] = np.clip(pictures[..., 3].astype(int) * 3 - 256, 0, 255)
        pictures[:, :7, :, 3] = pictures[:, :, :30, 3] = 0
        for number, pixels in enumerate(pictures):
            write_png(Path(home, "data", folder, f"{number:03}.png"), pixels)
        art[folder.rpartition("/")[2]] = pictures.astype(int)
    return art


def write_wav(path, samples, rate=48000, kind="16", extra=b""):
    """`samples` is from -1 to 1, with an axis of channels if there are two."""
    samples = np.asarray(samples, float).reshape(len(samples), -1)
    whole = np.round(samples * 32768).astype("<i4")
    code, width, data = {
        "16": (1, 2, whole.astype("<i2").tobytes()),
        "24": (1, 3, (whole << 8).reshape(-1, 1).view(np.uint8)[:, :3].tobytes()),
        "float": (3, 4, (whole / 32768).astype("<f4").tobytes()),
    }[kind]
    step = width * samples.shape[1]
    form = struct.pack("<IHHIIHH", 16, code, samples.shape[1], rate, rate * step, step, 8 * width)
    body = b"WAVEfmt " + form + extra + b"data" + struct.pack("<I", len(data)) + data
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)


def noise(name, length=2400):
    return np.random.default_rng(zlib.crc32(name.encode())).uniform(-0.5, 0.5, length)


def write_design(folder, names=PLAYED, **how):
    for name in names:
        write_wav(Path(folder, f"{name}.wav"), noise(name), **how)
    return folder


def played(keys, path="game.dat", **game):
    """The replay of one round, in which each side enters its moves and then stands still."""
    env = icebreaker.TwoPlayerEnv(
        **{
            "stepping": "frameskip",
            "character": "FLOE",
            "rules": "4.50",
            "openings": "never",
            **game,
        }
    )
    infos = env.reset(seed=0)[1]
    plans = {side: iter(moves) for side, moves in zip(("p1", "p2"), keys, strict=True)}
    while env.agents:
        moves = {
            side: next(plans[side], "STAND") if infos[side]["acts"] else "STAND" for side in plans
        }
        infos = env.step(moves)[4]
    env.save_replay(path)
    return icebreaker.read_replay(path, game=env.game)


def brawl(seed=0, frames=1500, **game):
    """Random moves, with many fireballs among them."""
    moves = [each.name for each in icebreaker.Action] + ["STAND_D_DF_FA", "DASH", "STAND_B"] * 12
    keys = np.random.default_rng(seed).choice(moves, (2, frames)).tolist()
    return played(keys, round_frames=frames, hp=2000, **game)
