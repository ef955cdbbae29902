"""The sweep through the photos, or any path on the map, as an animation."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from numpy.typing import ArrayLike

from facesynth.base.arrays import Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import Shape, resized
from facesynth.base.progress import Report, silent
from facesynth.export.encoders import write_gif, write_mp4, write_pngs
from facesynth.export.files import check_file, check_folder, writing_file, writing_folder
from facesynth.export.limits import DEFAULT_FPS, MAX_FPS, MAX_FRAMES
from facesynth.inputs.source import SUFFIXES
from facesynth.learning.model import Model

ANIMATION_SUFFIXES = (".gif", ".mp4")


@dataclass(frozen=True, eq=False)
class Animation:
    """Frames that are rendered only as they are asked for."""

    model: Model
    shape: Shape
    count: int
    render: Callable[[], Iterator[Image]]
    loops: bool
    """Whether the first frame follows on from the last."""

    def __post_init__(self) -> None:
        if not 2 <= self.count <= MAX_FRAMES:
            raise FaceSynthError(
                f"That makes {self.count:,} frames, and an animation has 2 to {MAX_FRAMES:,}."
            )

    def frames(self, report: Report = silent) -> Iterator[Image]:
        for done, frame in enumerate(self.render()):
            report("Rendering frames", done / self.count)
            yield frame

    def there_and_back(self) -> "Animation":
        """Followed by its reverse, showing neither end twice. One that loops stays as it is."""
        if self.loops:
            return self
        return replace(self, count=2 * self.count - 2, render=self._both_ways, loops=True)

    def _both_ways(self) -> Iterator[Image]:
        with TemporaryFile() as spool:
            for frame in self.render():
                spool.write(frame.tobytes())
                yield frame
            for number in range(self.count - 2, 0, -1):
                spool.seek(number * frame.nbytes)
                yield np.frombuffer(spool.read(frame.nbytes), np.uint8).reshape(frame.shape)


def sweep(model: Model, steps: int, height: int | None = None, *, even: bool = False) -> Animation:
    """`steps` frames per gap between photos. With `even`, as many at one speed across the map."""
    count = model.gaps * steps + (not model.loops)
    if even:
        return along(model, model.path, count, height)
    shape = model.views.frame(height)

    def render() -> Iterator[Image]:
        return (resized(f, shape) for f in model.sweep(steps, model.views.at_most(shape[0])))

    return Animation(model, shape, count, render, model.loops)


def along(model: Model, path: ArrayLike, count: int, height: int | None = None) -> Animation:
    """`count` frames evenly spaced along a line through (n, 2) points. A closed line loops."""
    corners = np.asarray(path, float)
    if corners.shape[1:] != (2,) or len(corners) < 2 or not np.isfinite(corners).all():
        raise FaceSynthError("A path is two or more points, each of them two finite numbers.")
    loops = bool((corners[0] == corners[-1]).all())
    travelled = np.r_[0, np.hypot(*np.diff(corners, axis=0).T).cumsum()]

    def render() -> Iterator[Image]:
        for distance in np.linspace(0, travelled[-1], count, endpoint=not loops):
            yield model.face([np.interp(distance, travelled, a) for a in corners.T], height).image

    return Animation(model, model.views.frame(height), count, render, loops)


def look_around(model: Model, count: int, height: int | None = None) -> Animation:
    """`count` frames of a loop in which the head turns and nods."""
    if not model.axes:
        raise FaceSynthError(
            "Looking around needs nods, which the method motion makes of a level turn."
        )
    return along(model, model.axes.look_around(), count, height)


def check_animation(path: Path, overwrite: bool = False) -> None:
    """Refuse at once a destination that `save_animation` would refuse."""
    if _is_folder(path):
        check_folder(path, overwrite)
    else:
        check_file(path, ANIMATION_SUFFIXES, overwrite)


def save_animation(
    animation: Animation,
    path: Path,
    report: Report = silent,
    *,
    fps: int = DEFAULT_FPS,
    overwrite: bool = False,
) -> None:
    """Write a GIF or an MP4, by the path's suffix, or else a folder of numbered PNG files."""
    if not 1 <= fps <= MAX_FPS:
        raise FaceSynthError(f"Ask for 1 to {MAX_FPS} frames a second, not {fps}.")
    frames = animation.frames(report)
    if _is_folder(path):
        with writing_folder(path, overwrite) as draft:
            write_pngs(frames, draft)
        return
    with writing_file(path, ANIMATION_SUFFIXES, overwrite) as draft:
        if draft.suffix == ".gif":
            photos = [photo.pixels for photo in animation.model.views.photos.photos]
            write_gif(frames, draft, animation.shape, fps, photos)
        else:
            write_mp4(frames, draft, animation.shape, fps)


def _is_folder(path: Path) -> bool:
    """A name such as turn.avi is a wish for a format, not for a folder."""
    return path.suffix.lower() not in SUFFIXES
