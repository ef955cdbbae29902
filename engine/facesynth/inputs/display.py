"""Decoded video frames as a player shows them: progressive, upright, in proportion and in sRGB."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import chain, groupby
from typing import TypeAlias

import av
import av.filter
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorTrc, Interpolation, VideoReformatter

from facesynth.base.arrays import Image
from facesynth.base.photos import WORKING_SIDE
from facesynth.inputs.frames import Picture
from facesynth.inputs.pixels import fitted
from facesynth.inputs.tone_mapping import from_hlg, from_pq, from_wide_gamut

Timed: TypeAlias = tuple[float, av.VideoFrame]
"""A frame and its time in seconds."""

_CAREFUL = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
_FROM_HDR = {int(ColorTrc.SMPTE2084): from_pq, int(ColorTrc.ARIB_STD_B67): from_hlg}


class Display:
    """Shows the frames of one stream, given the first and the shape of its pixels."""

    def __init__(self, first: av.VideoFrame, pixel_aspect: float) -> None:
        self._pixel_aspect = pixel_aspect
        self._box = fitted((round(first.width * pixel_aspect), first.height))
        self._matrix = _display_matrix(first)
        self._to_working_size, self._to_rgb = VideoReformatter(), VideoReformatter()

    def picture(self, frame: av.VideoFrame) -> Picture:
        # A recorded call changes its resolution as it goes, so a frame fills the first one's box.
        size = np.array([frame.width * self._pixel_aspect, frame.height])
        width, height = (size * min(self._box / size)).round().clip(1).astype(int).tolist()
        small = self._to_working_size.reformat(
            frame, width, height, interpolation=Interpolation.BICUBIC, threads=1
        )
        return Picture(partial(self._shown, small), sum(p.buffer_size for p in small.planes))

    def _shown(self, frame: av.VideoFrame, side: int) -> Image:
        scale = min(1, side / max(self._box))
        width, height = (max(1, round(scale * length)) for length in (frame.width, frame.height))
        is_wide_gamut = frame.color_primaries == ColorPrimaries.BT2020
        convert = _FROM_HDR.get(frame.color_trc, from_wide_gamut if is_wide_gamut else None)
        rgb = self._to_rgb.reformat(
            frame,
            width,
            height,
            "rgb48le" if convert else "rgb24",
            interpolation=_CAREFUL if side >= WORKING_SIDE else Interpolation.AREA,
            threads=1,
        ).to_ndarray()
        pixels = convert(np.asarray(rgb, np.uint16)) if convert else np.asarray(rgb, np.uint8)
        return _oriented(pixels, *self._matrix)


def progressive(frames: Iterable[Timed]) -> Iterator[Timed]:
    """The frames, deinterlaced where they say that they are interlaced."""
    for (is_interlaced, *_), run in groupby(frames, _kind):
        yield from (_deinterlaced if is_interlaced else iter)(run)


def _kind(timed: Timed) -> tuple[bool, int, int, str]:
    _, frame = timed
    return frame.interlaced_frame, frame.width, frame.height, frame.format.name


def _deinterlaced(frames: Iterator[Timed]) -> Iterator[Timed]:
    """Each frame's first field, filled in by FFmpeg's bwdif. The frames are of one kind."""
    start, first = next(frames)
    graph = av.filter.Graph()
    source = graph.add_buffer(None, first.width, first.height, first.format, None, Fraction(1))
    graph.link_nodes(source, graph.add("bwdif", "send_frame"), graph.add("buffersink")).configure()
    times: deque[float] = deque()
    for time, frame in chain([(start, first)], frames, [(0.0, None)]):  # None flushes the filter.
        times.append(time)
        graph.vpush(frame)
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                done = graph.vpull()
                yield times.popleft(), done


def _display_matrix(frame: av.VideoFrame) -> list[int]:
    """a, b, c and d, such that the pixel stored at (x, y) is shown at (ax + cy, bx + dy)."""
    stated = frame.side_data.get("DISPLAYMATRIX")
    if stated is None:
        return [1, 0, 0, 1]
    return [int(entry) for entry in np.frombuffer(bytes(stated), np.int32)[[0, 1, 3, 4]]]


def _oriented(pixels: Image, a: int, b: int, c: int, d: int) -> Image:
    """Apply the nearest of the eight display matrices that turn by quarters and mirror."""
    if abs(b) > abs(a):
        pixels, a, d = pixels.swapaxes(0, 1), c, b
    return np.ascontiguousarray(pixels[:: -1 if d < 0 else 1, :: -1 if a < 0 else 1])
