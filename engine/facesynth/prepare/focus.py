"""Find a small head in a large frame: it is what changes from photo to photo."""

from collections.abc import Sequence

from facesynth.base.arrays import Image
from facesynth.base.photos import Box
from facesynth.base.progress import Report
from facesynth.prepare.change import box_around, change_map, changing, sample

MARGIN = 0.2
"""The share of the moving part's size that is added on each side: room for shifted samples."""
LARGEST = 0.3
"""A box that would cover more of the frame than this is not worth having."""


def find_focus(images: Sequence[Image], report: Report) -> Box:
    """The box round what moves in images of one frame, or the whole frame if that is large."""
    change = change_map(sample(images, report))
    box = box_around(changing(change), change, MARGIN)
    return box if (box.right - box.left) * (box.bottom - box.top) < LARGEST else Box()
