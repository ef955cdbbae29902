"""An animated GIF, PNG or WebP as a clip."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import PIL.Image

from facesynth.base.arrays import Image
from facesynth.base.imaging import resized
from facesynth.inputs.frames import Frame, Picture
from facesynth.inputs.pixels import as_shown, fitted
from facesynth.inputs.stills import Unreadable, decoding, opened, upright

_USUAL_DELAY_MS = 100
"""What viewers give a frame that states no delay."""


class Animation:
    """Frames build on one another, so it reads on from the last one unless that is too late."""

    def __init__(self, picture: PIL.Image.Image, path: Path) -> None:
        self._picture = picture
        self._path = path
        self._milliseconds = 0
        self.duration = 0.0
        self.is_damaged = False

    def frames(self, start: float, end: float) -> Iterator[Frame]:
        try:
            yield from self._decoded(start)
        except Unreadable:
            if not self._milliseconds:
                raise
            self.is_damaged = True

    def _decoded(self, start: float) -> Iterator[Frame]:
        with decoding(self._path):
            if self._milliseconds / 1000 > start:
                self._picture.seek(0)
                self._milliseconds = 0
            while True:
                self._picture.load()  # A WebP frame's delay is known only once it is decoded.
                delay = round(self._picture.info.get("duration", 0)) or _USUAL_DELAY_MS
                yield Frame(self._milliseconds / 1000, self._held)
                try:
                    self._picture.seek(self._picture.tell() + 1)
                except EOFError:
                    return
                self._milliseconds += delay

    def _held(self) -> Picture:
        pixels = upright(as_shown(self._picture, fitted(self._picture.size)), self._picture)
        return Picture(partial(_within, pixels), pixels.nbytes)


def _within(pixels: Image, side: int) -> Image:
    return resized(pixels, fitted(pixels.shape[:2], side))


@contextmanager
def open_animation(path: Path) -> Iterator[Animation]:
    with opened(path) as picture:
        yield Animation(picture, path)
