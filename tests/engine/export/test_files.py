"""Nothing is overwritten unasked, and nothing is left half written."""

import os
import subprocess
import sys
from pathlib import Path

import PIL.Image
import pytest

from facesynth import FaceSynthError
from facesynth.export.files import (
    check_file,
    check_folder,
    protect_inputs,
    writing_file,
    writing_folder,
)
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.is_dir() or p.read_bytes() for p in folder.rglob("*")
    }


def write_file(path, overwrite=False, then=lambda: None):
    with writing_file(path, [".csv"], overwrite) as draft:
        draft.write_text("new")
        then()


def write_frame(path, overwrite=False, then=lambda: None):
    with writing_folder(path, overwrite) as draft:
        (draft / "0000.png").write_text("new")
        then()


def files_of(*paths):
    return load(Source(paths)).files


def interrupt():
    raise KeyboardInterrupt


def test_a_file_is_replaced_only_on_request_and_keeps_its_mode(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    with pytest.raises(FaceSynthError, match="exists already"):
        write_file(path)
    write_file(path, overwrite=True)
    assert contents(tmp_path) == {"a.csv": b"new"}
    assert path.stat().st_mode == mode


def test_a_file_that_appears_meanwhile_is_spared(tmp_path):
    path = tmp_path / "a.csv"
    with pytest.raises(FaceSynthError, match="exists already"):
        write_file(path, then=lambda: path.write_text("theirs"))
    assert contents(tmp_path) == {"a.csv": b"theirs"}


@pytest.mark.parametrize(
    ("write", "name"), [(write_file, "a.csv"), (write_frame, "old"), (write_frame, "new")]
)
def test_an_interruption_changes_nothing(write, name, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "0000.png").write_text("old")
    (tmp_path / "a.csv").write_text("old")
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / name, overwrite=True, then=interrupt)
    assert contents(tmp_path) == before


def test_the_next_save_clears_a_killed_ones_draft_but_not_a_running_ones(tmp_path):
    code = (
        "import pathlib, sys; from facesynth.export.files import writing_file\n"
        "with writing_file(pathlib.Path(sys.argv[1]), ['.csv']) as draft:\n"
        "    draft.write_text('theirs'); print(flush=True); input()"
    )
    words = sys.executable, "-c", code, tmp_path / "b.csv"
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        write_file(tmp_path / "a.csv")
        assert b"theirs" in contents(tmp_path).values()
        other.kill()
    write_file(tmp_path / "a.csv", overwrite=True)
    assert contents(tmp_path) == {"a.csv": b"new"}


def test_only_drafts_are_cleared(tmp_path):
    for name in ".facesynth-old_0001/draft.facesynth", ".facesynth-settings/notes.txt":
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    write_file(tmp_path / "a.csv")
    assert {entry.name for entry in tmp_path.iterdir()} == {"a.csv", ".facesynth-settings"}


def test_a_folder_that_only_seems_writable_is_tried_once(tmp_path, monkeypatch):
    """As on Windows, where `os.access` knows nothing of access lists."""

    def forbid(path, mode=0o777):
        if Path(path) == tmp_path:
            raise FileExistsError
        modes.append(mode)
        raise PermissionError(13, "Access is denied")

    modes = []
    monkeypatch.setattr(os, "mkdir", forbid)
    with pytest.raises(FaceSynthError, match="Access is denied"):
        write_file(tmp_path / "a.csv")
    assert modes == [0o777], "0o700 would give the file owner-only rights on Windows"


def test_a_missing_drive(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "exists", lambda path: False)
        with pytest.raises(FaceSynthError, match="no drive"):
            write_file(tmp_path / "a.csv")


def test_the_working_directory_can_be_filled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_frame(Path())
    assert contents(Path()) == {"0000.png": b"new"}


def test_overwriting_frames_leaves_no_stale_one(tmp_path):
    (tmp_path / "0007.png").write_text("old")
    with pytest.raises(FaceSynthError, match="holds frames"):
        write_frame(tmp_path)
    write_frame(tmp_path, overwrite=True)
    assert contents(tmp_path) == {"0000.png": b"new"}


def test_frames_never_mix_with_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(FaceSynthError, match="holds other files"):
        check_folder(tmp_path, overwrite=True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.txt", "must end in .csv"), ("file/a.csv", "not a folder"), ("folder.csv", "a folder")],
)
def test_bad_destinations(name, cause, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(FaceSynthError, match=cause):
        check_file(tmp_path / name, [".csv"], overwrite=True)


def test_inputs_are_protected_under_any_name_but_an_earlier_export_is_not(tmp_path):
    photos = tmp_path / "photos"
    photos.mkdir()
    black, white = (PIL.Image.new("RGB", (20, 20), colour) for colour in ("black", "white"))
    for name in ("0000.png", "0001.png", "still.gif"):
        black.save(photos / name)
    (photos / "cut.png").write_text("damaged")
    black.save(photos / "turn.gif", save_all=True, append_images=[white])
    (tmp_path / "link.png").symlink_to(photos / "0001.png")
    for path in (
        photos,
        photos / "0000.png",
        photos / "still.gif",
        photos / "cut.png",
        tmp_path / "link.png",
    ):
        with pytest.raises(FaceSynthError, match="overwrite an input"):
            protect_inputs(path, files_of(photos))
    protect_inputs(photos / "turn.gif", files_of(photos))
    with pytest.raises(FaceSynthError, match="overwrite an input"):
        protect_inputs(photos / "turn.gif", files_of(photos / "turn.gif"))
