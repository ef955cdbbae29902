import cv2
import numpy as np
import pytest
from scipy.stats import spearmanr

from benchmarks.pointing import sweep
from benchmarks.turntables import is_true_circle, rotating_letter
from facesynth.base.errors import FaceSynthError
from facesynth.core.edits import Edits
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, arrange
from facesynth.pose.graph import link_views
from facesynth.pose.layouts.line import Line
from facesynth.pose.ordering import find_layout, in_given_order
from tests.engine.heads import CIRCLE, GRID, TURN, photos, view


def layout_of(images, times=(), wanted=None, tracked=None):
    return find_layout(link_views(images, times), wanted, tracked)


@pytest.mark.parametrize(
    "poses",
    [TURN, (-30, 0), (-90, -85, -60, -55, -50, -20, 0, 4, 30, 60), (-90, -60, -30, 60, 75, 90)],
    ids=["even", "two", "uneven", "gap"],
)
def test_a_turn_is_ordered_from_left_to_right(poses):
    photo_set, truth = photos(poses)
    found = layout_of(photo_set.focused)
    assert found.name == "line"
    assert tuple(truth[i] for i in found.order) == poses


def test_a_background_that_passes_the_other_way_does_not_reverse_the_turn():
    wall = cv2.resize(np.random.default_rng(0).integers(0, 255, (12, 36, 3), np.uint8), (420, 140))
    images = [wall[:, 12 * step :][:, :200].copy() for step in range(7)]
    for step, image in enumerate(images):
        image[20:, 46:154] = view(5 * step - 15)
    assert layout_of(images).order == tuple(range(7))


def test_a_full_circle_is_a_ring_and_most_of_one_is_a_line():
    photo_set, truth = photos(CIRCLE)
    found = layout_of(photo_set.focused)
    assert found.name == "ring"
    assert len({(truth[b] - truth[a]) % 360 for a, b in found.links}) == 1
    assert layout_of(photos(CIRCLE[:11])[0].focused).name == "line"


def test_a_grid_is_a_sheet_of_pan_by_tilt():
    photo_set, truth = photos(GRID)
    found = layout_of(photo_set.focused)
    assert found.name == "sheet"
    for axis in (0, 1):
        assert np.corrcoef(found.poses[:, axis], np.array(truth)[:, axis])[0, 1] > 0.8


@pytest.mark.parametrize("count", [24, 72])
def test_a_rotating_letter_is_a_ring_under_shuffled_names(count):
    shuffle, letters = np.random.default_rng(0).permutation(count), rotating_letter(count)
    found = layout_of([letters[i] for i in shuffle])
    assert found.name == "ring"
    assert is_true_circle(shuffle[list(found.order)])


def test_capture_order_is_evidence_and_never_truth():
    pans = [-60, -45, -15, -30, 0, 15, 60, 30, 45]
    found = layout_of([view(pan) for pan in pans])
    assert [pans[i] for i in found.order] == sorted(pans)


@pytest.mark.parametrize("at", [3, 6, 9])
def test_two_photos_that_were_taken_out_of_turn_are_put_right(at):
    pans = list(range(-90, 91, 15))
    pans[at : at + 2] = pans[at + 1], pans[at]
    assert [pans[i] for i in layout_of([view(pan) for pan in pans]).order] == sorted(pans)


@pytest.mark.parametrize("count", [8, 10, 12])
def test_capture_order_makes_a_ring_of_views_too_far_apart_to_follow(count):
    found = layout_of(rotating_letter(count))
    assert found.name == "ring"
    assert is_true_circle(found.order)


def test_a_turn_there_and_part_of_the_way_back_folds_into_one():
    poses = [(pan, 0) for pan in range(-60, 61, 15)] + [(pan, 9) for pan in range(52, -20, -15)]
    found = layout_of([view(pose) for pose in poses])
    assert found.name == "line"
    assert spearmanr([poses[i][0] for i in found.order], range(len(poses))).statistic > 0.97


def test_tracked_poses_make_a_sheet_only_if_they_spread_both_ways():
    images, poses = [view(pose) for pose in GRID], np.array(GRID, float)
    np.testing.assert_array_equal(layout_of(images, tracked=poses).poses, poses)
    assert layout_of(images, tracked=poses * (1, 0.1)).name != "sheet"


def test_the_user_chooses_the_layout():
    images = [view(pose) for pose in GRID]
    for name in "line", "ring", "sheet":
        assert layout_of(images, wanted=name).name == name
    with pytest.raises(FaceSynthError, match="both pan and tilt"):
        layout_of(images[:2], wanted="sheet")


@pytest.mark.parametrize("name", ["car", "drone"])
def test_a_real_turntable_is_a_ring_with_every_view(footage, name):
    loaded = load(Source((footage / name,)))
    views = arrange(Job(loaded))
    assert (views.layout.name, len(views.index)) == ("ring", len(loaded.photos))
    assert is_true_circle(views.layout.order)


@pytest.mark.parametrize(("clip", "way"), [("books", 1), ("dog", -1), ("mask", 1)])
def test_a_camera_that_circles_gives_a_turn_from_left_to_right(footage, clip, way):
    views = arrange(Job(load(footage / f"orbit-{clip}.mp4")))
    times = [views.photos.photos[i].time for i in views.layout.order]
    assert times == sorted(times)[::way]


def test_times_tell_apart_views_that_look_alike(footage):
    car = load(Source((footage / "car",))).photos
    shuffle = np.random.default_rng(0).permutation(len(car))
    found = layout_of([car[i].pixels for i in shuffle], shuffle.tolist())
    assert is_true_circle(shuffle[list(found.order)])


def test_the_users_order_wins_and_a_photo_outside_it_follows_its_neighbour():
    found = Line((0, 1, 2, 3))
    assert in_given_order(found, "abcd", ["d", "gone", "b", "a"]).order == (3, 1, 2, 0)


@pytest.mark.parametrize("person", range(1, 16))
def test_every_real_sweep_comes_back_in_order(pointing04, person):
    turn = sweep(pointing04, person)
    shuffle = np.random.default_rng(person).permutation(13)
    found = layout_of([turn[i].pixels for i in shuffle])
    assert found.name == "line"
    assert shuffle[list(found.order)].tolist() == list(range(12, -1, -1))


def test_a_real_grid_keeps_its_lone_views(pointing04):
    loaded = load(Source((pointing04,), person=10, tilt=None))
    assert arrange(Job(loaded, edits=Edits(layout="line"))).outliers == ()


def test_a_real_grid_is_a_sheet(pointing04):
    loaded = load(Source((pointing04,), person=2, tilt=None))
    found = layout_of([photo.pixels for photo in loaded.photos])
    names = [photo.name for photo in loaded.photos]
    level = [names.index(photo.name) for photo in sweep(pointing04, 2)]
    fronts = [names.index(sweep(pointing04, 2, tilt)[6].name) for tilt in (-60, -30, 0, 30, 60)]
    assert spearmanr(found.poses[level, 0], range(13)).statistic < -0.98
    assert (np.diff(found.poses[fronts, 1]) > 0).all()
