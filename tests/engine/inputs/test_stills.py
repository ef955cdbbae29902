"""A photo as people really save it gives the same pixels as a clean one."""

import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, JpegImagePlugin, PngImagePlugin

from facesynth.base.errors import FaceSynthError
from facesynth.inputs.stills import capture_time
from tests.engine.inputs.pictures import assert_same, assert_shows, grey_scene, read, save, scene


def exif(orientation):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    return tags.tobytes()


@pytest.mark.parametrize("suffix", ["jpg", "png", "heic", "avif", "webp", "tif", "bmp", "ppm"])
def test_each_format(tmp_path, suffix):
    assert_shows(save(tmp_path / f"a.{suffix}"), scene(), within=4)


@pytest.mark.parametrize("suffix", ["jpg", "png", "heic", "avif", "webp", "tif"])
@pytest.mark.parametrize(
    ("orientation", "as_stored"),
    [
        (2, lambda upright: upright[:, ::-1]),
        (3, lambda upright: upright[::-1, ::-1]),
        (4, lambda upright: upright[::-1]),
        (5, lambda upright: upright.swapaxes(0, 1)),
        (6, lambda upright: upright.swapaxes(0, 1)[::-1]),
        (7, lambda upright: upright.swapaxes(0, 1)[::-1, ::-1]),
        (8, lambda upright: upright.swapaxes(0, 1)[:, ::-1]),
    ],
)
def test_orientation_is_applied_once(tmp_path, suffix, orientation, as_stored):
    path = save(tmp_path / f"a.{suffix}", as_stored(scene()), exif=exif(orientation))
    assert_shows(path, scene(), within=4)


def test_nonsense_in_the_exif_or_the_profile_is_ignored(tmp_path):
    broken = {"exif": b"Exif\0\0II*\0\x08\0\0\0\xff\xffnonsense", "icc_profile": b"nonsense"}
    assert_shows(save(tmp_path / "a.jpg", **broken), scene(), within=3)
    assert_shows(save(tmp_path / "b.png", exif=b"Exif\0\0nonsense"), scene())


@pytest.mark.parametrize("channels", [0, slice(None, None, -1)], ids=["grey", "colour"])
@pytest.mark.parametrize(
    ("suffix", "dtype", "white"),
    [
        ("png", np.uint16, 65535),
        ("tif", np.uint16, 65535),
        ("pnm", np.uint16, 65535),
        ("tif", np.float32, 1),
        ("tif", np.float32, 255),
        ("tif", np.float64, 1),
    ],
)
def test_deep_pictures_match_eight_bits(tmp_path, channels, suffix, dtype, white):
    path = tmp_path / f"a.{suffix}"
    values = (scene()[..., channels] * (white / 255)).astype(dtype)
    cv2.imwrite(str(path), values, [cv2.IMWRITE_TIFF_COMPRESSION, 1] if suffix == "tif" else [])
    assert_shows(path, grey_scene() if channels == 0 else scene())


def test_a_dark_16_bit_picture_stays_dark(tmp_path):
    path = save(tmp_path / "a.pgm", np.full((8, 8), 257, np.uint16))
    assert_shows(path, np.ones((8, 8, 3)))


@pytest.mark.parametrize("suffix", ["png", "gif", "bmp"])
def test_a_palette_gives_colours(tmp_path, suffix):
    Image.fromarray(scene()).quantize().save(tmp_path / f"a.{suffix}")
    assert_shows(tmp_path, scene(), within=4)


@pytest.mark.parametrize("suffix", ["jpg", "tif"])
def test_cmyk(tmp_path, suffix):
    Image.fromarray(scene()).convert("CMYK").save(tmp_path / f"a.{suffix}")
    assert_shows(tmp_path, scene(), within=2)


def test_grey_among_colour(tmp_path):
    save(tmp_path / "1.pgm", scene()[..., 0])
    save(tmp_path / "2.png")
    grey, colour = read(tmp_path).photos
    assert_same(grey.pixels, grey_scene())
    assert_same(colour.pixels, scene())


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_hidden_pixels_stay_hidden(tmp_path, mode):
    alpha = np.full((96, 128), 255, np.uint8)
    alpha[:, :40] = 0
    Image.fromarray(np.dstack([grey_scene(), alpha])).convert(mode).save(tmp_path / "a.png")
    assert_shows(tmp_path, np.where(alpha[..., None], grey_scene(), 255), within=4)


def test_a_colour_profile_is_honoured(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_and_blue_swapped = (
        srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    )
    for name in ("a.png", "a.jpg", "a.heic"):
        path = save(tmp_path / name, scene()[..., ::-1], icc_profile=red_and_blue_swapped)
        assert_shows(path, scene(), within=4)


def save_with_nclx(path, pixels, primaries, transfer):
    """Pillow writes no chosen code points into an AVIF, so they are put into its bytes."""
    stated = {"color_primaries": 1, "transfer_characteristics": 13, "save_nclx_profile": True}
    srgb = save(path, pixels, quality=100, subsampling="4:4:4", **stated).read_bytes()
    start = srgb.index(b"colrnclx") + 8
    path.write_bytes(srgb[:start] + struct.pack(">HH", primaries, transfer) + srgb[start + 4 :])
    return path


@pytest.mark.parametrize("suffix", ["heic", "avif"])
@pytest.mark.parametrize(
    ("primaries", "transfer", "stored", "shown"),
    [
        (1, 13, (234, 51, 35), (234, 51, 35)),
        (2, 2, (234, 51, 35), (234, 51, 35)),
        # sRGB's (200, 100, 80) in Display P3 and in BT.2020, as FFmpeg's zscale converts it.
        (12, 13, (187, 105, 86), (200, 100, 80)),
        (9, 13, (171, 111, 86), (200, 100, 80)),
        # ITU-R BT.2408 puts an 18% grey card at 38% of the signal, in PQ and in HLG alike.
        (9, 16, (97, 97, 97), (109, 109, 109)),
        (9, 18, (97, 97, 97), (109, 109, 109)),
    ],
)
def test_colours_stated_by_code_points(tmp_path, suffix, primaries, transfer, stored, shown):
    pixels = np.full((64, 64, 3), stored, np.uint8)
    path = save_with_nclx(tmp_path / f"a.{suffix}", pixels, primaries, transfer)
    assert_shows(path, np.full_like(pixels, shown), within=1.5)


@pytest.mark.parametrize(("name", "format"), [("a.jpg", "MPO"), ("a.tif", "TIFF")])
def test_further_pictures_in_a_file_are_no_animation(tmp_path, name, format):
    depth_map = Image.fromarray(scene(1))
    path = save(tmp_path / name, format=format, save_all=True, append_images=[depth_map])
    assert_shows(path, scene(), within=3)


def test_the_content_counts_rather_than_the_suffix(tmp_path):
    assert_shows(save(tmp_path / "a.jpg", format="HEIF"), scene(), within=4)
    assert_shows(save(tmp_path / "download", format="PNG"), scene())


@pytest.mark.parametrize("suffix", ["jpg", "tif"])
def test_a_large_portrait_is_reduced_without_stretching(tmp_path, suffix):
    path = save(tmp_path / f"a.{suffix}", np.rot90(scene(0, 2000, 1500)), exif=exif(6))
    assert_shows(path, scene(0, 1024, 768), within=2)


def test_200_megapixels_are_decoded_small(tmp_path, monkeypatch):
    picture = Image.new("L", (16320, 12240), 40)
    picture.paste(200, (0, 0, 8160, 12240))
    picture.save(tmp_path / "a.jpg")
    decoded = set()
    decode = JpegImagePlugin.JpegImageFile.load
    monkeypatch.setattr(
        JpegImagePlugin.JpegImageFile, "load", lambda self: decoded.add(self.size) or decode(self)
    )
    expected = np.full((768, 1024, 3), 40)
    expected[:, :512] = 200
    assert_shows(tmp_path, expected, within=0.5)
    assert decoded == {(2040, 1530)}


@pytest.mark.parametrize("side", [16000, 60000])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, side):
    png = save(tmp_path / "huge.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    checked = header + struct.pack(">I", zlib.crc32(header))
    (tmp_path / "huge.png").write_bytes(png[:12] + checked + png[33:])
    with pytest.raises(FaceSynthError, match=r"huge\.png is over the limit of 250 megapixels"):
        read(tmp_path)


@pytest.mark.parametrize("share", [0, 0.02, 0.7])
@pytest.mark.parametrize("suffix", ["jpg", "png", "heic", "avif", "webp", "tif", "bmp", "gif"])
def test_a_truncated_file_is_named_and_skipped(tmp_path, suffix, share):
    save(tmp_path / "good.png")
    whole = save(tmp_path / f"cut.{suffix}").read_bytes()
    (tmp_path / f"cut.{suffix}").write_bytes(whole[: int(share * len(whole))])
    loaded = read(*tmp_path.iterdir())
    (photo,), (notice,) = loaded.photos, loaded.notices
    assert_same(photo.pixels, scene())
    assert notice.startswith(f"Skipped cut.{suffix}: ")


@pytest.mark.parametrize("compressed", [False, True])
def test_megabytes_of_xmp_are_no_damage(tmp_path, compressed):
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "<rdf:li>layer</rdf:li>" * 100_000, zip=compressed)
    assert_shows(save(tmp_path / "a.png", pnginfo=text), scene())


def taken(date, decimals=None):
    tags = Image.Exif()
    tags[ExifTags.Base.DateTime] = "2026:01:01 00:00:00"  # When it was last edited.
    stated = {ExifTags.Base.DateTimeOriginal: date, ExifTags.Base.SubsecTimeOriginal: decimals}
    tags[ExifTags.IFD.Exif] = {tag: value for tag, value in stated.items() if value is not None}
    return tags.tobytes()


@pytest.mark.parametrize("suffix", ["jpg", "png", "heic", "avif", "webp", "tif"])
@pytest.mark.parametrize(
    ("date", "decimals", "seconds"),
    [
        ("1970:01:02 00:01:05", None, 86465),
        ("1970:01:02 00:01:05", "025", 86465.025),
        ("1970:01:02 00:01:05\0", "5  ", 86465.5),
        ("1970:01:02 00:01:05", "   ", 86465),
        ("0000:00:00 00:00:00", "5", None),
        ("    :  :     :  :  ", None, None),
        (None, "5", None),
    ],
)
def test_capture_time(tmp_path, suffix, date, decimals, seconds):
    assert capture_time(save(tmp_path / f"a.{suffix}", exif=taken(date, decimals))) == seconds


def test_no_capture_time_without_tags_or_a_file(tmp_path):
    assert capture_time(save(tmp_path / "a.png")) is None
    assert capture_time(tmp_path / "missing.jpg") is None
