"""The same pose on two maps, which may have been learned from different photos."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import resized
from facesynth.learning.model import Model

_LEAST_LENGTH = 1e-9


@dataclass(frozen=True, eq=False)
class ModelPair:
    """Poses are named by the photos of `guide`. The two share at least one photo."""

    guide: Model
    other: Model

    @cached_property
    def places(self) -> Floats:
        """Where each of the guide's n photos lies on the other's map, (n, 2).

        One that the other lacks lies among its neighbours as it does on the guide's map: at their
        mean, weighted by nearness, which along a path is linear interpolation.
        """
        names, index = self.guide.views.photos.names, self.other.views.index
        own = self.guide.state.embedding
        nearness = np.zeros((len(names), len(names)))
        for a, b in self.guide.views.layout.links:
            length = max(float(np.linalg.norm(own[a] - own[b])), _LEAST_LENGTH)
            nearness[a, b] = nearness[b, a] = 1 / length
        shared = [i for i, name in enumerate(names) if name in index]
        system, known = np.diag(nearness.sum(axis=1)) - nearness, np.zeros((len(names), 2))
        system[shared] = np.eye(len(names))[shared]
        known[shared] = self.other.state.embedding[[index[names[i]] for i in shared]]
        return np.asarray(np.linalg.solve(system, known))

    def faces(
        self, first: int, second: int, share: float, height: int, nod: float = 0.0
    ) -> tuple[Image, Image]:
        """The guide's face and the other's, of one size, that far from one photo to another.

        Each is nodded by that many degrees, or as far as it goes.
        """
        weights = np.array([1 - share, share])
        own = _face(self.guide, weights @ self.guide.state.embedding[[first, second]], nod, height)
        other = _face(self.other, weights @ self.places[[first, second]], nod, height)
        return own, resized(other, own.shape)

    def faces_at(self, position: float, height: int) -> tuple[Image, Image]:
        """The same at a position along the guide's path."""
        stops, gap = self.guide.views.layout.stops, min(int(position), self.guide.gaps - 1)
        return self.faces(stops[gap], stops[gap + 1], position - gap, height)


def _face(model: Model, level: Floats, nod: float, height: int) -> Image:
    per_degree = model.axes.per_degree if model.axes else 0.0
    step = model.views.layout.across(level[None])[0] * nod * per_degree if nod else 0.0
    return model.face(level + step, height).image
