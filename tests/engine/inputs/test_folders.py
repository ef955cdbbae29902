"""Which files are read, in what order and under what names."""

import os
import subprocess
import sys
import threading

import pytest

from facesynth.base.errors import FaceSynthError
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from tests.engine.inputs.pictures import (
    assert_same,
    assert_shows,
    names,
    read,
    save,
    save_video,
    scene,
)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid these files")


def test_no_path_means_the_built_in_sample():
    loaded = load(Source())
    assert (len(loaded.photos), loaded.notices) == (13, ())


def test_a_source_needs_no_heavy_library():
    code = "import sys, facesynth.inputs.source; assert not {'PIL', 'cv2'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_clutter_is_ignored_in_a_folder_and_in_a_selection(tmp_path):
    save(tmp_path / "IMG_1.png")
    clutter = ["._IMG_1.png", ".DS_Store", "Thumbs.db", "desktop.ini", "IMG_1.AAE", "IMG_1.xmp"]
    for name in [*clutter, "IMG_1.png.json", "IMG_1.DNG"]:
        (tmp_path / name).write_bytes(b"\0\5\26\7")
    save_video(tmp_path / "IMG_1.MOV", [scene(1), scene(2)])
    selection = read(*tmp_path.iterdir())
    assert (names(selection), selection.notices) == (["IMG_1.png"], ())
    save(tmp_path / "older.jpg" / "IMG_0.png")
    assert_shows(tmp_path, scene())


def test_capitals_brackets_and_accents(tmp_path):
    save(tmp_path / "[2024] Zoë" / "Zoë.JPG")
    assert_shows(tmp_path / "[2024] Zoë", scene(), within=3)


@pytest.mark.parametrize(
    "stems",
    [
        ["-30", "-15", "0", "2", "10"],
        ["pan_-30", "pan_-15", "pan_0", "pan_+15"],
        ["photo", "Photo-2", "photo-10", "PHOTO-11"],
    ],
)
def test_natural_order(tmp_path, stems):
    paths = [save(tmp_path / f"{stem}.png", scene(seed)) for seed, stem in enumerate(stems)]
    for loaded in (read(tmp_path), read(*reversed(paths))):
        assert names(loaded) == [path.name for path in paths]
        for seed, photo in enumerate(loaded.photos):
            assert_same(photo.pixels, scene(seed))


def test_names_are_unique_and_a_file_is_read_once(tmp_path):
    paths = [save(tmp_path / name) for name in ("a/x/1.png", "b/x/1.png", "c/1.png", "c/2.png")]
    loaded = read(*paths, tmp_path / "a" / ".." / "c")
    assert names(loaded) == ["x/1.png", "x/1.png (2)", "c/1.png", "2.png"]


@linux_only
def test_odd_bytes_in_names_become_text(tmp_path):
    for name in (b"Zo\xeb.png", b"Zo\xe9.png", b"two\nlines.png"):
        save(tmp_path / os.fsdecode(name))
    listed = names(read(tmp_path))
    assert len(set(listed)) == 3
    assert all(name.isprintable() for name in listed)


@linux_only
def test_a_broken_link_is_named_and_a_pipe_is_not_opened(tmp_path):
    save(tmp_path / "1.png")
    (tmp_path / "2.png").symlink_to("gone.png")
    os.mkfifo(tmp_path / "3.png")
    assert read(tmp_path).notices == ("Skipped 2.png: it is missing.",)


def test_a_picture_in_an_unread_format_is_named(tmp_path):
    save(tmp_path / "1.png")
    (tmp_path / "2.NEF").write_bytes(b"raw")
    assert read(tmp_path).notices == ("Skipped 2.NEF: FaceSynth does not read its format.",)


def test_a_clip_among_photos_is_used_only_when_named(tmp_path):
    save(tmp_path / "1.png")
    save(tmp_path / "2.png")
    clip = save_video(tmp_path / "turn.mp4", [scene(1), scene(2)])
    folder = read(tmp_path)
    assert names(folder) == ["1.png", "2.png"]
    assert "turn.mp4" in folder.notices[0]
    both = ["1.png", "2.png", "turn.mp4 at 0.000 s", "turn.mp4 at 0.100 s"]
    assert names(read(tmp_path, clip)) == names(read(clip, tmp_path)) == both


def test_refusals_name_the_cause(tmp_path):
    with pytest.raises(FaceSynthError, match=r"no file or folder .*absent"):
        read(tmp_path / "absent")
    with pytest.raises(FaceSynthError, match="no photos or videos in"):
        read(tmp_path)
    with pytest.raises(FaceSynthError, match="key frames, not 1"):
        read(tmp_path, key_frames=1)
    (tmp_path / "page.jpg").write_text("<html>")
    with pytest.raises(FaceSynthError, match=r"Cannot read page\.jpg: it is not a picture"):
        read(tmp_path)


def test_the_limit_on_photos(tmp_path):
    tiny = save(tmp_path / "0.png", scene(0, 4, 4)).read_bytes()
    for number in range(1, 500):
        (tmp_path / f"{number}.png").write_bytes(tiny)
    assert len(read(tmp_path).photos) == 500
    (tmp_path / "500.png").write_bytes(tiny)
    with pytest.raises(FaceSynthError, match="501 photos and the limit is 500"):
        read(tmp_path)


def test_cancelling_leaves_no_thread(tmp_path):
    for number in range(6):
        save(tmp_path / f"{number}.png")

    def cancel(doing, fraction):
        if doing == "Reading photos" and fraction > 0:
            raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        load(Source((tmp_path,)), cancel)
    assert threading.active_count() == threads
