"""The samples and the map, with awkward file names."""

import csv
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.text import Text

from facesynth.base.photos import Loaded
from facesynth.core.recipes import Recipe
from facesynth.core.transformations.shift import Shift
from facesynth.core.transformations.turn import Turn
from facesynth.export import figure
from facesynth.export.figure import save_map
from facesynth.export.recipe_text import recipe_from_text, recipe_to_text
from facesynth.export.tables import save_samples
from facesynth.inspection.style import PHOTOS, REMOVED, STYLES
from facesynth.learning.job import Job, finish
from tests.engine.project.small import QUICK, small_photos

NAMES = ("=1+1.jpg", "-15.jpg", 'ë顔,"<&>', "$\\x_$.jpg", "-2;@A1.jpg")


@pytest.fixture(scope="module")
def model():
    photos = (replace(p, name=name) for p, name in zip(small_photos().photos, NAMES, strict=True))
    return finish(Job(Loaded(tuple(photos)), replace(QUICK, threshold=1.0)))[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_table_tells_each_fate_and_runs_no_formula(model, encoding, tmp_path):
    save_samples(model.state, path := tmp_path / "a.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding=encoding, newline="") as file:
        rows = list(csv.DictReader(file))
    safe = ["'=1+1.jpg", "-15.jpg", NAMES[2], NAMES[3], "'-2;'@A1.jpg"]
    assert [row["photo"] for row in rows[:5]] == safe
    assert {row["kind"] for row in rows} == set(STYLES)
    assert {row["status"] for row in rows} == {"kept", "removed"}
    assert tuple(recipe_from_text(row["recipe"]) for row in rows) == model.samples.recipes
    numbers = [[float(row[name]) for name in ("x", "y", "residual")] for row in rows]
    np.testing.assert_array_equal(numbers, np.c_[model.state.embedding, model.state.residuals])
    for row, kept in zip(rows, model.state.kept, strict=True):
        assert (row["status"] == "kept") == (not row["reason"]) == (not row["iteration"]) == kept


def test_arrays_load_without_pickle(model, tmp_path):
    save_samples(model.state, tmp_path / "a.NPZ")
    with np.load(tmp_path / "a.NPZ") as file:
        arrays = dict(file)
    assert tuple(arrays["photo"][:5]) == NAMES
    np.testing.assert_array_equal(arrays["embedding"], model.state.embedding)
    np.testing.assert_array_equal(arrays["pixels"][7], model.samples.picture(7))


STEPS = st.builds(Turn, st.text(), st.floats(0, 1)), st.builds(Shift, st.floats(-9, 9))


@given(st.builds(Recipe, st.text(min_size=1), *STEPS))
def test_a_recipe_survives_as_text(recipe):
    assert recipe_from_text(recipe_to_text(recipe)) == recipe


def test_an_svg_keeps_its_legend_and_names_as_text(model, tmp_path):
    save_map(model, tmp_path / "a.svg")
    texts = {node.text for node in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")}
    assert texts >= {
        *(name.removesuffix(".jpg") for name in NAMES),
        "Photos (5)",
        f"Removed ({(~model.state.kept).sum()})",
    }


def test_a_pdf_embeds_real_fonts_and_no_date(model, tmp_path):
    save_map(model, tmp_path / "a.pdf")
    data = (tmp_path / "a.pdf").read_bytes()
    assert b"/FontFile2" in data
    assert b"CreationDate" not in data


def test_a_png_is_at_print_resolution_and_shows_the_photos_in_red(model, tmp_path):
    save_map(model, tmp_path / "a.png")
    with PIL.Image.open(tmp_path / "a.png") as png:
        assert round(png.info["dpi"][0]) == 300
        red = list(bytes.fromhex(PHOTOS.colour[1:]))
        assert (np.array(png.convert("RGB")) == red).all(axis=2).sum() > 5 * 300


def test_every_layer_has_its_own_shape_and_shows_on_white_and_on_dark():
    def luminance(colour):
        values = np.array(list(bytes.fromhex(colour[1:]))) / 255
        return ((values + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722) + 0.05

    styles = [*STYLES.values(), REMOVED]
    assert len({style.marker for style in styles}) == len(styles)
    for style in styles:
        assert 3 * luminance("#252525") <= luminance(style.colour) <= luminance("#ffffff") / 3


def test_no_words_of_a_figure_overlap_and_none_lacks_a_glyph(model, monkeypatch, tmp_path):
    drawn = []
    monkeypatch.setattr(figure, "save_figure", lambda made, *_, **__: drawn.append(made))
    monkeypatch.setattr(figure, "short_name", lambda name: f"顔{'W' * 12}")
    crowded = model.state.embedding.copy()
    crowded[:5] = crowded[0]
    monkeypatch.setitem(vars(model), "state", replace(model.state, embedding=crowded))
    save_map(model, tmp_path / "a.png")
    drawn[0].draw_without_rendering()  # A missing glyph would warn.
    [axes] = drawn[0].axes
    words = [*axes.texts, *(inset.xaxis.label for inset in axes.child_axes)]
    assert len(words) == 10
    assert not any(a.overlaps(b) for a, b in combinations(map(Text.get_window_extent, words), 2))
