"""A video file as a clip."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import ColorPrimaries, Interpolation, VideoReformatter

from facesynth.base.arrays import Image
from facesynth.inputs.clips import Frame
from facesynth.inputs.pixels import fitted
from facesynth.inputs.stills import Unreadable, reason_for

_CONTAINERS = {"format_whitelist": "mov,matroska,avi"}
"""FFmpeg would also take a playlist, and fetch whatever it names."""

_ANY_METADATA: dict[str, Any] = (
    {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
)
"""Cameras write tags that are not UTF-8. PyAV 18, the last for Python 3.11, must be told so."""

_SCALING = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT

_GAMMA = 2.4
_BT2020_TO_SRGB = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]], np.float32
)

_LONG_SECONDS = 120
_LONG_PIXELS = 10**10
"""Past both of these, only the frames that decode on their own are read: about one a second."""


class Video:
    """The main video stream of an open file."""

    def __init__(self, container: InputContainer) -> None:
        stream = container.streams.best("video")
        if not isinstance(stream, av.VideoStream):
            raise Unreadable("it has no picture")
        if stream.codec_context is None:
            raise Unreadable("FaceSynth does not read its codec")
        self._container = container
        self._stream = stream
        self._tick = stream.time_base or 1
        self._origin = stream.start_time or 0
        self._size = round(stream.width * (stream.sample_aspect_ratio or 1)), stream.height
        self._scaler = VideoReformatter()
        self.duration = (container.duration or 0) / av.time_base
        stream.thread_type = "AUTO"
        pixels = stream.width * stream.height * (stream.average_rate or 0) * self.duration
        if self.duration > _LONG_SECONDS and pixels > _LONG_PIXELS:
            stream.codec_context.skip_frame = "NONKEY"

    def frames(self, start: float = 0.0) -> Iterator[Frame]:
        self._container.seek(self._origin + round(start / self._tick), stream=self._stream)
        for frame in self._container.decode(self._stream):
            if frame.pts is not None:
                yield float((frame.pts - self._origin) * self._tick), partial(self._shown, frame)

    def _shown(self, frame: av.VideoFrame, side: int) -> Image:
        # The stream's size, not the frame's: a recorded call changes resolution as it goes.
        width, height = fitted(self._size, side)
        scaled = self._scaler.reformat(frame, width, height, "rgb24", interpolation=_SCALING)
        pixels = np.rot90(scaled.to_ndarray(), round(frame.rotation / 90))
        upright = np.ascontiguousarray(pixels, np.uint8)
        is_wide_gamut = frame.color_primaries == ColorPrimaries.BT2020
        return _from_bt2020(upright) if is_wide_gamut else upright


def _from_bt2020(pixels: Image) -> Image:
    """Phones film HDR in these primaries, and left in them a face looks grey."""
    light = (np.linspace(0, 1, 256, dtype=np.float32) ** _GAMMA)[pixels] @ _BT2020_TO_SRGB.T
    return np.asarray((255 * light.clip(0, 1) ** (1 / _GAMMA)).round(), np.uint8)


@contextmanager
def open_video(path: Path) -> Iterator[Video]:
    """Failures, in the block too, raise `Unreadable`."""
    try:
        with av.open(str(path), container_options=_CONTAINERS, **_ANY_METADATA) as file:
            yield Video(file)
    except av.FFmpegError as error:
        raise Unreadable(reason_for(error)) from error
