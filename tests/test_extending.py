"""The examples in docs/architecture.md are all that a new transformation or method takes."""

import csv
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import PIL.Image
import pytest

from tests.engine.methods.paper.blobs import spots

PAGE = Path(__file__).parent.parent / "docs" / "architecture.md"
WITH_ONE_MORE_FILE = """
import importlib, sys
importlib.import_module(sys.argv[1]).__path__.append(sys.argv[2])
from facesynth.cli import main
sys.exit(main(sys.argv[3:]))
"""


@pytest.fixture
def photos(tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for i in range(3):
        PIL.Image.fromarray(spots(0.3 * i)).resize((96, 96)).save(folder / f"{i}.png")
    return folder, "--pixels", "576", "--align", "off", "--keep-all"


def command_with(example, tmp_path):
    """The command line, as if the page's example of that path were a file of the engine."""
    text = PAGE.read_text(encoding="utf-8")
    source = re.search(rf"`{example}`.*?```python\n(.*?)```", text, re.DOTALL)[1]
    (tmp_path / Path(example).name).write_text(source, encoding="utf-8")
    package = ".".join(["facesynth", *Path(example).parent.parts])
    start = [sys.executable, "-c", WITH_ONE_MORE_FILE, package, tmp_path]
    return lambda *arguments: subprocess.run([*start, *arguments], check=True)


def test_one_file_adds_a_transformation_to_learning_tables_and_projects(photos, tmp_path):
    facesynth = command_with("core/transformations/zoom.py", tmp_path)
    project, learned, reopened = (tmp_path / name for name in ("a.facesynth", "a.csv", "b.csv"))
    few = "--shifts", "1", "--rotations", "1"
    facesynth("learn", *photos, *few, "--method", "paper", "--out", project, "--samples", learned)
    facesynth("learn", project, "--samples", reopened)
    rows = list(csv.DictReader(learned.read_text(encoding="utf-8").splitlines()))
    assert Counter(row["kind"] for row in rows) == {"original": 3, "zoom": 6, "flip": 9}
    assert {row["zoom"] for row in rows} == {"-0.02", "0.0", "0.02"}
    assert len({row["x"] for row in rows if row["kind"] == "zoom"}) == 6
    assert reopened.read_bytes() == learned.read_bytes()


def test_one_file_adds_a_method(photos, tmp_path):
    facesynth = command_with("methods/nearest.py", tmp_path)
    facesynth("sweep", *photos, "--method", "nearest", "--steps", "3", "--out", tmp_path / "out")
    frames = [path.read_bytes() for path in sorted((tmp_path / "out").iterdir())]
    assert [frames.index(frame) for frame in frames] == [0, 0, 2, 2, 2, 5, 5]
