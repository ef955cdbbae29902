"""Recognizing, choosing from and downloading Pointing'04, on a miniature of it."""

import hashlib
import http.server
import io
import os
import shutil
import tarfile
import tempfile
import threading
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks.pointing import sweep
from facesynth.base.errors import FaceSynthError
from facesynth.inputs import download
from facesynth.inputs.download import fetch_pointing04, unpack_pointing04
from facesynth.inputs.pointing import catalogue
from tests.engine.inputs.pictures import assert_same, names, read, save, scene

PANS = (-15, 0, 15)


def shot(pan):
    return scene(pan + 90, 288, 384)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """Numbered against pose order, so that the order of names gives no pose away."""
    root = tmp_path_factory.mktemp("database")
    poses = [(tilt, pan) for tilt in (0, 15) for pan in reversed(PANS)] + [(90, 0)]
    for prefix, person, series in [("person", 2, 1), ("person", 2, 2), ("personne", 7, 2)]:
        for number, (tilt, pan) in enumerate(poses):
            name = f"{prefix}{person:02}{series}{number:02}{tilt:+}{pan:+}.jpg"
            box = save(root / f"Person{person:02}" / name, shot(pan)).with_suffix(".txt")
            box.write_text(f"{name}\n\nFace\n{200 + pan}\n{150 + 10 * tilt}\n120\n121\n")
    save(root / "Front" / "personne09146+0+0.jpg")
    return root


def test_the_catalogue_tells_what_exists(root, tmp_path):
    found = catalogue(root)
    assert (found.people, found.series(), found.series(7)) == ((2, 7), (1, 2), (2,))
    assert found.tilts(7, 2) == (0, 15)
    assert catalogue(root / "Person07").people == (7,)
    assert catalogue(root / "Front") is catalogue(tmp_path) is catalogue(tmp_path / "no") is None


def test_the_default_is_the_first_level_turn_cropped_to_the_head(root):
    loaded = read(root)
    assert names(loaded) == ["person02100+0+15.jpg", "person02101+0+0.jpg", "person02102+0-15.jpg"]
    assert_same(loaded.photos[0].pixels, shot(15)[:, 62:321], within=2)


@pytest.mark.parametrize(("tilt", "top"), [(0, 66), (15, 121)])
def test_the_face_crop_stays_still_about_the_mean_face_and_within_the_frame(root, tilt, top):
    photos = read(root, face_crop=True, tilt=tilt).photos
    for photo, pan in zip(photos, reversed(PANS), strict=True):
        assert_same(photo.pixels, shot(pan)[top : top + 167, 125:275], within=2)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda box: box.write_text("Face 1")])
def test_the_face_crop_names_a_box_that_it_cannot_read(root, tmp_path, spoil):
    copy = shutil.copytree(root, tmp_path / "copy")
    spoil(copy / "Person02" / "person02101+0+0.txt")
    with pytest.raises(FaceSynthError, match=r"person02101\+0\+0\.txt"):
        read(copy, face_crop=True)


def test_choices(root):
    assert names(read(root, series=2, tilt=15))[0] == "person02203+15+15.jpg"
    assert names(read(root, person=7)) == names(read(root / "Person07"))
    assert len(read(root, tilt=None).photos) == 7
    assert_same(read(root, full_frame=True).photos[0].pixels, shot(15), within=2)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"person": 3}, "no person 3; it has 2, 7"),
        ({"person": 7, "series": 1}, "no series 1; it has 2"),
        ({"tilt": 90}, "no turn at tilt 90; it has 0, 15"),
    ],
)
def test_a_missing_choice_says_what_exists(root, choice, message):
    with pytest.raises(FaceSynthError, match=message):
        read(root, **choice)


def test_copies_and_single_files_are_ordinary_photos(root, tmp_path):
    files = sorted(root.glob("Person07/*+15+*.jpg"))
    for file in files:
        shutil.copy(file, tmp_path)
    for loaded in (read(tmp_path), read(*files)):
        assert names(loaded) == [file.name for file in files]
        assert_same(loaded.photos[0].pixels, shot(15), within=2)


def test_a_sweep_is_in_pose_order(root):
    for photo, pan in zip(sweep(root, 2), PANS, strict=True):
        assert_same(photo.pixels, shot(pan)[:, 62:321], within=2)


def test_the_real_database(pointing04):
    assert catalogue(pointing04).people == tuple(range(1, 16))
    assert len(read(pointing04, person=8, tilt=None).photos) == 93
    assert [photo.pixels.shape for photo in sweep(pointing04, 15)] == [(288, 259, 3)] * 13


@pytest.fixture
def archive(root, tmp_path):
    return tmp_path / shutil.make_archive(tmp_path / "set", "gztar", root)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def fetch(archive, tmp_path, monkeypatch):
    """`fetch_pointing04`, aimed at a loopback server that offers the archive."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(QuietHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield partial(
            fetch_pointing04,
            url=f"http://127.0.0.1:{server.server_port}/{archive.name}",
            sha256=hashlib.sha256(archive.read_bytes()).hexdigest(),
            cache=tmp_path / "cache",
        )
        server.shutdown()
        thread.join()


def test_a_download_reports_unpacks_and_is_cached(fetch, archive, root):
    reports = []
    folder = fetch(lambda *report: reports.append(report))
    assert names(read(folder, person=7)) == names(read(root, person=7))
    assert_same(*(read(each, face_crop=True).photos[0].pixels for each in (folder, root)), within=0)
    assert sorted(entry.name for entry in folder.iterdir()) == ["Person02", "Person07"]
    assert ("Downloading Pointing'04", 1.0) in reports
    archive.unlink()
    assert fetch() == folder


def test_a_failed_download_says_what_to_do(fetch, archive, tmp_path):
    with pytest.raises(FaceSynthError, match=r"Cannot write to .* permissions"):
        fetch(cache=archive / "cache")
    with pytest.raises(FaceSynthError, match=r"checksum.*Try again"):
        fetch(sha256="0" * 64)
    archive.unlink()
    with pytest.raises(FaceSynthError, match=r"Check the connection.*open that archive"):
        fetch()
    assert list((tmp_path / "cache").iterdir()) == []


@pytest.mark.parametrize("stage", ["Downloading", "Unpacking"])
def test_cancelling_leaves_nothing_half_done(fetch, tmp_path, stage):
    def cancel(doing, fraction):
        if doing.startswith(stage) and fraction > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(cancel)
    assert all(path.name.endswith(".tar.gz") for path in (tmp_path / "cache").iterdir())
    assert catalogue(fetch()).people == (2, 7)


def test_nothing_but_photos_is_unpacked_and_only_into_the_cache(tmp_path):
    with tarfile.open(tmp_path / "set.tar", "w") as tar:
        for name in ("../../Person01/person01100+0+0.jpg", "../../note.txt"):
            tar.addfile(tarfile.TarInfo(name), io.BytesIO())
        link = tarfile.TarInfo("Person01/person01101+0+15.jpg")
        link.type, link.linkname = tarfile.SYMTYPE, "../../set.tar"
        tar.addfile(link)
    folder = unpack_pointing04(tmp_path / "set.tar", cache=tmp_path / "deep" / "cache")
    files = {path for path in tmp_path.rglob("*") if not path.is_dir()}
    assert files == {tmp_path / "set.tar", folder / "Person01" / "person01100+0+0.jpg"}


def test_a_wrong_archive_is_explained(root, archive, tmp_path, monkeypatch):
    unpack = partial(unpack_pointing04, cache=tmp_path / "cache")
    with pytest.raises(FaceSynthError, match="Cannot open"):
        unpack(tmp_path / "absent.tar.gz")
    with pytest.raises(FaceSynthError, match="holds no Pointing'04 photos"):
        unpack(tmp_path / shutil.make_archive(tmp_path / "front", "gztar", root / "Front"))
    (tmp_path / "cut.tar.gz").write_bytes(archive.read_bytes()[:9000])
    with pytest.raises(FaceSynthError, match="is damaged"):
        unpack(tmp_path / "cut.tar.gz")
    monkeypatch.setattr(download, "_MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(FaceSynthError, match="too large"):
        unpack(archive)
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_cache_that_windows_forbids_is_refused_at_once(fetch, archive, tmp_path, monkeypatch):
    """There an ACL makes writing fail in a folder that `os.access` calls writable."""
    cache, attempts = tmp_path / "forbidden", []
    cache.mkdir()

    def forbidding(real, path, *given, **options):
        if Path(path).parent != cache:
            return real(path, *given, **options)
        attempts.append(path)
        assert len(attempts) <= 2
        raise PermissionError(13, "Access is denied")

    for name in ("mkdir", "open"):
        monkeypatch.setattr(os, name, partial(forbidding, getattr(os, name)))
    windows = SimpleNamespace(**vars(os) | {"name": "nt"})
    monkeypatch.setattr(tempfile, "_os", windows)
    for attempt in (fetch, partial(unpack_pointing04, archive)):
        with pytest.raises(FaceSynthError, match=r"Cannot write to .* Access is denied"):
            attempt(cache=cache)
