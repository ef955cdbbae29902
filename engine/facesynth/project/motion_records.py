"""Motion, to and from its record in a project."""

import numpy as np
from numpy.typing import NDArray

from facesynth.base.arrays import Floats
from facesynth.base.photos import Box
from facesynth.base.progress import Report, counted
from facesynth.flow.halfway import flows_from
from facesynth.flow.morph import Link, Motion
from facesynth.flow.pair import STEPS_PER_PIXEL, Correspondence, rounded
from facesynth.project import records
from facesynth.project.archive import Reader, Writer, require

_SIDES = range(16, 2048)
"""What a field's height and width may be."""


def motion_record(motion: Motion, store: Writer, doing: str, report: Report) -> records.Motion:
    items = counted(list(motion.correspondences.items()), doing, report)
    flows = [(a, b, store.array(_packed(each))) for (a, b), each in items]
    return records.Motion(motion.focus, flows)


def read_motion(
    saved: records.Motion,
    focus: Box,
    links: tuple[Link, ...],
    store: Reader,
    doing: str,
    report: Report,
) -> Motion:
    """The motion for a layout that has these links."""
    found = {}
    for a, b, array in counted(saved.flows, doing, report):
        _check_size(array.shape[1:])
        found[a, b] = _unpacked(store.array(array, "i", 3, None, None))
    for a, b, array in counted(saved.moves, doing, report):
        _check_size(array.shape[:2])
        found[a, b], found[b, a] = _from_halfway(store.array(array, "f", None, None, 2))
    paired = all((b, a) in found for a, b in found)
    require(paired and found.keys() >= set(links), "its motion does not fit its photos")
    shapes = {each.flow.shape for each in found.values()}
    require(len(shapes) == 1, "its fields of motion differ in size")
    return Motion(found, focus, links)


def _check_size(shape: tuple[int, ...]) -> None:
    require(all(side in _SIDES for side in shape), "an array has the wrong shape or type")


def _packed(each: Correspondence) -> NDArray[np.int16]:
    """Planes of x, y and mismatch, (3, height, width). Differences along rows compress well."""
    planes = np.stack([*np.moveaxis(each.flow * STEPS_PER_PIXEL, 2, 0), each.mismatch])
    return np.diff(planes, prepend=0).astype(np.int16)


def _unpacked(packed: NDArray[np.int16]) -> Correspondence:
    across, down, mismatch = packed.cumsum(axis=2).astype(np.float32)
    return Correspondence(np.dstack([across, down]) / STEPS_PER_PIXEL, mismatch.clip(0, 255))


def _from_halfway(moves: Floats) -> list[Correspondence]:
    """Version 1 held one field for a link, on its halfway view, and knew of nothing hidden."""
    require(np.abs(moves).max() <= max(moves.shape), "its motion does not fit its photos")
    flows = flows_from(np.ascontiguousarray(moves, np.float32))
    return [Correspondence(rounded(flow), np.zeros_like(flow[..., 0])) for flow in flows]
