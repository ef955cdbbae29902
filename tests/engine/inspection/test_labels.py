"""Labels as spreadsheets save them, and their colours."""

import numpy as np
import pytest

from facesynth.base.errors import FaceSynthError
from facesynth.inspection.colouring import by_label
from facesynth.inspection.label_files import MOST_BYTES, read_labels
from facesynth.inspection.labels import Label, pointing_labels
from tests.engine.spoiled import learned

NAMES = "01.jpg", "02.jpg", "trip/Zoé.HEIC"
CLEAN = "Photo,Mood,Lux\n01.jpg,gêné,1.5\n02.jpg,glad,-20\nZoé.HEIC,glad,\n"


def read(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "labels.csv").write_bytes(text.encode(encoding))
    return {label.title: label for label in read_labels(path, NAMES)}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace("\n", "\r"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";").replace("1.5", "1,5"), "cp1252"),
        ("My photos,,\n,,\n" + CLEAN + ",,\n\nTotal,,3\n", "utf-8"),
        (CLEAN.replace("Lux\n", "Lux\nother.jpg,sad,3\n").replace("Photo", ""), "utf-8"),
        (CLEAN.replace(",", " , ").replace("glad , \n", "GLAD , #N/A\n"), "utf-8"),
        (CLEAN.replace("01.jpg", "1").replace("Zoé.HEIC", "C:\\trip\\zoe\u0301.heic"), "utf-8"),
        (",Mood,Photo,Lux\n1,glad,02.jpg,−20\n2,gêné,01.jpg,1.50\n3,glad,Zoé,\n", "utf-8"),
    ],
)
def test_every_way_of_saving_gives_the_same_labels(tmp_path, text, encoding):
    labels = read(tmp_path, text, encoding)
    assert labels["Mood"].texts == dict(zip(NAMES, ("gêné", "glad", "glad"), strict=True))
    assert not labels["Mood"].numbers
    assert labels["Lux"].numbers == {"01.jpg": 1.5, "02.jpg": -20}


@pytest.mark.parametrize(
    ("values", "numbers"),
    [
        (("1.234,5", "7"), [1234.5, 7]),
        (("1,234.5", "7"), [1234.5, 7]),
        (("1 234", "15°"), [1234, 15]),
        (("0,125", "1,250"), [0.125, 1.25]),
        (("1,234", "7"), []),
        (("1.234", "7"), []),
    ],
)
def test_a_number_that_reads_two_ways_stays_as_typed(tmp_path, values, numbers):
    label = read(tmp_path, "01.jpg;{}\n02.jpg;{}\n".format(*values))["Column 2"]
    assert list(label.numbers.values()) == numbers
    assert tuple(label.texts.values()) == values


def test_one_bad_cell_leaves_a_column_of_numbers(tmp_path):
    cells = {"a.jpg": "-5", "b.jpg": "#DIV/0!", "c.jpg": "\uff13", "d.jpg": "10\0", "e.jpg": "0.5"}
    (path := tmp_path / "a.csv").write_text("\n".join(map(",".join, cells.items())), "utf-8")
    [label] = read_labels(path, cells)
    assert label.numbers == {"a.jpg": -5, "c.jpg": 3, "d.jpg": 10, "e.jpg": 0.5}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column holds"),
        ("Photo\n01.jpg\n02.jpg\n", "no column of labels"),
        (CLEAN + "02.jpg,sad,1\n", "row 5 gives 02.jpg the Mood “sad”"),
        ("PK\3\4" + "".join(map(chr, range(256))), "not text"),
        ("x" * (MOST_BYTES + 1), "larger than"),
    ],
    ids=["empty", "names", "conflict", "binary", "large"],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(FaceSynthError, match=cause):
        read(tmp_path, text, "latin-1")


def test_a_turn_lies_between_its_photos_and_a_flip_has_the_opposite_pan():
    samples = learned().model.samples
    pans = {f"{name}.png": 15.0 * i - 60 for i, name in enumerate("abcdefghi")}
    numbers = Label("Pan", {}, pans, is_signed_by_side=True).numbers_of(samples)
    for recipe, number in zip(samples.recipes, numbers, strict=True):
        assert number == np.mean([pans[name] for name in recipe.photos]) * (1 - 2 * recipe.flip)


def test_photos_without_a_label_are_grey():
    state = learned().model.state
    colouring = by_label(state, Label("Take", {"a.png": "take 10", "e.png": "take 2"}))
    assert (colouring.names, colouring.grey) == (("take 2", "take 10"), "No label")
    rows = [state.samples.views.numbers[f"{name}.png"] for name in "aeb"]
    assert colouring.codes[rows].tolist() == [1, 0, -1]


def test_pan_and_tilt_come_from_the_data_sets_names_alone():
    pan, tilt = pointing_labels([name := "Person01/person01123-30+45.jpg", "me.jpg"])
    assert (pan.numbers, tilt.numbers) == ({name: 45}, {name: -30})
    assert not pointing_labels(["me-30+45.jpg"])
