"""The lesson as one page to read, with its sliders, or to print."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from facesynth.export.html import save_html
from facesynth.teaching.equations import Outlines
from facesynth.teaching.text import Script, Words


@dataclass(frozen=True)
class Still:
    """A step's figure at one setting of its main slider."""

    picture: str
    """A `data:` address."""
    reading: str
    """The slider's value in words."""
    caption: str


@dataclass(frozen=True)
class Figure:
    slider: str
    """Its label."""
    stills: Sequence[Still]
    first: int
    """The one that is shown at first, and so printed."""


@dataclass(frozen=True, eq=False)
class Section:
    """One step."""

    script: Script
    latex: str
    equation: Outlines
    figures: Sequence[Figure]

    @property
    def equation_path(self) -> str:
        """The outlines as an SVG path, in ems."""
        polygons = (" ".join(f"{v:.3f}" for v in polygon.ravel()) for polygon in self.equation)
        return "".join(f"M{polygon}Z" for polygon in polygons)

    @property
    def equation_box(self) -> list[float]:
        """Its left, top, width and height."""
        points = np.vstack(self.equation)
        return [round(float(v), 3) for v in (*points.min(axis=0), *np.ptp(points, axis=0))]


def save_handout(
    sections: Sequence[Section], words: Words, path: Path, *, overwrite: bool = False
) -> None:
    """`words` is the table [window] of the lesson's text."""
    save_html(path, "lesson.html", overwrite=overwrite, sections=sections, words=words)
