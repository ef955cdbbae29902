"""No command loses work, replaces a source or leaks what was removed."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import PIL.Image
import pytest

from facesynth.cli import main, work
from facesynth.project import open_project, save_project
from tests.engine.project import version_1
from tests.engine.project.small import QUICK_FLAGS, learned


def names_in(path):
    return {photo.name for photo in open_project(path).job.loaded.photos}


def test_removed_photos_are_saved_only_on_request_and_can_be_added(facesynth, photos):
    def learn(*words):
        done = facesynth("learn", *words, "--out", "a.facesynth", "--overwrite")
        assert done.status == 0
        return "e.png" in names_in("a.facesynth")

    assert not learn(photos, *QUICK_FLAGS, "--leave-out", "e.png")
    assert learn("a.facesynth", "--add", photos / "e.png")
    assert learn("a.facesynth", "--leave-out", "e.png", "--keep-removed")
    assert learn("a.facesynth", "--no-flips")
    assert not learn("a.facesynth", "--no-keep-removed")


def test_a_save_made_while_learning_is_not_erased(facesynth, photos, monkeypatch):
    def run_beside_another(*arguments):
        save_project(learned("paper")[0], "a.facesynth", overwrite=True)
        return run(*arguments)

    save_project(learned()[0], "a.facesynth")
    run = work.run
    monkeypatch.setattr(work, "run", run_beside_another)
    done = facesynth("learn", "a.facesynth", "--no-flips", "--out", "a.facesynth", "--overwrite")
    assert done.status == 1
    assert "changed since it was opened" in done.err
    assert open_project("a.facesynth").job.parameters.method == "paper"


@pytest.mark.parametrize("edits", [(), ("--leave-out", "e.png"), ("--crop", 0, 0, 1, 0.8)])
def test_no_export_replaces_a_projects_source(edits, facesynth, photos):
    facesynth("learn", photos, "--out", "a.facesynth", *QUICK_FLAGS, *edits)
    moved = photos.rename("moved")
    (moved / "a.png").rename(moved / "renamed.png")
    for command, flag, name in ("face", "--out", "e.png"), ("learn", "--map", "renamed.png"):
        before = (moved / name).read_bytes()
        done = facesynth(command, "a.facesynth", flag, moved / name, "--overwrite")
        assert "overwrite an input" in done.err
        assert (moved / name).read_bytes() == before
    for _ in range(2):
        assert facesynth("face", "a.facesynth", "--out", "e.png", "--overwrite").status == 0


def test_frames_and_clips_that_a_project_was_made_from_are_safe(facesynth, photos):
    for source in "frames", "clip.gif":
        facesynth("sweep", photos, "--out", source, "--steps", 1, *QUICK_FLAGS)
        facesynth("learn", source, "--out", "a.facesynth", "--overwrite", *QUICK_FLAGS)
        done = facesynth("sweep", "a.facesynth", "--out", source, "--overwrite")
        assert "overwrite an input" in done.err


def test_a_version_1_project_knows_its_sources_by_name_and_picture(facesynth, photos):
    shutil.copy(version_1.FOLDER / "version-1-paper.facesynth", "a.facesynth")

    def is_refused(name):
        return "an input" in facesynth("face", "a.facesynth", "--out", name, "--overwrite").err

    PIL.Image.open(photos / "e.png").save("bust_09.jpg")
    PIL.Image.open(photos / "e.png").save("other.jpg")
    PIL.Image.new("RGB", (40, 40)).save("bust_05.jpg")
    assert is_refused("bust_09.jpg")
    assert not is_refused("other.jpg")
    assert not is_refused("bust_05.jpg")
    facesynth("learn", "a.facesynth", "--out", "a.facesynth", "--overwrite", "--no-keep-removed")
    assert is_refused("bust_09.jpg")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_every_output_on_a_full_disk_gives_one_line(photos):
    save_project(learned()[0], "a.facesynth")
    outputs = [
        *(f"learn --map m.{suffix}" for suffix in ("pdf", "svg", "png")),
        *(f"learn --samples s.{suffix}" for suffix in ("csv", "npz")),
        *(f"sweep --out {name}" for name in ("t.gif", "t.mp4", "frames")),
        *("learn --out b.facesynth", "face --out f.png", "sheet --out s.jpg"),
    ]
    code = (
        "import resource, sys, matplotlib.font_manager; from facesynth.cli import main\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))\n"
        "for line in sys.argv[1:]: assert main([*line.split(), 'a.facesynth']) == 1, line"
    )
    done = subprocess.run([sys.executable, "-Bc", code, *outputs], capture_output=True, text=True)
    lines = done.stderr.splitlines()
    assert len(lines) == len(outputs), done.stderr
    assert all(line.startswith("facesynth: Cannot write") for line in lines), done.stderr
    assert {entry.name for entry in Path().iterdir()} == {photos.name, "a.facesynth"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_standard_output_on_a_full_disk_gives_one_line(photos):
    with Path("/dev/full").open("w") as full:
        words = sys.executable, "-m", "facesynth.cli", "learn", photos, *QUICK_FLAGS
        done = subprocess.run(words, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.stderr == "facesynth: Cannot write the output: No space left on device.\n"


def test_commands_work_without_standard_streams(photos, monkeypatch):
    """As under pythonw."""
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["face", str(photos), "--out", "a.png", *QUICK_FLAGS]) == 0
    assert main(["face", str(photos), "--out", "a.png"]) == 1


def test_a_caller_keeps_its_own_way_of_being_ended(facesynth):
    before = signal.signal(signal.SIGTERM, signal.SIG_DFL)
    assert facesynth("--help").status == 0
    assert signal.signal(signal.SIGTERM, before) is signal.SIG_DFL
