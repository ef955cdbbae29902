"""Frames to PNG files, GIF and MP4. Each holds only a few frames at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar, cast

import cv2
import numpy as np
import PIL.Image

from facesynth.base.arrays import Image
from facesynth.base.imaging import Shape, resized, shape_with

T = TypeVar("T")

_WRITERS = 2
_PALETTE_PIXELS = 100_000
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
_UNSEEN = 4
"""In levels of 255: a change no larger than the dither's own."""
_BT709, _SRGB, _LIMITED_RANGE = 1, 13, 1
"""Code points of ITU-T H.273, as FFmpeg numbers them."""


def png_bytes(image: Image) -> bytes:
    """OpenCV's default compression is the quick one, and it releases the GIL."""
    return cv2.imencode(".png", cv2.cvtColor(image, cv2.COLOR_RGB2BGR))[1].tobytes()


def write_pngs(frames: Iterable[Image], folder: Path) -> None:
    """Write 0000.png onward."""

    def write(numbered: tuple[int, Image]) -> None:
        (folder / f"{numbered[0]:04}.png").write_bytes(png_bytes(numbered[1]))

    _write_behind(write, enumerate(frames), _WRITERS)


def write_gif(
    frames: Iterable[Image], path: Path, shape: Shape, fps: int, photos: Sequence[Image]
) -> None:
    """One palette, made from the photos, and a dither fixed to the frame: so nothing flickers.

    Only the pixels that differ from the frame before are stored.
    """
    import av

    palette = _palette(photos)
    colours = np.reshape(palette.getpalette() or [], (-1, 3))
    argb = np.zeros((256, 4), np.uint8)
    argb[: len(colours)] = np.insert(colours, 0, 255, axis=1)
    rows, columns = np.indices(shape)
    dither = (_BAYER[rows % 4, columns % 4, None] // 2 - 2).astype(np.int16).repeat(3, axis=2)
    with av.open(str(path), "w", format="gif") as container:
        stream = container.add_stream("gif", fps)
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        codec.height, codec.width = shape
        codec.pix_fmt = "pal8"

        def write(frame: Image) -> None:
            dithered = PIL.Image.fromarray(cv2.add(frame, dither, dtype=cv2.CV_8U))
            indices = np.asarray(dithered.quantize(palette=palette, dither=PIL.Image.Dither.NONE))
            indexed = av.VideoFrame.from_ndarray((indices, argb), "pal8")  # type: ignore[arg-type]
            container.mux(stream.encode(indexed))

        _write_behind(write, _stilled(frames))
        container.mux(stream.encode())


def write_mp4(frames: Iterable[Image], path: Path, shape: Shape, fps: int) -> None:
    """H.264 in 4:2:0, with even sides, stated colours and the index first, as phones want it."""
    import av
    from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

    below, right = shape[0] % 2, shape[1] % 2
    with av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"}) as container:
        options = {"crf": "17", "preset": "veryfast"}
        stream = container.add_stream("libx264", fps, options)
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        codec.height, codec.width = shape[0] + below, shape[1] + right
        codec.pix_fmt = "yuv420p"
        codec.colorspace = codec.color_primaries = _BT709
        codec.color_trc, codec.color_range = _SRGB, _LIMITED_RANGE
        converter = VideoReformatter()

        def write(frame: Image) -> None:
            even = cast(Image, cv2.copyMakeBorder(frame, 0, below, 0, right, cv2.BORDER_REPLICATE))
            rgb = av.VideoFrame.from_ndarray(even, "rgb24")
            yuv = converter.reformat(
                rgb,
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
            )
            container.mux(stream.encode(yuv))

        _write_behind(write, frames)
        container.mux(stream.encode())


def _write_behind(write: Callable[[T], None], frames: Iterable[T], writers: int = 1) -> None:
    """Write each frame on another thread, while the next few are rendered."""
    with ThreadPoolExecutor(writers) as pool:
        pending: deque[Future[None]] = deque()
        for frame in frames:
            pending.append(pool.submit(write, frame))
            if len(pending) > 2 * writers:
                pending.popleft().result()
        for job in pending:
            job.result()


def _stilled(frames: Iterable[Image]) -> Iterator[Image]:
    """Each pixel keeps its colour until it has visibly changed, so that noise costs no bytes."""
    held = None
    for frame in frames:
        if held is None:
            held = frame
        same = cv2.inRange(cv2.absdiff(frame, held), np.zeros(3), np.full(3, float(_UNSEEN)))
        held = cast(Image, cv2.copyTo(held, same, frame.copy()))
        yield held


def _palette(photos: Sequence[Image]) -> PIL.Image.Image:
    """255 colours. The last entry is left free to mark the pixels that a frame does not change."""
    chosen = photos[:: max(1, len(photos) // 16)]
    shape = shape_with(_PALETTE_PIXELS // len(chosen), chosen[0].shape)
    mosaic = PIL.Image.fromarray(np.vstack([resized(photo, shape) for photo in chosen]))
    return mosaic.quantize(255, PIL.Image.Quantize.MAXCOVERAGE, kmeans=100)
