"""The second learned transformation: which nods are made, where they lie, and how sound each is."""

from collections.abc import Iterable, Iterator

import numpy as np

from facesynth.base.arrays import Floats, evenly_spread
from facesynth.base.imaging import blurred, resized
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.transformations.nod import Nod
from facesynth.flow.fields import source_area, warped
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.shape.head import HeadShape

_LARGEST_NOD = 42.0
"""Degrees. Further in, a ring's nods would reach its hub."""
_MOST_NODDED = 24
"""Of more photos than this, evenly spread ones are nodded."""
_LEAST_SPAN = 20.0
"""Degrees. A smaller turn is drawn as if it were this large, so that nods do not dwarf it."""
_USUAL_STEP = 15.0
"""Degrees. A nod of this size is taken to be as wrong as the shape is about the next photo."""


def nod_recipes(views: PosedPhotos, parameters: Parameters) -> list[Recipe]:
    """Evenly spaced nods, each way in which the photos leave the map free."""
    # A sheet has real tilts already, and its rim is a poor start for more.
    count = parameters.nods if views.layout.is_path else (parameters.nods + 1) // 2
    steps = (float((i + 1) * parameters.nod_step) for i in range(count))
    amounts = [amount for amount in steps if amount <= _LARGEST_NOD]
    recipes = []
    for way in (-1, 1):
        rim = views.layout.rim(way)
        spread = evenly_spread(len(rim), _MOST_NODDED)
        names = [views.photos.names[rim[i]] for i in spread]
        recipes += [Recipe(name, Nod(way * amount)) for name in names for amount in amounts]
    return recipes


def distance_per_degree(views: PosedPhotos, head: HeadShape, places: Floats) -> float:
    """A degree of tilt takes as much of the map as one does between the photos, at (n, 2)."""
    if views.layout.is_closed:
        return float(np.radians(np.linalg.norm(places[0])))
    angles = head.pans if views.layout.is_path else head.tilts
    along = places[:, 0 if views.layout.is_path else 1]
    return float(np.ptp(along)) / max(float(np.ptp(angles)), _LEAST_SPAN)


def nod_residuals(samples: Samples, photo: int, nods: Iterable[float]) -> Iterator[Floats]:
    """Condition 1 for nods of one photo: the expected squared error at each pixel of its surface.

    No photo shows the pose, so two things stand in: how badly the shape predicts the photos next to
    this one, and the detail that is invented where pixels are stretched or come from off the frame.
    """
    assert samples.head
    mistaken = samples.head.errors[photo] * samples.head.surfaces[photo].on_head
    picture = resized(samples.picture(photo), mistaken.shape)
    detail = blurred((picture - blurred(picture, 4)) ** 2, 2)
    for degrees in nods:
        flow = samples.head.nodding(photo, degrees).flow
        invented = (1 - source_area(flow)) * warped(detail, flow)
        yield warped(mistaken, flow) * (degrees / _USUAL_STEP) ** 2 + invented
