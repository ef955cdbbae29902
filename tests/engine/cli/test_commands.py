"""The commands, as a user types them."""

import csv
import subprocess
import sys
import tarfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

from facesynth.cli import COMMANDS, work
from facesynth.core.bookmarks import Bookmark
from facesynth.learning.job import Result
from facesynth.project import open_project, read_project, save_project
from tests.engine.project.small import QUICK, QUICK_FLAGS, learned


def pixels(path):
    with PIL.Image.open(path) as picture:
        return np.array(picture)


def rows_of(path):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def no_learning(monkeypatch):
    monkeypatch.setattr(work, "run", lambda *_: pytest.fail("learning started"))


def test_help_imports_nothing_heavy():
    code = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from facesynth.cli import main; main(['--help'])"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    modules = set(done.stderr.split())
    assert "facesynth.cli.sweep" in modules
    assert not modules & {"numpy", "cv2", "PIL", "scipy", "tqdm", "msgspec", "matplotlib", "av"}


@pytest.mark.parametrize("name", [module.__name__.split(".")[-1] for module in COMMANDS])
def test_each_command_has_help(facesynth, name):
    assert facesynth(name, "--help").out.startswith(f"usage: facesynth {name}")


def test_sweep_puts_the_photos_in_pose_order_at_every_nth_frame(facesynth, photos):
    done = facesynth("sweep", photos, "--out", "a/frames", "--steps", 3, *QUICK_FLAGS)
    assert (done.status, done.err) == (0, "")
    assert len(list(Path("a/frames").iterdir())) == 13
    for i, name in enumerate("cadbe"):
        assert (pixels(f"a/frames/{3 * i:04}.png") == pixels(photos / f"{name}.png")).all()


def test_the_built_in_sample_gives_the_papers_650_samples(facesynth, photos):
    small = "--pixels", 400, "--patch", 3, "--centres", 4, "--iterations", 1, "--keep-all"
    assert facesynth("learn", "--method", "paper", "--samples", "a.csv", *small).status == 0
    kinds = Counter(row["kind"] for row in rows_of("a.csv"))
    assert kinds == {"original": 13, "shift": 52, "rotate": 260, "flip": 325}


def test_edits_are_honoured_and_told(facesynth, photos):
    (photos / "broken.jpg").write_text("no picture")
    done = facesynth(
        *("learn", photos, "--samples", "a.csv", "--out", "a.facesynth", *QUICK_FLAGS),
        *("--leave-out", "e.png", "--order", "b.png", "d.png", "a.png", "c.png"),
        *("--crop", 0, 0, 1, 0.5, "--force-out", "photo=a.png&shift=2", "photo=a.png&shift=7"),
    )
    assert "Order: b.png, d.png, a.png, c.png\n" in done.out
    assert [line.split()[0] for line in done.err.splitlines()] == ["Skipped", "Ignored", "What"]
    forced = [row["recipe"] for row in rows_of("a.csv") if row["reason"] == "forced out"]
    assert forced == ["photo=a.png&shift=2.0"]
    assert open_project(Path("a.facesynth")).views.photos.shape == (36, 63)


def test_learn_tells_of_forced_samples_and_of_the_cap(facesynth, photos):
    done = facesynth(
        *("learn", photos, "--samples", "a.csv", *QUICK_FLAGS, "--threshold", 0.05),
        *("--iterations", 1, "--force-in", "photo=a.png&shift=2"),
        *("--force-out", "photo=b.png&shift=2"),
    )
    assert "iteration cap without settling" in done.out
    forced = {(row["photo"], row["status"], row["forced"]) for row in rows_of("a.csv")}
    assert {each for each in forced if each[2]} == {
        ("a.png", "kept", "in"),
        ("b.png", "removed", "out"),
    }


def test_every_export_comes_from_a_project_without_relearning(facesynth, photos, no_learning):
    save_project(learned()[0], Path("a.facesynth"))
    for words in (
        ("face", "--position", 1.5, "--height", 100, "--out", "face.jpg"),
        ("sheet", "--columns", 3, "--out", "sheet.png"),
        ("learn", "--method", "motion", "--map", "map.svg", "--samples", "a.npz"),
        ("sweep", "--even", "--out", "a.mp4"),
        ("sweep", "--path", "-1e-3", 0, 9, 1, "--steps", 4, "--there-and-back", "--out", "path"),
    ):
        assert facesynth(words[0], "a.facesynth", *words[1:]).status == 0
        assert Path(words[-1]).exists()
    assert len(pixels("face.jpg")) == 100
    assert len(list(Path("path").iterdir())) == 8


def test_flags_change_a_projects_job_and_keep_the_rest(facesynth, photos):
    mark = Bookmark("Here", QUICK, (0, 0), (0, 0, 1, 1))
    save_project(learned()[0], path := Path("a.facesynth"), bookmarks=[mark])
    assert facesynth("learn", path, "--no-flips", "--out", path, "--overwrite").status == 0
    project = read_project(path)
    assert project.result.job.parameters == replace(QUICK, flips=False)
    assert "flip" not in project.result.model.samples.kinds
    assert project.bookmarks == (mark,)


def test_an_unfinished_project_is_finished(facesynth, photos):
    result, model = learned()
    save_project(Result(result.job, result.views, result.history[:2]), Path("a.facesynth"))
    facesynth("face", "a.facesynth", "--out", "a.png")
    assert (pixels("a.png") == model.face(model.point_at(2)).image).all()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required"),
        ("sweep PHOTOS", "--out"),
        ("sweep PHOTOS --out PHOTOS --overwrite", "holds other files"),
        ("sheet PHOTOS --out PHOTOS/a.png --overwrite", "overwrite an input"),
        ("evaluate PHOTOS --plot PHOTOS/a.png --overwrite", "overwrite an input"),
        ("face PHOTOS --out PHOTOS/a.png --overwrite", "overwrite an input"),
        ("learn PHOTOS --map PHOTOS/a.png --overwrite", "overwrite an input"),
        ("sweep PHOTOS --out .", "holds other files"),
        ("sweep PHOTOS --out a.avi", ".gif or .mp4"),
        ("sweep PHOTOS --out a --steps 0", "between 1 and"),
        ("sweep PHOTOS --out a --path 1 2 3", "two or more points"),
        ("face PHOTOS --out a.png --at nan 0", "out of range"),
        ("learn PHOTOS --out a.zip", ".facesynth"),
        ("learn PHOTOS --samples PHOTOS/a.png/a.csv", "not a folder"),
        ("learn PHOTOS --method best", "invalid choice"),
        ("learn PHOTOS --threshold nan", "between"),
        ("learn PHOTOS --leave-out z.png", "no photo z.png"),
        ("learn PHOTOS --person 3", "need a Pointing'04 folder"),
        ("learn --tilt all", "need a Pointing'04 folder"),
        ("learn PHOTOS --crop 10 10 50 50", "fractions"),
        ("learn PHOTOS --force-in photo=a.png&spin=1", "is not like"),
        ("learn PHOTOS a.facesynth", "without other inputs"),
        ("learn nowhere\nat-all", "no file or folder"),
        ("fetch --archive nowhere --into cache", "Cannot open"),
    ],
)
def test_a_refusal_is_one_line_and_comes_first(facesynth, photos, no_learning, line, cause):
    done = facesynth(*(word.replace("PHOTOS", str(photos)) for word in line.split(" ") if word))
    assert done.status != 0
    assert cause in done.err
    assert (done.err.count("\n"), done.out) == (1, "")
    assert list(Path().resolve().iterdir()) == [photos]


@pytest.mark.parametrize("raws", [(), ("a.dng", "b.dng")])
def test_a_clip_that_was_read_from_a_folder_is_never_replaced(facesynth, photos, raws):
    frames = [PIL.Image.fromarray(pixels(photos / f"{name}.png")) for name in "cadbe"]
    Path("clips").mkdir()
    frames[0].save("clips/turn.gif", save_all=True, append_images=frames[1:])
    for raw in raws:
        Path("clips", raw).touch()
    inputs = [] if raws else [photos]
    done = facesynth("sweep", *inputs, "clips", "--out", "clips/turn.gif", "--overwrite")
    assert "overwrite an input" in done.err


def test_ctrl_c_is_clean(facesynth, photos, monkeypatch):
    def interrupt(console, doing, fraction):
        if doing == "Rendering frames" and fraction > 0.5:
            raise KeyboardInterrupt

    monkeypatch.setattr("facesynth.cli.Console.report", interrupt)
    done = facesynth("sweep", photos, "--out", "frames", *QUICK_FLAGS)
    assert (done.status, done.err) == (130, "facesynth: Interrupted.\n")
    assert list(Path().resolve().iterdir()) == [photos]


def test_a_terminal_gets_a_progress_bar(facesynth, photos, monkeypatch):
    monkeypatch.setattr(type(sys.stderr), "isatty", lambda _: True, raising=False)
    assert "% |" in facesynth("learn", photos, *QUICK_FLAGS).err


def test_a_fetched_data_set_or_its_archive_is_chosen_from_by_flags(facesynth, photos, monkeypatch):
    with tarfile.open("set.tar.gz", "w:gz") as archive:
        for person, tilt in ((1, 0), (2, 0), (2, -15)):
            for i, name in enumerate("cad"):
                shot = f"Person0{person}/person0{person}10{i}{tilt:+}+{15 * i}.jpg"
                archive.add(photos / f"{name}.png", shot)
    fetched = facesynth("fetch", "--archive", "set.tar.gz", "--into", "cache")
    assert "Gourier" in fetched.err
    monkeypatch.setattr("facesynth.inputs.download._user_cache", lambda: Path("cache"))
    for given in (fetched.out.strip(), "set.tar.gz"):
        done = facesynth("learn", given, "--person", 2, "--tilt", -15, *QUICK_FLAGS)
        assert "Order: person02100-15+0.jpg, person02101-15+15.jpg, person02102-15+30" in done.out


def test_a_sweep_can_be_fitted_to_a_small_subject(facesynth, photos):
    for path in photos.iterdir():
        height, width = pixels(path).shape[:2]
        padding = (height, 0), (width, width), (0, 0)
        PIL.Image.fromarray(np.pad(pixels(path), padding, constant_values=255)).save(path)
    done = facesynth("sweep", photos, "--fit-to-subject", "--method", "fade", "--out", "frames")
    assert done.status == 0
    assert pixels("frames/0000.png").shape[:2] == pytest.approx((height, width), rel=0.3)
