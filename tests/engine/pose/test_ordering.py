import numpy as np
import pytest
from scipy.stats import spearmanr

from benchmarks.pointing import sweep
from facesynth.base.photos import PhotoSet
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.pose.layouts.line import Line
from facesynth.pose.ordering import find_layout, in_given_order
from tests.engine.heads import CIRCLE, GRID, TURN, photos


@pytest.mark.parametrize(
    "poses",
    [TURN, (-30, 0), (-90, -85, -60, -55, -50, -20, 0, 4, 30, 60), (-90, -60, -30, 60, 75, 90)],
    ids=["even", "two", "uneven", "gap"],
)
def test_a_turn_is_ordered_from_left_to_right(poses):
    photo_set, truth = photos(poses)
    found = find_layout(photo_set)
    assert found.name == "line"
    assert tuple(truth[i] for i in found.order) == poses


def test_a_full_circle_is_a_ring_and_most_of_one_is_a_line():
    photo_set, truth = photos(CIRCLE)
    found = find_layout(photo_set)
    assert found.name == "ring"
    assert len({(truth[b] - truth[a]) % 360 for a, b in found.links}) == 1
    assert find_layout(photos(CIRCLE[:11])[0]).name == "line"


def test_a_grid_is_a_sheet_of_pan_by_tilt():
    photo_set, truth = photos(GRID)
    found = find_layout(photo_set)
    assert found.name == "sheet"
    for axis in (0, 1):
        assert np.corrcoef(found.poses[:, axis], np.array(truth)[:, axis])[0, 1] > 0.8


def test_the_users_order_wins_and_a_photo_outside_it_follows_its_neighbour():
    found = Line((0, 1, 2, 3))
    assert in_given_order(found, "abcd", ["d", "gone", "b", "a"]).order == (3, 1, 2, 0)


@pytest.mark.parametrize("person", range(1, 16))
def test_every_real_sweep_comes_back_in_order(pointing04, person):
    turn = sweep(pointing04, person)
    shuffle = np.random.default_rng(person).permutation(13)
    found = find_layout(PhotoSet(tuple(turn[i] for i in shuffle)))
    assert found.name == "line"
    assert shuffle[list(found.order)].tolist() == list(range(12, -1, -1))


def test_a_real_grid_is_a_sheet(pointing04):
    loaded = load(Source((pointing04,), person=2, tilt=None))
    found = find_layout(PhotoSet(loaded.photos))
    names = [photo.name for photo in loaded.photos]
    level = [names.index(photo.name) for photo in sweep(pointing04, 2)]
    fronts = [names.index(sweep(pointing04, 2, tilt)[6].name) for tilt in (-60, -30, 0, 30, 60)]
    assert spearmanr(found.poses[level, 0], range(13)).statistic < -0.98
    assert (np.diff(found.poses[fronts, 1]) > 0).all()
