"""Each example comes out right with the default settings."""

import numpy as np
import pytest

from benchmarks.turntables import is_true_circle
from facesynth.inputs.loading import load
from facesynth.learning.job import Job, arrange
from facesynth.teaching.examples import EXAMPLES


def arranged(folder):
    """The posed photos, and the numbers in their names in pose order."""
    [example] = (each for each in EXAMPLES if each.folder == folder)
    views = arrange(Job(load(example.source)))
    return views, [int(views.photos.names[i][-6:-4]) for i in views.layout.order]


@pytest.mark.parametrize(
    ("folder", "count", "spoiled"),
    [("", 13, set()), ("hand-held", 15, {4, 8, 12}), ("lighting", 11, set())],
)
def test_a_line_is_in_order_and_loses_only_its_spoiled_photos(folder, count, spoiled):
    views, order = arranged(folder)
    sound = [number for number in range(1, count + 1) if number not in spoiled]
    assert views.layout.name == "line"
    assert order == sound or (folder == "lighting" and order == sound[::-1])
    assert any("steadied" in notice for notice in views.photos.notices) == bool(spoiled)


def test_the_digit_is_a_ring():
    views, order = arranged("digit")
    assert (views.layout.name, len(order)) == ("ring", 24)
    assert is_true_circle(order)


@pytest.mark.parametrize(("folder", "rows"), [("look-around", 3), ("shape", 5)])
def test_a_grid_is_a_sheet_with_its_rows_and_columns_in_order(folder, rows):
    views, order = arranged(folder)
    assert (views.layout.name, len(order)) == ("sheet", 5 * rows)
    grid = views.layout.poses[np.argsort(views.photos.names)].reshape(rows, 5, 2)
    if folder == "look-around":
        grid[1] = grid[1, ::-1].copy()
    assert (np.diff(grid[..., 0], axis=1) > 0).all()
    assert (np.diff(grid[..., 1], axis=0) < 0).all()
