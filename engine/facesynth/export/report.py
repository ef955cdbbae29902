"""The findings as one HTML file, which needs no other."""

import io
from pathlib import Path

import numpy as np
import PIL.Image

from facesynth.base.arrays import Image
from facesynth.base.progress import Report, counted, silent
from facesynth.export.figure import map_figure
from facesynth.export.html import save_html
from facesynth.inspection.display import Display
from facesynth.inspection.findings import NOTHING, findings
from facesynth.inspection.settings import setting_text, settings_of
from facesynth.learning.job import Result
from facesynth.methods import method_named

_PICTURE_HEIGHT = 400
_MAP_DPI = 240


def save_report(
    result: Result,
    path: Path,
    report: Report = silent,
    *,
    display: Display | None = None,
    overwrite: bool = False,
) -> None:
    """Write what a finished learn found. It holds nothing that was left out or cropped away."""
    assert result.model
    state, layout, parameters = result.model.state, result.views.layout, result.job.parameters
    found = counted(findings(result, report), "Writing the report", report)
    save_html(
        path,
        "report.html",
        overwrite=overwrite,
        summary=(
            f"{len(layout.order)} photos in a {layout.name}, and {state.kept.sum():,} of "
            f"{len(state.kept):,} samples kept. The worst finding comes first."
        ),
        findings=((finding, finding.pictures(_PICTURE_HEIGHT)) for finding in found),
        nothing=NOTHING,
        map=_map_picture(display or Display.whole(state)),
        settings=(
            f"Method: {method_named(parameters.method).title}",
            *(setting_text(parameters, name) for name in settings_of(parameters.method)),
        ),
    )


def _map_picture(display: Display) -> Image:
    drawn = io.BytesIO()
    map_figure(display).savefig(drawn, format="png", dpi=_MAP_DPI, bbox_inches="tight")
    return np.asarray(PIL.Image.open(drawn).convert("RGB"))
