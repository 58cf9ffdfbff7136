"""A video lasts as long as its round."""

import sys
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest

import icebreaker

ID = "FightingiceDataFrameskip-v0"


@pytest.fixture
def videos(monkeypatch):
    """What Gymnasium hands to MoviePy, which need not be installed."""
    written = []

    def clip(frames, fps):
        written.append(SimpleNamespace(frames=frames, seconds=len(frames) / fps))
        return SimpleNamespace(write_videofile=lambda *_, **__: None)

    for name in ("moviepy", "moviepy.video.io.ImageSequenceClip"):
        monkeypatch.setitem(sys.modules, name, SimpleNamespace(ImageSequenceClip=clip))
    return written


def seconds_of_a_round(env, seed):
    info = env.reset(seed=seed)[1]
    first = info["frame"]
    env.action_space.seed(seed)
    while "winner" not in info:
        info = env.step(env.action_space.sample(info["action_mask"]))[4]
    return (info["frame"] - first) / 60


@pytest.mark.parametrize("stepping", ["every-frame", "frameskip", "long-guards", "moves"])
def test_gymnasiums_recorder_runs_at_about_the_games_speed(videos, stepping):
    frames = 120 if stepping == "every-frame" else 3600
    env = gymnasium.make(ID, stepping=stepping, render_mode="rgb_array", round_frames=frames)
    env = gymnasium.wrappers.RecordVideo(env, "videos")
    seconds = seconds_of_a_round(env, 0)
    env.close()
    assert videos[0].seconds == pytest.approx(seconds, rel=0.25)
    vector = gymnasium.make_vec(ID, 2, stepping=stepping)
    assert vector.metadata["render_fps"] == env.metadata["render_fps"]


@pytest.mark.parametrize("stepping", ["every-frame", "frameskip", "moves"])
@pytest.mark.parametrize("fps", [20, 25])
def test_our_recorder_runs_in_exact_time(videos, stepping, fps):
    env = gymnasium.make(ID, stepping=stepping, render_mode="rgb_array", round_frames=300)
    env = icebreaker.RecordVideo(env, "videos", episode_trigger=lambda _: True, fps=fps)
    lengths = [seconds_of_a_round(env, seed) for seed in range(2)]
    env.close()
    assert [video.seconds for video in videos] == pytest.approx(lengths, abs=1.01 / fps)
    pictures = {picture.tobytes() for picture in videos[0].frames}
    assert len(pictures) > 0.6 * len(videos[0].frames)


def test_a_past_picture_is_the_one_that_was_rendered_then():
    env = icebreaker.FightingEnv("rgb_array", opponent="fsm", side="p2")
    env.reset(seed=0)
    pictures = {env.step(action)[4]["frame"]: env.render() for action in range(20, 40)}
    assert np.array_equal(env.render_past(pictures), list(pictures.values()))
    for frames in ([5, 4], [-1], [max(pictures) + 1]):
        with pytest.raises(ValueError, match="in order, from 0 to"):
            env.render_past(frames)
