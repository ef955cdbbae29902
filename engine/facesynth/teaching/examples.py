"""The built-in examples, which `scripts/render_examples.py` makes. Quick to import."""

from importlib import resources
from pathlib import Path
from typing import NamedTuple

from facesynth.inputs.source import Source


class Example(NamedTuple):
    title: str
    folder: str
    """Among the resources' examples. Without one, it is the built-in sample."""
    hint: str
    """One line on what to try."""

    @property
    def source(self) -> Source:
        examples = Path(str(resources.files("facesynth_resources") / "examples"))
        return Source((examples / self.folder,)) if self.folder else Source()


EXAMPLES = (
    Example(
        "A Turn (the Built-in Sample)",
        "",
        "Drag along the map to turn the head, then choose another method and do it again.",
    ),
    Example(
        "A Hand-held Turn with Spoiled Photos",
        "hand-held",
        "Three photos are spoiled. See in Inspect how each was found, then bring one back.",
    ),
    Example(
        "A Look Around",
        "look-around",
        "Pan and tilt make this manifold a sheet. Drag anywhere on the map, or draw a circle.",
    ),
    Example(
        "Pose by Lighting",
        "lighting",
        "Only the lamp moves, and the map finds its angle. Does Motion beat a cross-fade here?",
    ),
    Example(
        "A Rotating Digit",
        "digit",
        "A full rotation closes the manifold into a ring. Go round it, then try a cross-fade.",
    ),
    Example(
        "A Shape Moved in X and Y",
        "shape",
        "The map recovers x and y from pixels alone. Drag on it, and the shape follows.",
    ),
)
