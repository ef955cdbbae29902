"""Edits, refusals, sizes and focus."""

import cv2
import numpy as np
import pytest

from benchmarks.handheld import hand_held
from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Box, Photo
from facesynth.core.edits import Edits
from facesynth.prepare.steps import prepare


def test_a_photo_that_is_left_out_is_listed(turn):
    result = prepare(turn, Edits(left_out=frozenset({turn[3].name})))
    assert result.names == [photo.name for photo in turn if photo is not turn[3]]
    assert [(a.photo, a.reason) for a in result.set_aside] == [(turn[3], "you left it out")]


def test_a_crop_is_a_part_of_the_uncropped_frame(room):
    photos, _ = hand_held(room[:3], np.random.default_rng(0), sizes=[1])
    box = Box(0.3, 0.1, 0.9, 0.8)
    whole, cropped = prepare(photos), prepare(photos, Edits(crop=box))
    for full, part in zip(whole.photos, cropped.photos, strict=True):
        assert np.array_equal(full.pixels[box.slices(*whole.shape)], part.pixels)


def test_a_fixed_cameras_photos_are_not_copied_to_be_cropped(turn):
    mixed = [*turn[:4], Photo("low", turn[4].pixels[40:-40])]
    for before, after in zip(mixed, prepare(mixed, Edits(Box(0.1, 0, 1, 0.9))).photos, strict=True):
        assert np.shares_memory(before.pixels, after.pixels)


def test_order_and_names_have_no_effect(room):
    photos, _ = hand_held(room[:4], np.random.default_rng(1))
    renamed = [Photo(f"{at}.png", photo.pixels) for at, photo in enumerate(photos[::-1])]
    first, second = prepare(photos), prepare(renamed)
    assert second.names == ["0.png", "1.png", "2.png", "3.png"]
    assert first.focus == second.focus
    for one, other in zip(first.photos, second.photos[::-1], strict=True):
        assert np.array_equal(one.pixels, other.pixels)


def test_refusals_name_their_cause(turn):
    with pytest.raises(FaceSynthError, match="two photos are needed, not 1"):
        prepare(turn[:1])
    with pytest.raises(FaceSynthError, match="left out"):
        prepare(turn[:2], Edits(left_out=frozenset({turn[0].name})))
    with pytest.raises(FaceSynthError, match="duplicates"):
        prepare([turn[0], Photo("copy", turn[0].pixels)])
    with pytest.raises(FaceSynthError, match="icon is too small: 8 × 9"):
        prepare([turn[0], Photo("icon", turn[0].pixels[:9, :8])])
    with pytest.raises(FaceSynthError, match="strip is too narrow"):
        prepare([turn[0], Photo("strip", cv2.resize(turn[0].pixels, (1024, 5)))])
    noise = np.random.default_rng(0).integers(120, 128, (3, 200, 200, 3), np.uint8)
    with pytest.raises(FaceSynthError, match="All 3 photos are blank"):
        prepare([Photo(str(index), pixels) for index, pixels in enumerate(noise)])
    with pytest.raises(FaceSynthError, match="crop is too small"):
        prepare(turn, Edits(crop=Box(0.5, 0.5, 0.5, 0.9)))


def test_an_icon_among_the_photos_is_skipped(turn):
    result = prepare([*turn[:3], Photo("icon", turn[0].pixels[:9, :8])])
    assert result.names == [photo.name for photo in turn[:3]]
    assert result.notices[0].startswith("Skipped icon: it is too small")


@pytest.mark.parametrize("align", [True, False])
def test_mixed_sizes_and_orientations_are_not_stretched(turn, align):
    landscape = turn[1].pixels[40:-40]
    large = cv2.resize(turn[2].pixels, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    result = prepare(
        [turn[0], Photo("wide", landscape), Photo("large", large), *turn[3:5]], align=align
    )
    assert result.shape == (160, 216)
    for photo, original in zip(result.photos, turn, strict=False):
        assert np.abs(photo.pixels - original.pixels[40:-40].astype(int)).mean() < 1


@pytest.mark.parametrize("shape", [(16, 16, 3), (16, 1024, 3), (700, 17, 3)])
def test_odd_shapes_of_noise_give_a_result(shape):
    noise = np.random.default_rng(0).integers(0, 255, (7, *shape), np.uint8)
    assert len(prepare([Photo(str(at), pixels) for at, pixels in enumerate(noise)]).photos) == 7


def test_focus_holds_a_small_head_and_little_else(room):
    rows, columns = prepare(room).focus.slices(360, 480)
    assert 60 < rows.start <= 100
    assert 190 <= rows.stop < 240
    assert 240 < columns.start <= 280
    assert 370 <= columns.stop < 410


def test_focus_is_the_whole_frame_for_a_large_head(turn, room):
    assert prepare(turn).focus == Box()
    assert prepare(room, Edits(crop=Box(0.55, 0.25, 0.8, 0.6))).focus == Box()


def test_a_report_cancels(turn):
    def cancel(doing, fraction):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        prepare(turn, report=cancel)
