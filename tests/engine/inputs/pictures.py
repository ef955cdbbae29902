"""Pictures and clips for the tests to save in awkward ways."""

from fractions import Fraction

import av
import cv2
import numpy as np
from PIL import Image

from facesynth.inputs.loading import load
from facesynth.inputs.source import Source


def scene(seed=0, height=96, width=128):
    """Smooth colours that no turn or mirror maps on to themselves."""
    colours = np.random.default_rng(seed).integers(30, 226, (3, 4, 3), dtype=np.uint8)
    return cv2.resize(colours, (width, height), interpolation=cv2.INTER_LINEAR)


def grey_scene():
    """`scene` in three equal channels."""
    return scene()[..., [0, 0, 0]]


def save(path, pixels=None, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(scene() if pixels is None else pixels).save(path, **options)
    return path


def save_video(
    path, frames, rate=10, codec="libx264", display=(0,), options=None, sound_seconds=0, **settings
):
    """Frames are of 8 or 16 bits. `settings` are the encoder's attributes."""
    quality = (
        {"crf": "12", "preset": "veryfast"}
        if codec == "libx264"
        else {"qmin": "2", "qmax": "4", "b": "2M"}
    )
    streamable = {"movflags": "faststart"} if path.suffix == ".mp4" else {}
    with av.open(str(path), "w", container_options=streamable) as file:
        stream = file.add_stream(codec, Fraction(rate), quality | (options or {}))
        sound = file.add_stream("aac", 8000) if sound_seconds else None
        stream.set_display_rotation(*display)
        height, width = frames[0].shape[:2]
        for name, value in (settings | {"height": height, "width": width}).items():
            setattr(stream.codec_context, name, value)
        for pixels in frames:
            depth = "rgb24" if pixels.dtype == np.uint8 else "rgb48le"
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), depth)
            matrix = "ITU709" if settings.get("colorspace") == 1 else "ITU601"
            stored = settings.get("pix_fmt", "yuv420p")
            file.mux(stream.encode(frame.reformat(format=stored, dst_colorspace=matrix)))
        file.mux(stream.encode())
        if sound:
            file.mux(sound.encode(silence(sound_seconds)) + sound.encode())
    return path


def silence(seconds):
    frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * seconds), np.float32), "fltp", "mono")
    frame.sample_rate, frame.pts = 8000, 0
    return frame


def read(*paths, **choices):
    return load(Source(paths, **choices))


def names(loaded):
    return [photo.name for photo in loaded.photos]


def assert_same(pixels, expected, within=0.0):
    """Equal in shape and type, with a mean error of at most `within` levels."""
    assert pixels.dtype == np.uint8
    assert pixels.shape == expected.shape
    assert np.abs(pixels.astype(int) - expected).mean() <= within


def assert_shows(path, expected, within=0.0):
    loaded = read(path)
    assert loaded.notices == ()
    (photo,) = loaded.photos
    assert_same(photo.pixels, expected, within)
