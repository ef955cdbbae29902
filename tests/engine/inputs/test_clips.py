"""Videos and animations give the right frames, upright."""

import av
import numpy as np
import pytest
from PIL import ExifTags, Image

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import silent
from facesynth.inputs import scanning, video
from facesynth.inputs.clips import pictures_at
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from tests.engine.inputs.pictures import names, read, save, save_video, scene, silence


def sliding(count):
    """Frames that all differ: a square crosses a fixed scene."""
    frames = np.array([scene()] * count)
    for left, frame in zip(np.linspace(10, 90, count).astype(int), frames, strict=True):
        frame[30:60, left : left + 25] = 255
    return frames


def seconds(photo):
    return float(photo.name.split()[-2])


def assert_frames_match_their_names(loaded, frames, rate):
    for photo in loaded.photos:
        errors = np.abs(frames.astype(int) - photo.pixels).mean(axis=(1, 2, 3))
        assert errors.argmin() == round(seconds(photo) * rate)
        assert errors.min() < 4


def times(loaded):
    return [round(photo.time, 3) for photo in loaded.photos]


@pytest.fixture(params=["mp4", "gif"])
def clip(request, tmp_path):
    """Four seconds of `sliding`."""
    first, *rest = frames = sliding(40)
    if request.param == "mp4":
        return save_video(tmp_path / "a.mp4", frames, gop_size=8)
    rest = list(map(Image.fromarray, rest))
    return save(tmp_path / "a.gif", first, save_all=True, append_images=rest)


def test_a_trim_keeps_frames_within_it_under_their_own_times(clip):
    loaded = read(clip, trim=(1.5, 2.2))
    assert times(loaded) == [1.5, 1.6, 1.7, 1.8, 1.9, 2.0, 2.1, 2.2]
    assert_frames_match_their_names(loaded, sliding(40), rate=10)
    assert loaded.clips[0].trim == (1.5, 2.2)
    assert loaded.notices == ()


def test_frames_are_picked_added_and_swapped_by_time(clip):
    picked = read(clip, frame_times=[3.1, 0.4, 1.95, 2.0])
    assert times(picked) == [0.4, 2.0, 3.1]
    assert_frames_match_their_names(picked, sliding(40), rate=10)
    assert times(read(clip, frame_times=(1, 2, 3), swap_frames=(2.2,))) == [1, 2.2, 3]
    chosen = times(read(clip, key_frames=4))
    extra = next(tenth / 10 for tenth in range(40) if tenth / 10 not in chosen)
    assert times(read(clip, key_frames=4, add_frames=(extra,))) == sorted([*chosen, extra])


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"trim": (2, 1)}, "not from 2 to 1"),
        ({"trim": (float("nan"), 1)}, "not from nan to 1"),
        ({"trim": (9, 12)}, "no frames from 9 to 12 s"),
        ({"frame_times": (1, 9)}, "no frame at 9 s"),
        ({"trim": (0, 1), "add_frames": (2,)}, "2 s lies outside"),
        ({"swap_frames": (-1,)}, "-1 s lies outside"),
    ],
)
def test_times_that_the_clip_lacks_are_refused(clip, asked, message):
    with pytest.raises(FaceSynthError, match=message):
        read(clip, **asked)


def test_frames_are_shown_while_the_clip_is_read(clip):
    events = []
    load(clip, lambda doing, _: events.append(doing), lambda frame: events.append(frame.shape))
    assert events.count((96, 128, 3)) == 40
    assert events.index((96, 128, 3)) < 4


ENCODINGS = {
    "a.mp4": {},
    "a.MOV": {},
    "a.mkv": {},
    "a.webm": {"codec": "libvpx"},
    "mpeg4.avi": {"codec": "mpeg4"},
    "b-frames.avi": {"options": {"x264-params": "bframes=3:b-adapt=0"}},
    "open-gop.mp4": {"options": {"x264-params": "open-gop=1:bframes=3:b-adapt=0"}},
    "intra-refresh.mp4": {"options": {"x264-params": "intra-refresh=1"}},
}


@pytest.mark.parametrize("name", ENCODINGS)
@pytest.mark.parametrize("held_bytes", [0, scanning.HELD_BYTES])
def test_key_frames_are_the_frames_they_are_named_after(tmp_path, monkeypatch, name, held_bytes):
    monkeypatch.setattr(scanning, "HELD_BYTES", held_bytes)
    frames = sliding(40)
    loaded = read(save_video(tmp_path / name, frames, gop_size=8, **ENCODINGS[name]), key_frames=7)
    assert len(set(names(loaded))) == 7
    assert loaded.notices == ()
    assert [photo.time for photo in loaded.photos] == pytest.approx(
        list(map(seconds, loaded.photos))
    )
    assert_frames_match_their_names(loaded, frames, rate=10)


@pytest.mark.parametrize("name", ENCODINGS)
def test_a_seek_gives_the_very_frame(tmp_path, name):
    frames = sliding(30)
    with video.open_video(
        save_video(tmp_path / name, frames, gop_size=8, **ENCODINGS[name])
    ) as clip:
        for index in reversed(range(30)):
            ((time, picture),) = pictures_at(clip, [index / 10], silent)
            assert time == pytest.approx(index / 10)
            assert (
                np.abs(frames.astype(int) - picture.shown(1024)).mean((1, 2, 3)).argmin() == index
            )


@pytest.mark.parametrize("suffix", ["mkv", "avi", "mp4", "gif"])
def test_a_clip_cut_short_gives_what_is_there_and_a_notice(tmp_path, suffix):
    frames, path = sliding(40), tmp_path / f"a.{suffix}"
    if suffix == "gif":
        save(path, frames[0], save_all=True, append_images=list(map(Image.fromarray, frames[1:])))
    else:
        save_video(path, frames, codec="mpeg4", gop_size=1)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 7 // 10])
    loaded = read(path, key_frames=5)
    assert len(loaded.photos) == 5
    assert_frames_match_their_names(loaded, frames, rate=10)
    (notice,) = loaded.notices
    assert notice.startswith(f"a.{suffix} is damaged or incomplete: what could be read, up to 2.")


@pytest.mark.parametrize("suffix", ["mkv", "mp4"])
def test_sound_that_outlasts_the_picture_is_no_damage(tmp_path, suffix):
    path = save_video(tmp_path / f"a.{suffix}", sliding(10), sound_seconds=4)
    assert read(path).notices == ()


@pytest.mark.parametrize("level", [0, 255])
def test_no_key_frame_comes_from_a_fade(tmp_path, level):
    shares = np.minimum(np.arange(40) / 8, np.arange(40)[::-1] / 12).clip(max=1)
    frames = (level + (sliding(40) - float(level)) * shares[:, None, None, None]).astype(np.uint8)
    taken = [
        round(10 * photo.time) for photo in read(save_video(tmp_path / "a.mp4", frames)).photos
    ]
    assert shares[taken].min() == 1
    assert taken[-1] - taken[0] >= 17


def test_paths_may_be_text_and_one_may_stand_alone(tmp_path):
    path = save(tmp_path / "a.png")
    assert Source(str(path)) == Source([str(path)]) == Source(path) == Source((path,))
    for given in (path, str(path), [str(path)]):
        assert names(load(given)) == ["a.png"]


def test_a_still_bears_its_capture_time(tmp_path):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "1970:01:01 00:01:05"
    loaded = read(save(tmp_path / "a.jpg", exif=exif), save(tmp_path / "b.jpg"))
    assert [photo.time for photo in loaded.photos] == [65, None]


@pytest.mark.parametrize("suffix", ["mp4", "gif"])
def test_cancelling_is_not_taken_for_damage(tmp_path, suffix):
    def cancel(doing, fraction):
        if doing == "Scanning the clip":
            raise RuntimeError("cancelled")

    save_video(tmp_path / "a.mp4", sliding(2))
    save(tmp_path / "a.gif", save_all=True, append_images=[Image.fromarray(scene(1))])
    with pytest.raises(RuntimeError, match="cancelled"):
        load(Source((tmp_path / f"a.{suffix}",)), cancel)


@pytest.mark.parametrize("suffix", ["gif", "png", "webp"])
@pytest.mark.parametrize("key_frames", [4, 13])
def test_an_animation_gives_distinct_frames(tmp_path, suffix, key_frames):
    frames = sliding(9)
    rest = [Image.fromarray(frame) for frame in frames[1:]]
    path = save(tmp_path / f"a.{suffix}", frames[0], save_all=True, append_images=rest, duration=50)
    loaded = read(path, key_frames=key_frames)
    assert len(set(names(loaded))) == min(key_frames, 9)
    assert_frames_match_their_names(loaded, frames, rate=20)


@pytest.mark.parametrize("level", [0, 128])
def test_a_still_video_gives_one_frame(tmp_path, level):
    blank = np.full((30, 32, 32, 3), level, np.uint8)
    loaded = read(save_video(tmp_path / "a.mp4", blank), key_frames=3)
    assert len(loaded.photos) == 1


@pytest.mark.parametrize("suffix", ["mp4", "gif"])
def test_only_so_many_frames_are_held(tmp_path, monkeypatch, suffix):
    frames = sliding(60)
    path = tmp_path / f"a.{suffix}"
    if suffix == "mp4":
        save_video(path, frames)
    else:
        save(path, frames[0], save_all=True, append_images=list(map(Image.fromarray, frames[1:])))
    monkeypatch.setattr(scanning, "MAX_GLIMPSES", 10)
    photos = read(path, key_frames=60).photos
    assert 5 <= len(photos) <= 10
    assert seconds(photos[-1]) > 4.5


def test_a_long_heavy_video_is_read_at_its_self_contained_frames(tmp_path, monkeypatch):
    frames = sliding(40)
    path = save_video(tmp_path / "a.mp4", frames, rate="1/10", gop_size=5)
    monkeypatch.setattr(video, "_LONG_PIXELS", 1000)
    loaded = read(path)
    assert [photo.time for photo in loaded.photos] == list(range(0, 400, 50))
    assert_frames_match_their_names(loaded, frames, rate=0.1)


def test_a_video_past_the_limit_is_refused_before_any_decoding(tmp_path):
    path = save_video(tmp_path / "a.mp4", sliding(11), rate="1/60")
    reports = set()
    with pytest.raises(FaceSynthError, match=r"a\.mp4 is longer than the limit of 10 minutes"):
        load(Source((path,)), lambda doing, fraction: reports.add(doing))
    assert reports == {"Checking files"}


def test_a_trim_brings_a_longer_video_within_the_limit(tmp_path):
    path = save_video(tmp_path / "a.mp4", sliding(12), rate="1/60")
    assert times(read(path, trim=(540, 660))) == [540, 600, 660]


def test_a_broken_video_is_named_and_skipped(tmp_path):
    path = save_video(tmp_path / "a.mp4", sliding(9))
    path.write_bytes(path.read_bytes()[:500])
    loaded = read(path, save(tmp_path / "b.png"))
    assert loaded.notices == ("Skipped a.mp4: it is damaged or incomplete.",)


def test_sound_alone_is_refused(tmp_path):
    with av.open(str(tmp_path / "a.mp4"), "w") as file:
        stream = file.add_stream("aac", 8000)
        file.mux(stream.encode(silence(1)) + stream.encode())
    with pytest.raises(FaceSynthError, match="it has no picture"):
        read(tmp_path)


def test_a_playlist_is_not_followed(tmp_path):
    save_video(tmp_path / "other.mp4", sliding(3))
    (tmp_path / "a.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(FaceSynthError, match=r"Cannot read a\.mp4"):
        read(tmp_path / "a.mp4")


@pytest.mark.parametrize("suffix", ["mkv", "avi", "mp4"])
def test_tags_that_are_not_utf_8_do_no_harm(tmp_path, suffix):
    path = save_video(tmp_path / f"a.{suffix}", sliding(3), codec="mpeg4")
    assert b"Lavf" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Lavf", "Zoë!".encode("latin-1")))
    assert len(read(path).photos) == 3
