"""Images that a program hands over give the same photos as files do."""

import numpy as np
import pytest
from PIL import ExifTags, Image

from facesynth.base.errors import FaceSynthError
from facesynth.inputs.arrays import photos_from_arrays
from tests.engine.inputs.pictures import assert_same, grey_scene, read, save, scene


def test_arrays_of_each_kind():
    hidden = np.dstack([scene(), np.zeros((96, 128), np.uint8)])
    given = [scene(), scene()[..., 0], scene()[..., :1], hidden, scene(0, 1536, 2048)]
    wanted = [scene(), grey_scene(), grey_scene(), np.full((96, 128, 3), 255), scene(0, 768, 1024)]
    photos = photos_from_arrays(given).photos
    assert [photo.name for photo in photos] == ["0", "1", "2", "3", "4"]
    for photo, pixels in zip(photos, wanted, strict=True):
        assert_same(photo.pixels, pixels, within=0.5)
    assert not np.shares_memory(photos[0].pixels, given[0])


@pytest.mark.parametrize(
    "stored",
    [
        lambda image: image / 255,
        lambda image: image.astype(np.float32),
        lambda image: image.astype(int).tolist(),
        lambda image: image.astype(np.uint16) * 257,
        lambda image: image.transpose(2, 0, 1) / np.float32(255),
    ],
)
def test_numbers_of_any_type_give_the_same_photos_and_a_dark_one_stays_dark(stored):
    images = [scene(), scene() // 128]
    for photo, image in zip(photos_from_arrays(map(stored, images)).photos, images, strict=True):
        np.testing.assert_array_equal(photo.pixels, image)


def test_a_generator_may_fill_one_array_again_and_again():
    def frames():
        buffer = np.empty_like(scene())
        for level in 10, 20:
            buffer[:] = level
            yield buffer

    assert [photo.pixels.max() for photo in photos_from_arrays(frames()).photos] == [10, 20]


@pytest.mark.parametrize(
    ("images", "message"),
    [
        ([], "no images"),
        ("photos/", "not a str"),
        (None, "not a NoneType"),
        ([scene() / 127.5 - 1], "neither black nor white"),
        ([scene() * np.nan], "NaN"),
        ([scene() * 1j], "real numbers"),
        ([scene(), scene()[..., :2]], r"Image 1 has shape \(96, 128, 2\)"),
        (np.zeros((5, 4096)), "image_shape"),
        ([scene()[:0]], "shape"),
        (scene(), "one image"),
        (Image.fromarray(scene()), "one image"),
        ([scene(), "missing.jpg"], "image 1: it is missing"),
        ([scene()] * 501, "limit of 500"),
    ],
)
def test_wrong_arrays_are_explained(images, message):
    with pytest.raises(FaceSynthError, match=message):
        photos_from_arrays(images)


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [
        *[("png", mode) for mode in ("P", "1", "LA", "RGBA", "I;16")],
        *[("tif", mode) for mode in ("L", "CMYK", "RGBA", "F")],
        *[(suffix, "RGB") for suffix in ("jpg", "heic", "avif", "webp")],
        ("jpg", "CMYK"),
    ],
)
def test_a_pillow_image_or_a_path_gives_what_its_file_gives(tmp_path, suffix, mode):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    tags[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: "1970:01:01 00:01:00"}
    stored = Image.fromarray(np.rot90(scene()))
    deep = Image.fromarray(np.rot90(scene()[..., 0]).astype(np.uint16) * 257)
    path = tmp_path / f"a.{suffix}"
    (deep if mode == "I;16" else stored.convert(mode)).save(path, exif=tags.tobytes())
    (expected,) = read(path).photos
    assert expected.pixels.shape == scene().shape
    with Image.open(path) as picture:
        # It comes twice, since reading it must leave it as it was.
        for photo in photos_from_arrays([picture, picture, path, str(path)]).photos:
            assert_same(photo.pixels, expected.pixels)
            assert photo.time == 60


@pytest.mark.parametrize("suffix", ["jpg", "png", "heic", "avif", "webp"])
def test_a_pillow_image_that_is_loaded_keeps_its_orientation_and_its_edits(tmp_path, suffix):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 3
    path = save(tmp_path / f"a.{suffix}", np.rot90(scene(), 2), exif=tags.tobytes())
    with Image.open(path) as picture:
        picture.thumbnail((64, 48))
    (photo,) = photos_from_arrays([picture]).photos
    assert_same(photo.pixels, scene(0, 48, 64), within=4)


def test_a_pillow_image_whose_file_was_closed_too_soon_is_named(tmp_path):
    with Image.open(save(tmp_path / "a.png")) as picture:
        pass
    with pytest.raises(FaceSynthError, match="image 0: its file was closed"):
        photos_from_arrays([picture])


def test_a_pillow_image_that_is_cut_short_is_named(tmp_path):
    path = save(tmp_path / "a.png")
    path.write_bytes(path.read_bytes()[:-1000])
    with Image.open(path) as picture, pytest.raises(FaceSynthError, match="image 1: it is damaged"):
        photos_from_arrays([scene(), picture])
