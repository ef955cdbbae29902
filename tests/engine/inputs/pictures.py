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


def save_video(path, frames, rate=10, rotation=0, codec="libx264", **settings):
    with av.open(str(path), "w") as file:
        options = (
            {"crf": "12", "preset": "veryfast"}
            if codec == "libx264"
            else {"qmin": "2", "qmax": "4", "crf": "4", "b": "2M"}
        )
        stream = file.add_stream(codec, Fraction(rate), options)
        stream.height, stream.width = frames[0].shape[:2]
        stream.set_display_rotation(rotation)
        for name, value in settings.items():
            setattr(stream.codec_context, name, value)
        for pixels in frames:
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels))
            matrix = "ITU709" if settings.get("colorspace") == 1 else "ITU601"
            file.mux(stream.encode(frame.reformat(format="yuv420p", dst_colorspace=matrix)))
        file.mux(stream.encode())
    return path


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
