"""One turn of the head, from end to end."""

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.pose.layout import Layout, Location, Locator


class Line(Layout):
    """Pose runs along x. For a chain of links, this is exactly the map that Isomap gives."""

    name = "line"
    has_planar_map = False

    def lay_out(self, lengths: Floats) -> Floats:
        places = np.zeros((len(self.order), 2))
        places[list(self.order[1:]), 0] = np.cumsum(lengths)
        return places - (lengths.sum() / 2, 0)

    def across(self, points: Floats) -> Floats:
        return np.broadcast_to([0.0, 1.0], points.shape)

    def locator(self, places: Floats) -> Locator:
        order = self.order
        stops = places[list(order), 0]

        def locate(point: Floats) -> Location:
            position = float(np.interp(point[0], stops, np.arange(len(stops))))
            gap = min(int(position), len(order) - 2)
            part = position - gap
            return Location({order[gap]: 1 - part, order[gap + 1]: part}, float(point[1]))

        return locate
