"""Equations typeset by matplotlib's mathtext, as outlines that scale to any size and colour."""

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.errors import FaceSynthError

Outlines = list[Floats]
"""Closed polygons, (n, 2) each, in ems. x is centred on 0, and y runs down from 0."""

_SIZE = 100
"""Curves are flattened to a tolerance in points, so they are set large."""
_LEADING = 0.55
"""The space between lines, in ems."""


def typeset(equation: str, table: str) -> Outlines:
    """Each line of LaTeX is centred under the last. `table` says where a mistake is."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextPath

    font = FontProperties(math_fontfamily="cm")
    outlines, top = [], 0.0
    for line in filter(str.strip, equation.splitlines()):
        try:
            path = TextPath((0, 0), f"${line.strip()}$", _SIZE, font)
        except ValueError as error:
            cause = str(error).strip().splitlines()[-1].partition(": ")[2].partition(", found")[0]
            raise FaceSynthError(
                f"The equation in [{table}] of the lesson text cannot be typeset. {cause}."
            ) from None
        glyphs = [np.asarray(polygon) * (1, -1) / _SIZE for polygon in path.to_polygons()]
        if glyphs:
            low, high = np.vstack(glyphs).min(axis=0), np.vstack(glyphs).max(axis=0)
            outlines += [glyph - ((low[0] + high[0]) / 2, low[1] - top) for glyph in glyphs]
            top += high[1] - low[1] + _LEADING
    return outlines
