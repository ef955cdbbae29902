"""Where the probe is at one moment, and where that is on another map. A worker may hold one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.caching import WeakCache
from facesynth.base.photos import QUICK_HEIGHT
from facesynth_gui.map_source import is_like

if TYPE_CHECKING:
    from facesynth.core.faces import Face
    from facesynth.learning.model import Model

_LATEST: WeakCache[Face] = WeakCache()


@dataclass(frozen=True, eq=False)
class Viewpoint:
    height: int = QUICK_HEIGHT
    """Of the face, in pixels."""
    model: Model | None = None
    position: float = 0.0
    """Along the photos' path, in gaps."""
    point: Floats | None = None
    """(2,), where the probe is off that path."""

    def shares_map_with(self, model: Model | None) -> bool:
        return bool(self.model and model and is_like(self.model.state, model.state))

    def point_in(self, model: Model) -> Floats | None:
        """A point off the path carries over to a like map only."""
        return self.point if self.shares_map_with(model) else None

    def position_in(self, model: Model) -> float:
        """The same pose, or at first the gap nearest to the middle."""
        if self.model is None:
            return min(int(model.position_of(_middle(model))), model.gaps - 1) + 0.5
        return self.position * model.gaps / self.model.gaps

    def warm_up(self, model: Model) -> None:
        """Make the face that the window will want first, so that it need not."""
        point = self.point_in(model)
        at = model.point_at(self.position_in(model)) if point is None else point
        face_at(model, at, self.height, quick=True)


def face_at(model: Model, point: Floats, height: int, *, quick: bool) -> Face:
    """No taller than the photos. Each model's latest is remembered."""
    height = model.views.at_most(height)
    asked = *point.tolist(), height, quick and height > QUICK_HEIGHT
    return _LATEST.get(model, lambda: model.face(point, height, quick=quick), asked)


def _middle(model: Model) -> Floats:
    if model.views.layout.is_path:
        return model.point_at(model.gaps / 2)
    return np.asarray(model.path.mean(axis=0))
