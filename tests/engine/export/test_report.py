"""The report of the findings, and removed photos in the table and the figure."""

import base64
import csv
import io
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import PIL.Image
import pytest

from facesynth.base.photos import Box, Loaded, Photo
from facesynth.cli import main
from facesynth.core.edits import Edits
from facesynth.export.figure import save_map
from facesynth.export.report import save_report
from facesynth.export.tables import save_samples
from facesynth.inspection.findings import findings
from tests.engine.spoiled import learned, with_a_cup

CYAN = 0, 255, 255


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.texts, self.pictures = [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            assert name not in ("src", "href") or value.startswith("data:")
            if name == "src":
                data = io.BytesIO(base64.b64decode(value.partition(",")[2]))
                self.pictures.append(np.array(PIL.Image.open(data).convert("RGB"), int))

    def handle_data(self, text):
        self.texts.append(text)

    def shows(self, colour):
        return any((abs(each - colour).max(axis=2) < 40).any() for each in self.pictures)


def test_the_report_tells_the_findings_in_order_with_names_as_text(tmp_path):
    photos = (replace(p, name=f"<script>$map 顔&{p.name}") for p in with_a_cup().photos)
    result = learned(Loaded(tuple(photos)))
    save_report(result, tmp_path / "a.html")
    page, titles = Page(tmp_path / "a.html"), [finding.title for finding in findings(result)]
    assert [text for text in page.texts if text in titles] == titles
    assert titles[0].startswith("<script>$map 顔&e.png")
    assert len(page.pictures) >= 3 * len(titles) + 1


def test_the_report_holds_no_pixel_that_the_user_removed(tmp_path):
    photos = [replace(photo, pixels=photo.pixels.copy()) for photo in with_a_cup().photos]
    for photo in photos:
        photo.pixels[-24:, 30:70] = CYAN
    private = np.roll(photos[1].pixels, 60, axis=0)
    extra = Photo("private.png", private), Photo("blank.png", np.full_like(private, CYAN))
    loaded, edits = Loaded((*photos, *extra)), Edits().leaving_out(["private.png"])
    save_report(learned(loaded, edits), tmp_path / "whole.html")
    assert Page(tmp_path / "whole.html").shows(CYAN)
    save_report(learned(loaded, replace(edits, crop=Box(0, 0, 1, 0.78))), tmp_path / "cut.html")
    page = Page(tmp_path / "cut.html")
    assert not page.shows(CYAN)
    assert "private.png: you left it out" in page.texts
    assert any(text.startswith("e.png: ") for text in page.texts)


def test_the_command_writes_it_and_replaces_nothing_unasked(tmp_path, capsys):
    command = ["learn", "--pixels", "400", "--report", str(tmp_path / "a.html")]
    assert not main(command)
    assert any("mirror images" in text for text in Page(tmp_path / "a.html").texts)
    assert main(command)
    assert "exists already" in capsys.readouterr().err


@pytest.mark.parametrize("method", ["motion", "paper", "fade"])
def test_a_removed_photo_keeps_its_row_under_any_method(method, tmp_path):
    photos = with_a_cup().photos
    turned = replace(photos[0], pixels=photos[0].pixels[::-1, ::-1].copy())
    model = learned(Loaded((turned, *photos[1:])), method=method).model
    save_samples(model.state, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(newline="") as file:
        [row] = (row for row in csv.DictReader(file) if row["photo"] == "e.png")
    assert (row["status"], row["fault"]) == ("removed", model.views.verdicts["e.png"].reason)
    assert float(row["residual"]) == pytest.approx(model.views.verdicts["e.png"].residual)
    assert bool(row["x"]) == (method == "motion")
    save_map(model, tmp_path / "a.svg")
    assert ("Removed photos (1)" in (tmp_path / "a.svg").read_text("utf-8")) == (method == "motion")
