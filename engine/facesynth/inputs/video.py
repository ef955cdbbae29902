"""A video file as a clip."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer

from facesynth.inputs.display import Display, Timed, progressive
from facesynth.inputs.frames import Frame
from facesynth.inputs.stills import Unreadable, reason_for

_CONTAINERS = {"format_whitelist": "mov,matroska,avi"}
"""FFmpeg would also take a playlist, and fetch whatever it names."""

_ANY_METADATA: dict[str, Any] = (
    {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
)
"""Cameras write tags that are not UTF-8. PyAV 18, the last for Python 3.11, must be told so."""

_LONG_SECONDS = 120
_LONG_PIXELS = 10**10
"""Past both of these, only the frames that decode on their own are read: about one a second."""

_SLACK_FRAMES = 4
"""A whole file may end this many frames short of the duration that it states."""


class Video:
    """The main video stream of an open file."""

    def __init__(self, container: InputContainer) -> None:
        stream = container.streams.best("video")
        if not isinstance(stream, av.VideoStream):
            raise Unreadable("it has no picture")
        if stream.codec_context is None:
            raise Unreadable("FaceSynth does not read its codec")
        stream.codec_context.thread_type = "AUTO"
        self._container, self._stream = container, stream
        self._tick = float(stream.time_base or 1)
        self._rate = float(stream.average_rate or 1)
        self._is_avi = container.format.name == "avi"
        # Of an AVI that was cut short, FFmpeg gives the duration of what is left.
        stated = stream.frames * self._tick if self._is_avi else 0
        self.duration = stated or (container.duration or 0) / av.time_base
        self.is_damaged = False
        self._origin = 0.0
        self._origin, first = next(self._decoded(), (0.0, None))
        if first is None:
            raise Unreadable("it is damaged or incomplete")
        self._pixel_rate = first.width * first.height * self._rate
        self._display = Display(first, float(stream.sample_aspect_ratio or 1))

    def frames(self, start: float, end: float) -> Iterator[Frame]:
        span = min(end, self.duration) - start
        is_heavy = span > _LONG_SECONDS and span * self._pixel_rate > _LONG_PIXELS
        self._stream.codec_context.skip_frame = "NONKEY" if is_heavy else "DEFAULT"
        for time, frame in progressive(self._decoded_from(start)):
            yield Frame(time, partial(self._display.picture, frame))

    def _decoded_from(self, start: float) -> Iterator[Timed]:
        """A seek can land late, as with open GOPs or intra refresh: then it is made earlier."""
        lead = 0.0
        while lead < start:
            target = round((self._origin + start - lead) / self._tick)
            self._container.seek(target, stream=self._stream)
            frames = self._decoded()
            first = next(frames, None)
            if first and first[0] <= start:
                return chain([first], frames)
            lead = 2 * lead + 1
        self._container.seek(self._stream.start_time or 0, stream=self._stream)
        return self._decoded()

    def _decoded(self) -> Iterator[Timed]:
        """The frames from here on. Broken ones are passed over, as a player would."""
        time = -1 / self._rate
        for packet in self._packets():
            try:
                frames = self._stream.decode(packet)
            except av.InvalidDataError:
                self.is_damaged = True
                continue
            for frame in frames:
                # AVI stores no presentation times, and with B-frames FFmpeg's are out of order.
                ticks = frame.dts if self._is_avi else frame.pts
                time = time + 1 / self._rate if ticks is None else ticks * self._tick - self._origin
                if not frame.is_corrupt:
                    yield time, frame

    def _packets(self) -> Iterator["av.Packet[Any]"]:
        """The stream's packets. Sound may outlast the picture, so all tell where the file ends."""
        reached = 0.0
        for packet in self._container.demux():
            if packet.pts is not None and packet.time_base:
                ticks = packet.pts + (packet.duration or 0)
                reached = max(reached, ticks * float(packet.time_base))
            if packet.stream.index == self._stream.index:
                yield packet
        self.is_damaged |= reached + _SLACK_FRAMES / self._rate < self.duration


@contextmanager
def open_video(path: Path) -> Iterator[Video]:
    """Failures, in the block too, raise `Unreadable`."""
    try:
        with av.open(str(path), container_options=_CONTAINERS, **_ANY_METADATA) as file:
            yield Video(file)
    except av.FFmpegError as error:
        raise Unreadable(reason_for(error)) from error
