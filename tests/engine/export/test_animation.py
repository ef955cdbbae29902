"""Animations and pictures, read back by other libraries."""

from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import av
import numpy as np
import PIL.Image
import PIL.ImageSequence
import pytest

from facesynth import FaceSynthError
from facesynth.export.animation import along, save_animation, sweep
from facesynth.export.pictures import contact_sheet, save_picture
from facesynth.learning.job import Result, finish
from facesynth.pose.layouts.ring import Ring
from facesynth.pose.posed_photos import PosedPhotos
from tests.engine.project.small import learned


@pytest.fixture
def model():
    return learned()[1]


def read(path):
    with PIL.Image.open(path) as picture:
        return [np.array(frame.convert("RGB")) for frame in PIL.ImageSequence.Iterator(picture)]


def error(a, b):
    return np.abs(np.asarray(a, float) - b).mean()


@pytest.mark.parametrize("method", ["motion", "paper"])
def test_frames_are_exactly_the_sweep(method, tmp_path):
    model = learned(method)[1]
    save_animation(sweep(model, 3), tmp_path)
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == [f"{i:04}.png" for i in range(13)]
    np.testing.assert_array_equal([read(file)[0] for file in files], list(model.sweep(3)))


def test_there_and_back_shows_neither_end_twice(model):
    there = list(sweep(model, 2, height=40).frames())
    both = sweep(model, 2, height=40).there_and_back()
    np.testing.assert_array_equal(list(both.frames()), there + there[-2:0:-1])
    assert (both.count, both.shape) == (16, there[0].shape[:2])


@pytest.mark.parametrize("even", [False, True])
def test_a_ring_loops_without_turning_back(even):
    result, _ = learned()
    ring = PosedPhotos(result.views.photos, Ring(result.views.layout.order))
    _, model = finish(result.job, earlier=Result(result.job, ring))
    frames = list(sweep(model, 2, even=even).there_and_back().frames())
    assert len(frames) == 10
    assert error(frames[0], frames[-1]) > 1


def test_a_path_is_followed_at_one_speed_however_it_was_drawn(model):
    echo = SimpleNamespace(views=model.views, face=lambda at, _: SimpleNamespace(image=at))
    points = list(along(echo, [(0, 0), (0.1, 0), (0.1, 0), (3, 0), (3, 1)], 5).frames())
    np.testing.assert_allclose(points, [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1)])


@pytest.mark.parametrize("path", [[], [(0, 0)], [1, 2], [(0, 0), (np.nan, 1)]])
def test_a_bad_path_is_refused(model, path):
    with pytest.raises(FaceSynthError, match="two or more points"):
        along(model, path, 5)


def test_too_many_frames_are_refused(model):
    with pytest.raises(FaceSynthError, match="12,001 frames"):
        sweep(model, 3000)


def test_a_gif_is_faithful_and_what_stands_still_does_not_flicker(model, tmp_path):
    animation = sweep(model, 3)
    save_animation(animation, tmp_path / "a.GIF", fps=10)
    truth, frames = list(animation.frames()), read(tmp_path / "a.GIF")
    assert error(frames, truth) < 3
    for (a, b), (shown_a, shown_b) in zip(pairwise(truth), pairwise(frames), strict=True):
        still = (a == b).all(axis=2)
        assert still.any()
        np.testing.assert_array_equal(shown_a[still], shown_b[still])
    with PIL.Image.open(tmp_path / "a.GIF") as gif:
        assert (gif.info["loop"], gif.info["duration"]) == (0, 100)


def test_a_gif_stores_no_faint_noise_but_follows_a_slow_fade(model, tmp_path):
    def size(name, frames):
        save_animation(replace(sweep(model, 3), render=lambda: iter(frames)), tmp_path / name)
        return (tmp_path / name).stat().st_size

    face = next(model.sweep(1)).clip(40, 200)
    noise = np.random.default_rng(0).integers(0, 4, (13, *face.shape), np.uint8)
    assert size("noisy.gif", face + noise) < 1.1 * size("still.gif", 13 * [face])
    size("fade.gif", [face - 2 * step for step in range(13)])
    frames = read(tmp_path / "fade.gif")
    assert frames[0].mean() - frames[-1].mean() == pytest.approx(24, abs=5)


def test_an_mp4_is_what_phones_play_and_keeps_its_colours(model, tmp_path):
    red = np.full((71, 63, 3), (200, 30, 40), np.uint8)
    animation = replace(sweep(model, 3), render=lambda: iter([red, *list(model.sweep(3))[1:]]))
    save_animation(animation, path := tmp_path / "a.mp4", fps=30)
    with av.open(str(path)) as video:
        stream = video.streams.video[0]
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
        assert (codec.height, codec.width, stream.average_rate) == (72, 64, 30)
        frames = [frame.to_ndarray(format="rgb24")[:71, :63] for frame in video.decode(stream)]
    assert error(frames[0], red) < 3
    assert error(frames, list(animation.frames())) < 5
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


@pytest.mark.parametrize("name", ["frames", "a.gif", "a.mp4"])
def test_cancelling_leaves_nothing(model, name, tmp_path):
    def cancel(doing, fraction):
        if fraction > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        save_animation(sweep(model, 3), tmp_path / name, cancel)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["frames", "a.gif", "a.mp4"])
def test_running_out_of_room_is_a_refusal(model, name, tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(FaceSynthError, match="Cannot write"):
            save_animation(sweep(model, 3), tmp_path / name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("name", "tolerance"), [("a.png", 0), ("a.JPG", 3)])
def test_a_picture_holds_pixels_and_no_metadata(model, name, tolerance, tmp_path):
    face = model.face(model.point_at(1.5)).image
    save_picture(face, tmp_path / name)
    assert error(read(tmp_path / name)[0], face) <= tolerance
    with PIL.Image.open(tmp_path / name) as picture:
        assert not picture.getexif()
        assert all(key.startswith("jfif") for key in picture.info)


def test_a_contact_sheet_is_in_reading_order(model):
    sheet = contact_sheet(sweep(model, 1), columns=3)
    assert sheet.shape == (2 * 77 + 6, 3 * 69 + 6, 3)
    np.testing.assert_array_equal(sheet[83:154, 75:138], list(model.sweep(1))[4])
    assert (sheet[83:, 144:] == 255).all()
