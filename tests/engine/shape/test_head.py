"""The shape and the angles, against the rendered head's exact truth."""

from functools import cache

import numpy as np
import pytest

from facesynth.base.photos import Box, Photo, PhotoSet
from facesynth.base.progress import silent
from facesynth.bust import render
from facesynth.flow.fields import warped
from facesynth.flow.layers import Layer
from facesynth.methods.motion.estimation import estimate_motion
from facesynth.pose.layouts.line import Line
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.shape.head import HeadShape
from facesynth.shape.surface import Surface
from tests.engine.heads import CIRCLE, GRID, error, learned

UNEVEN = (-80, -60, -50, -30, -22, -5, 15, 25, 45, 60)


@cache
def view(pan, tilt=0):
    return render(pan, tilt, height=200)


def fit(images):
    photos = PhotoSet(tuple(Photo(str(i), image) for i, image in enumerate(images)))
    views = PosedPhotos(photos, Line(tuple(range(len(images)))))
    return HeadShape.fit(views, estimate_motion(views, silent))


@cache
def head(pans):
    return fit([view(pan) for pan in pans])


@pytest.mark.parametrize("pans", [UNEVEN, (0, 15, 30, 45, 60, 75), (45, 30, 15, 0, -15)], ids=str)
def test_angles_are_found_within_5_degrees(pans):
    assert head(pans).is_level_turn
    np.testing.assert_allclose(head(pans).pans, pans, atol=5)


def test_a_shaking_camera_changes_no_angle_much():
    slips = np.random.default_rng(0).uniform(-4, 4, (len(UNEVEN), 2)).astype(np.float32)
    still = np.zeros((*view(0).shape[:2], 2), np.float32)
    shaken = fit([warped(view(pan), still + slip) for pan, slip in zip(UNEVEN, slips, strict=True)])
    assert shaken.is_level_turn
    np.testing.assert_allclose(shaken.pans, UNEVEN, atol=8)


@pytest.mark.parametrize("tilt", [-15, 15])
@pytest.mark.parametrize("pan", [-50, -5])
def test_a_nod_comes_near_the_truth_and_leaves_the_room_and_the_shoulders(pan, tilt):
    nodding = head(UNEVEN).surfaces[UNEVEN.index(pan)].nodding(np.radians(tilt))
    face = nodding.apply([Layer.still(view(pan), nodding.gain.shape)], Box())
    assert error(face, view(pan, tilt)) < 0.6 * error(view(pan), view(pan, tilt))
    for still in (np.s_[-15:], np.s_[:, -10:]):
        assert abs(face[still].astype(int) - view(pan)[still]).max() <= 1


def test_the_steps_of_a_turntable_make_a_circle():
    model, truth = learned(CIRCLE)
    pans = model.samples.head.pans[np.argsort(truth)]
    steps = abs((np.diff(pans) + 180) % 360 - 180)
    assert np.median(abs(steps - 24)) < 5  # The back of the head has too little detail for more.


def test_a_sheet_gives_tilts_too():
    model, truth = learned(GRID)
    shape = model.samples.head
    pans, tilts = np.transpose(truth)
    np.testing.assert_allclose(shape.tilts, tilts, atol=10)
    assert abs(shape.pans - pans).mean() < 6


def test_a_nod_or_unrelated_pictures_are_no_level_turn():
    assert not fit([view(0, tilt) for tilt in (-15, 0, 15)]).is_level_turn
    assert not fit([np.full((60, 50, 3), level, np.uint8) for level in (40, 90, 140)]).is_level_turn


def test_a_face_that_fills_the_frame_is_not_taken_for_its_own_background():
    pans = (-45, -30, -15, 0, 15, 30, 45)
    np.testing.assert_allclose(fit([view(p)[55:140, 55:125] for p in pans]).pans, pans, atol=10)


def test_a_crown_that_sinks_from_the_top_of_the_frame_leaves_nothing_behind():
    y, x = np.mgrid[:100, :90].astype(np.float32)
    inwards = 32 - np.hypot(x - 45, y - 35)
    depth, cover = np.sqrt(inwards.clip(0) * 64), (inwards / 12 + 1.5).clip(0, 1)
    surface = Surface(0, 600, depth, 70 - y, 0 * x + 1, cover, (inwards > 0) + depth / 32)
    photo = np.where(inwards > 0, 0, 200).astype(np.uint8)
    face = surface.nodding(np.radians(25)).apply([Layer.still(photo, photo.shape)], Box())
    assert face[:5].min() > 150
