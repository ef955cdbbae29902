"""What must make no difference to a result: the files' order, saving, and where the work runs."""

from dataclasses import replace
from functools import cache

import numpy as np

from facesynth.base.photos import Loaded, Photo
from facesynth.base.processes import process_map
from facesynth.base.progress import silent
from facesynth.bust import render
from facesynth.learning.job import Job, arrange, finish
from facesynth.methods.motion import estimation
from tests.engine.project.small import QUICK, small_photos


@cache
def grid():
    poses = [(pan, tilt) for tilt in (-20, 0, 20) for pan in (-30, -15, 0, 15, 30)]
    return tuple(Photo(f"{pan} {tilt}", render(pan, tilt, height=100)) for pan, tilt in poses)


def shuffled_models(photos, **changes):
    for seed in range(3):
        order = np.random.default_rng(seed).permutation(len(photos))
        yield finish(Job(Loaded(tuple(photos[i] for i in order)), replace(QUICK, **changes)))[1]


def test_a_grid_gives_one_path_and_the_same_faces_in_any_order_of_files():
    first, *others = shuffled_models(grid())
    assert first.views.layout.name == "sheet"
    for other in others:
        for a, b in zip(first.sweep(2), other.sweep(2), strict=True):
            assert np.abs(a.astype(int) - b).max() <= 4


def test_the_papers_faces_midway_are_the_same_in_any_order_of_files():
    plain = {"shifts": 1, "rotations": 1, "flips": False, "sources": 1}
    first, *others = shuffled_models(small_photos().photos, method="paper", **plain)
    for other in others:
        for a, b in zip(first.sweep(2), other.sweep(2), strict=True):
            assert np.abs(a.astype(int) - b).mean() < 1


def test_other_processes_find_the_same_motion(monkeypatch):
    views = arrange(Job(small_photos(), QUICK))
    here = estimation.estimate_motion(views, silent).correspondences
    monkeypatch.setattr(estimation, "process_map", lambda *given, many: process_map(*given, many=1))
    there = estimation.estimate_motion(replace(views), silent).correspondences
    for link, found in here.items():
        np.testing.assert_allclose(there[link].flow, found.flow, atol=0.1)


def test_other_samples_reuse_the_motion():
    earlier, model = finish(Job(small_photos(), QUICK))
    again = finish(replace(earlier.job, parameters=replace(QUICK, turns=7)), earlier=earlier)[1]
    assert again.samples is not model.samples
    assert again.samples.motion is model.samples.motion
