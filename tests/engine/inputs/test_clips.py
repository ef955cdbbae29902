"""Videos and animations give the right frames, upright."""

import av
import numpy as np
import pytest
from PIL import Image

from facesynth.base.errors import FaceSynthError
from facesynth.inputs import clips, video
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from tests.engine.inputs.pictures import assert_same, names, read, save, save_video, scene


def sliding(count):
    """Frames that all differ: a square crosses a fixed scene."""
    frames = np.array([scene()] * count)
    for left, frame in zip(np.linspace(10, 90, count).astype(int), frames, strict=True):
        frame[30:60, left : left + 25] = 255
    return frames


def seconds(photo):
    return float(photo.name.split()[-2])


def assert_frames_match_their_names(loaded, frames, rate):
    for photo in loaded.photos:
        errors = np.abs(frames.astype(int) - photo.pixels).mean(axis=(1, 2, 3))
        assert errors.argmin() == round(seconds(photo) * rate)
        assert errors.min() < 4


@pytest.mark.parametrize(
    ("suffix", "codec"),
    [
        ("mp4", "libx264"),
        ("MOV", "libx264"),
        ("mkv", "libx264"),
        ("avi", "mpeg4"),
        ("webm", "libvpx"),
    ],
)
def test_key_frames_are_the_frames_they_are_named_after(tmp_path, suffix, codec):
    frames = sliding(40)
    loaded = read(
        save_video(tmp_path / f"a.{suffix}", frames, codec=codec, gop_size=8), key_frames=7
    )
    assert len(set(names(loaded))) == 7
    assert_frames_match_their_names(loaded, frames, rate=10)


@pytest.mark.parametrize("degrees", [90, 180, -90])
def test_a_rotated_video_is_upright(tmp_path, degrees):
    stored = np.rot90(scene(), -degrees // 90)
    loaded = read(save_video(tmp_path / "a.mp4", [stored] * 2, rotation=degrees))
    assert_same(loaded.photos[0].pixels, scene(), within=2.5)


def test_the_colour_matrix_of_hd_video_is_honoured(tmp_path):
    green = np.full((32, 32, 3), (30, 200, 60), np.uint8)
    loaded = read(save_video(tmp_path / "a.mp4", [green] * 2, colorspace=1))
    assert_same(loaded.photos[0].pixels, green, within=2)


def test_the_wide_gamut_of_hdr_video_is_brought_to_srgb(tmp_path):
    skin = np.array([210, 140, 110])
    to_bt2020 = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]
    stored = np.full((32, 32, 3), ((to_bt2020 @ skin**2.4) ** (1 / 2.4)).round(), np.uint8)
    loaded = read(save_video(tmp_path / "a.mp4", [stored] * 2, color_primaries=9))
    assert_same(loaded.photos[0].pixels, np.full((32, 32, 3), skin), within=2.5)


@pytest.mark.parametrize("suffix", ["mp4", "gif"])
def test_cancelling_is_not_taken_for_damage(tmp_path, suffix):
    def cancel(doing, fraction):
        if doing == "Scanning the clip":
            raise RuntimeError("cancelled")

    save_video(tmp_path / "a.mp4", sliding(2))
    save(tmp_path / "a.gif", save_all=True, append_images=[Image.fromarray(scene(1))])
    with pytest.raises(RuntimeError, match="cancelled"):
        load(Source((tmp_path / f"a.{suffix}",)), cancel)


def test_wide_pixels_and_large_frames_are_scaled(tmp_path):
    path = save_video(tmp_path / "a.mp4", [scene(0, 960, 640)] * 2, sample_aspect_ratio=2)
    assert_same(read(path).photos[0].pixels, scene(0, 768, 1024), within=2.5)


@pytest.mark.parametrize("suffix", ["gif", "png", "webp"])
@pytest.mark.parametrize("key_frames", [4, 13])
def test_an_animation_gives_distinct_frames(tmp_path, suffix, key_frames):
    frames = sliding(9)
    rest = [Image.fromarray(frame) for frame in frames[1:]]
    path = save(tmp_path / f"a.{suffix}", frames[0], save_all=True, append_images=rest, duration=50)
    loaded = read(path, key_frames=key_frames)
    assert len(set(names(loaded))) == min(key_frames, 9)
    assert_frames_match_their_names(loaded, frames, rate=20)


@pytest.mark.parametrize("level", [0, 128])
def test_a_blank_video_still_loads(tmp_path, level):
    blank = np.full((30, 32, 32, 3), level, np.uint8)
    loaded = read(save_video(tmp_path / "a.mp4", blank), key_frames=3)
    assert len(loaded.photos) == 3


@pytest.mark.parametrize("suffix", ["mp4", "gif"])
def test_only_so_many_frames_are_held(tmp_path, monkeypatch, suffix):
    frames = sliding(60)
    path = tmp_path / f"a.{suffix}"
    if suffix == "mp4":
        save_video(path, frames)
    else:
        save(path, frames[0], save_all=True, append_images=list(map(Image.fromarray, frames[1:])))
    monkeypatch.setattr(clips, "MAX_GLIMPSES", 10)
    photos = read(path, key_frames=60).photos
    assert 5 <= len(photos) <= 10
    assert seconds(photos[-1]) > 4.5


def test_a_long_heavy_video_is_read_at_its_self_contained_frames(tmp_path, monkeypatch):
    frames = sliding(40)
    path = save_video(tmp_path / "a.mp4", frames, rate="1/10", gop_size=5)
    monkeypatch.setattr(video, "_LONG_PIXELS", 1000)
    loaded = read(path)
    assert 8 <= len(loaded.photos) < 13
    assert_frames_match_their_names(loaded, frames, rate=0.1)


def test_a_video_past_the_limit_is_refused_before_any_decoding(tmp_path):
    path = save_video(tmp_path / "a.mp4", sliding(11), rate="1/60")
    reports = set()
    with pytest.raises(FaceSynthError, match=r"a\.mp4 is longer than the limit of 10 minutes"):
        load(Source((path,)), lambda doing, fraction: reports.add(doing))
    assert reports == {"Checking files"}


def test_a_broken_video_is_named_and_skipped(tmp_path):
    path = save_video(tmp_path / "a.mp4", sliding(9))
    path.write_bytes(path.read_bytes()[:500])
    loaded = read(path, save(tmp_path / "b.png"))
    assert loaded.notices == ("Skipped a.mp4: it is damaged or incomplete.",)


def test_sound_alone_is_refused(tmp_path):
    with av.open(str(tmp_path / "a.mp4"), "w") as file:
        stream = file.add_stream("aac", 8000)
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 2048), np.float32), "fltp", "mono")
        silence.sample_rate = 8000
        file.mux(stream.encode(silence) + stream.encode())
    with pytest.raises(FaceSynthError, match="it has no picture"):
        read(tmp_path)


def test_a_playlist_is_not_followed(tmp_path):
    save_video(tmp_path / "other.mp4", sliding(3))
    (tmp_path / "a.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(FaceSynthError, match=r"Cannot read a\.mp4"):
        read(tmp_path / "a.mp4")


@pytest.mark.parametrize("suffix", ["mkv", "avi", "mp4"])
def test_tags_that_are_not_utf_8_do_no_harm(tmp_path, suffix):
    path = save_video(tmp_path / f"a.{suffix}", sliding(3), codec="mpeg4")
    assert b"Lavf" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Lavf", "Zoë!".encode("latin-1")))
    assert len(read(path).photos) == 3
