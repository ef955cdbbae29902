"""Paths and rendering, from exact flows."""

from itertools import pairwise

import numpy as np
import pytest

from facesynth.base.photos import Box
from facesynth.flow.fields import pixel_grid
from facesynth.flow.morph import Motion
from facesynth.flow.pair import Correspondence

PLACES = pixel_grid(60, 200) - np.float32([99.5, 29.5])
MIDDLE = np.s_[20:40, 70:130]


def motion_of(flow_between, links):
    both_ways = [*links, *(link[::-1] for link in links)]
    flows = {link: np.asarray(flow_between(*link) + 0 * PLACES, np.float32) for link in both_ways}
    found = {link: Correspondence(flow, 0 * flow[..., 0]) for link, flow in flows.items()}
    return Motion(found, Box(), tuple(links))


def cylinder(degrees):
    """The flow on an upright cylinder that turns this far."""
    x, angle = PLACES[..., 0], np.radians(degrees)
    depth = np.sqrt(np.maximum(95**2 - x**2, 0))
    return np.dstack([x * (np.cos(angle) - 1) + depth * np.sin(angle), 0 * x])


@pytest.mark.parametrize("angles", [(0, 30, 60, 90), (0, 24, 54, 78)])
def test_paths_bend_as_those_of_a_turning_cylinder_do(angles):
    def miss(links):
        motion = motion_of(lambda i, j: cylinder(angles[j] - angles[i]), links)
        back = motion.backward_flows({1: 0.5, 2: 0.5})[1]
        return np.abs(back - cylinder(-15))[MIDDLE].mean()

    assert miss(list(pairwise(range(4)))) < 0.5 * miss([(1, 2)])


def test_the_path_of_a_gliding_camera_bends_but_not_that_of_a_swaying_sitter():
    def rise_midway(heights):
        links = list(pairwise(range(len(heights))))
        motion = motion_of(lambda i, j: np.array([10 * (j - i), heights[j] - heights[i]]), links)
        return -motion.backward_flows({2: 0.5, 3: 0.5})[2][MIDDLE][..., 1].mean()

    assert rise_midway([(i - 2.5) ** 2 for i in range(6)]) == pytest.approx(-0.25, abs=0.03)
    assert rise_midway([0, 3, 0, 0, 3, -3, 3, 0]) == pytest.approx(0, abs=0.03)


def test_a_gap_in_which_the_motion_turns_back_bends_no_path():
    places = [0, 10, 4]
    motion = motion_of(lambda i, j: np.array([places[j] - places[i], 0]), [(0, 1), (1, 2)])
    back = motion.backward_flows({0: 0.5, 1: 0.5})[0]
    np.testing.assert_allclose(back[MIDDLE][..., 0], -5, atol=0.01)


def test_paths_on_a_sheet_bend_by_the_neighbour_that_lies_in_line():
    poses = [(-30, 0), (0, 0), (30, 0), (60, 0), (15, 6)]

    def flow(i, j):
        pan, rise = np.subtract(poses[j], poses[i])
        return np.add(cylinder(pan), (0, rise))

    def miss(links):
        flows = motion_of(flow, links).backward_flows({1: 0.45, 2: 0.45, 4: 0.1})
        return np.abs(flows[1] - cylinder(-15) - (0, -0.6))[MIDDLE].mean()

    triangle = [(1, 2), (1, 4), (2, 4)]
    assert miss([*triangle, (0, 1), (2, 3)]) < 0.6 * miss(triangle)


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_what_only_one_photo_shows_comes_from_it(dtype):
    motion = motion_of(lambda i, j: np.array([40 * (j - i), 0]), [(0, 1)])
    pictures, shares = [np.full((30, 100), level, dtype) for level in (0, 200)], {0: 0.5, 1: 0.5}
    left, middle, right = motion.render(shares, pictures, Box())[15, [4, 50, 95]]
    assert left > 185
    assert middle == pytest.approx(100, abs=1)
    assert right < 15
