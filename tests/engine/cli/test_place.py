"""`place`."""

import csv
from pathlib import Path

import pytest


def test_new_photos_are_printed_or_saved_with_their_places(photos, facesynth):
    words = "place", photos, "--method", "fade", "--new"
    heading, row = facesynth(*words, photos / "c.png").out.splitlines()
    assert heading.split("\t")[:4] == ["photo", "x", "y", "position"]
    assert row.startswith("c.png\t")
    assert facesynth(*words, photos, "--out", "placed.csv").status == 0
    rows = list(csv.DictReader(Path("placed.csv").read_text("utf-8").splitlines()))
    assert sorted(float(row["position"]) for row in rows) == pytest.approx(range(5), abs=1e-3)
    assert not any(row["outlier_because"] for row in rows)
    assert "no file or folder" in facesynth(*words, "missing.jpg").err
