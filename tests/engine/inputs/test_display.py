"""A video's frames come out as a player shows them."""

import av
import numpy as np
import pytest

from tests.engine.inputs.pictures import assert_same, read, save_video, scene

TO_BT2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])


@pytest.mark.parametrize("degrees", [0, 90, 180, -90])
@pytest.mark.parametrize("mirrored", [False, True])
def test_all_eight_display_matrices_are_honoured(tmp_path, degrees, mirrored):
    stored = np.rot90(scene()[:, ::-1] if mirrored else scene(), -degrees // 90)
    loaded = read(save_video(tmp_path / "a.mp4", [stored] * 2, display=(degrees, mirrored)))
    assert_same(loaded.photos[0].pixels, scene(), within=2.5)


def pq(nits):
    power = (nits / 10_000) ** 0.1593017578125
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


def hlg(nits):
    luminance = nits @ [0.2627, 0.6780, 0.0593] / 1000
    light = nits / 1000 * luminance[..., None] ** (1 / 1.2 - 1)
    logarithmic = 0.17883277 * np.log((12 * light - 0.28466892).clip(1e-9)) + 0.55991073
    return np.where(light <= 1 / 12, np.sqrt(3 * light), logarithmic)


def through_hdr(path, light, curve):
    """What is read of linear BT.709 light, with white at 1, once filmed in HDR."""
    signal = (65535 * curve(203 * light @ TO_BT2020.T)).round().astype(np.uint16)
    tags = {"color_primaries": 9, "color_trc": {pq: 16, hlg: 18}[curve], "pix_fmt": "yuv420p10le"}
    return read(save_video(path, [signal] * 2, **tags)).photos[0].pixels


@pytest.mark.parametrize("curve", [pq, hlg])
def test_hdr_gives_the_colours_of_the_same_scene_in_sdr(tmp_path, curve):
    shown = through_hdr(tmp_path / "a.mov", (scene() / 255) ** 2.4, curve)
    assert_same(shown, scene(), within=2)


@pytest.mark.parametrize("curve", [pq, hlg])
def test_hdr_highlights_keep_their_detail(tmp_path, curve):
    steps = np.broadcast_to(np.repeat([0.8, 1, 1.5, 4], 16)[:, None], (16, 64, 3))
    levels = through_hdr(tmp_path / "a.mov", steps, curve)[8, 8::16, 1].astype(int)
    assert levels[0] > 225
    assert np.diff(levels).min() >= 3


def test_an_interlaced_video_is_not_combed(tmp_path):
    moments = np.full((12, 96, 128, 3), 40, np.uint8)
    for index, moment in enumerate(moments):
        moment[20:76, 8 * index : 8 * index + 30] = 220
    woven = moments[::2].copy()
    woven[:, 1::2] = moments[1::2, 1::2]
    path = save_video(tmp_path / "a.mp4", woven, options={"x264-params": "interlaced=1:tff=1"})
    photos = read(path, key_frames=6).photos
    assert [photo.time for photo in photos] == pytest.approx(np.arange(6) / 10)
    for photo in photos:
        between_rows = np.diff(photo.pixels[24:72].astype(int), axis=0)
        assert np.abs(between_rows).mean() < 2 < np.abs(np.diff(woven[0, 24:72] / 1, axis=0)).mean()


@pytest.mark.parametrize(
    ("later", "expected"),
    [(scene()[:, 24:104], scene()[:, 24:104]), (scene(0, 48, 64), scene())],
    ids=["shape", "resolution"],
)
def test_a_change_of_size_keeps_true_proportions(tmp_path, later, expected):
    parts = [save_video(tmp_path / f"{i}.h264", [p] * 2) for i, p in enumerate([scene(), later])]
    (tmp_path / "both.h264").write_bytes(b"".join(part.read_bytes() for part in parts))
    with av.open(str(tmp_path / "both.h264")) as raw, av.open(str(tmp_path / "a.mkv"), "w") as file:
        stream = file.add_stream_from_template(raw.streams.video[0])
        for index, packet in enumerate(packet for packet in raw.demux() if packet.size):
            packet.pts = packet.dts = round(index / 10 / packet.time_base)
            packet.stream = stream
            file.mux(packet)
    photos = read(tmp_path / "a.mkv", frame_times=(0, 0.3)).photos
    assert_same(photos[0].pixels, scene(), within=3)
    assert_same(photos[-1].pixels, expected, within=3)


def test_the_colour_matrix_of_hd_video_is_honoured(tmp_path):
    green = np.full((32, 32, 3), (30, 200, 60), np.uint8)
    loaded = read(save_video(tmp_path / "a.mp4", [green] * 2, colorspace=1))
    assert_same(loaded.photos[0].pixels, green, within=2)


def test_the_wide_gamut_of_bt2020_is_brought_to_srgb(tmp_path):
    skin = np.array([210, 140, 110])
    stored = np.full((32, 32, 3), ((TO_BT2020 @ skin**2.4) ** (1 / 2.4)).round(), np.uint8)
    loaded = read(save_video(tmp_path / "a.mp4", [stored] * 2, color_primaries=9))
    assert_same(loaded.photos[0].pixels, np.full((32, 32, 3), skin), within=2.5)


def test_wide_pixels_and_large_frames_are_scaled(tmp_path):
    path = save_video(tmp_path / "a.mp4", [scene(0, 960, 640)] * 2, sample_aspect_ratio=2)
    assert_same(read(path).photos[0].pixels, scene(0, 768, 1024), within=2.5)
