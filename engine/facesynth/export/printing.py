"""Saving any Matplotlib figure: text stays text, and the same figure gives the same file."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from facesynth.core.style import Marker
from facesynth.export.files import writing_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURE_SUFFIXES = (".svg", ".pdf", ".png")
MARKERS = {
    Marker.SQUARE: "s",
    Marker.DIAMOND: "D",
    Marker.CIRCLE: "o",
    Marker.PLUS: "P",
    Marker.TRIANGLE: "^",
    Marker.CROSS: "X",
    Marker.PENTAGON: "p",
}

_DPI = 300
"""What journals ask of a figure."""
_NO_METADATA = {
    ".svg": {"Creator": None, "Date": None},
    ".pdf": {"Creator": None, "Producer": None, "CreationDate": None},
    ".png": {"Software": None},
}


def save_figure(figure: "Figure", path: Path, *, overwrite: bool = False) -> None:
    """Write SVG, PDF or PNG, by the path's suffix."""
    import matplotlib

    text_as_text = matplotlib.rc_context(
        {"svg.fonttype": "none", "pdf.fonttype": 42, "svg.hashsalt": "facesynth"}
    )
    with (
        writing_file(path, FIGURE_SUFFIXES, overwrite) as draft,
        text_as_text,
        warnings.catch_warnings(),
    ):
        # A letter that the font lacks prints as a box, and stays itself in an SVG.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        # In memory first: on a full disk the PDF writer hides the OSError under one of its own.
        data, kind = io.BytesIO(), draft.suffix
        figure.savefig(
            data, format=kind[1:], dpi=_DPI, bbox_inches="tight", metadata=_NO_METADATA[kind]
        )
        draft.write_bytes(data.getvalue())
