"""The map and its faces as a web page: one file, on which the reader turns the head."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import TINY, Floats
from facesynth.base.progress import Report, silent
from facesynth.base.threads import thread_map
from facesynth.export.html import picture_uri, save_html
from facesynth.export.lattice import lattice_of
from facesynth.export.limits import DEFAULT_STEPS
from facesynth.inspection.photos import short_name
from facesynth.inspection.style import first_shown, in_layers, keeps_shape
from facesynth.learning.model import Model

_FACE_BYTES = 9_000_000
"""With the map of the largest learn, a page stays under the 10 MB that any mail server takes."""
_FACE_HEIGHT = 480
_QUALITY = 82
_TRIAL_FACES = 12
_SPARE = 0.95
"""A picture's size does not quite follow its area, so the height is cut a little further."""
_MAP_WIDTH, _MAP_MARGIN = 600, 14
_MAP_HEIGHTS = 300, 480
"""The least and the most. All three are in the units of the page's drawing."""


class _Frame(NamedTuple):
    picture: str
    """A `data:` address."""
    caption: str


def save_web_page(
    model: Model,
    path: Path,
    report: Report = silent,
    *,
    steps: int = DEFAULT_STEPS,
    height: int | None = None,
    overwrite: bool = False,
) -> None:
    """Write the page, titled by its file's name. Without a `height`, it is under 10 MB."""
    lattice, state = lattice_of(model, steps), model.state
    points = lattice.points.reshape(-1, 2)
    frames = _frames(model, points, height, report) if height else _fitting(model, points, report)
    drawn, map_height = _drawn(np.vstack([state.embedding, points]), model)
    samples, stops = np.split(drawn, [len(state.embedding)])
    layers = in_layers(model.samples.kinds, state.kept)
    save_html(
        path,
        "turn.html",
        overwrite=overwrite,
        title=path.stem,
        photo_count=sum(not photo.mirror_of for photo in model.views.photos.photos),
        face_shape=model.views.photos.shape,
        map_size=(_MAP_WIDTH, map_height),
        links=[samples[list(link)].ravel().tolist() for link in model.views.layout.links],
        layers={style: samples[rows].tolist() for style, rows in layers.items() if rows.any()},
        shown=first_shown(model.samples.kinds),
        lattice={
            "columns": lattice.points.shape[1],
            "homeRow": lattice.home_row,
            "wraps": lattice.wraps,
            "points": stops.tolist(),
            "pictures": [frame.picture for frame in frames],
            "captions": [frame.caption for frame in frames],
        },
    )


def _fitting(model: Model, points: Floats, report: Report) -> list[_Frame]:
    """The faces at (m, 2) points, as tall as the page has room for. A few are tried first."""
    height = model.views.at_most(_FACE_HEIGHT)
    trial = points[np.linspace(0, len(points) - 1, _TRIAL_FACES).astype(int)]
    for chosen in trial, points:
        while True:
            frames = _frames(model, chosen, height, report)
            size = len(points) * np.mean([len(frame.picture + frame.caption) for frame in frames])
            if size <= _FACE_BYTES:
                break
            height = int(height * _SPARE * math.sqrt(_FACE_BYTES / size))
    return frames


def _frames(model: Model, points: Floats, height: int, report: Report) -> list[_Frame]:
    names = model.views.photos.names
    places = model.state.embedding[: len(names)]

    def frame(point: Floats) -> _Frame:
        face = model.face(point, height)
        here = np.flatnonzero(np.isclose(places, point).all(axis=1))
        what = f"At the photo {short_name(names[here[0]])}." if len(here) else "Synthesized."
        return _Frame(picture_uri(face.image, _QUALITY), " ".join((what, *face.notes)))

    return thread_map(frame, list(points), "Rendering faces", report)


def _drawn(points: Floats, model: Model) -> tuple[Floats, int]:
    """(m, 2) points of the map in the page's drawing, whose y runs down, and its height."""
    low, high = points.min(axis=0), points.max(axis=0)
    extent = np.maximum(high - low, TINY)
    height = round(np.clip(_MAP_WIDTH * extent[1] / extent[0], *_MAP_HEIGHTS))
    size = np.array([_MAP_WIDTH, height])
    scales = (size - 2 * _MAP_MARGIN) / extent
    if keeps_shape(model.state):
        scales[:] = scales.min()
    return (size / 2 + (points - (low + high) / 2) * scales * (1, -1)).round(1), height
