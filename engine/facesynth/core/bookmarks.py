"""A view of the work to come back to."""

from dataclasses import dataclass

from facesynth.core.parameters import Parameters


@dataclass(frozen=True)
class Bookmark:
    name: str
    parameters: Parameters
    probe: tuple[float, float]
    """The point of the map whose face is shown."""
    visible: tuple[float, float, float, float]
    """The part of the map in view: least x, least y, greatest x, greatest y."""
