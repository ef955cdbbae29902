"""A teacher's own text, and its equations."""

import re
import unicodedata

import numpy as np
import pytest

from facesynth.base.errors import FaceSynthError
from facesynth.teaching.equations import typeset
from facesynth.teaching.text import BUILT_IN, FACTS, Words, read_text


def test_a_copy_of_the_built_in_text_is_accepted_as_a_windows_editor_saves_it(tmp_path):
    copy = tmp_path / "copy.toml"
    copy.write_text(BUILT_IN.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert read_text(copy) == read_text()


def test_what_is_left_out_keeps_its_words_and_any_step_may_quote_the_run(tmp_path):
    own = tmp_path / "deutsch.toml"
    own.write_text('[unrolling]\ntitle = "Für {samples} Bilder"', "utf-8")
    text = read_text(own)
    assert Words(text["unrolling"], {"samples": 1300})("title") == "Für 1,300 Bilder"
    assert text["unrolling"]["text"] == read_text()["unrolling"]["text"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'[line]\n\ntitle = "open', "Unterminated string"),
        (b"[line]\n\ntitle = bare\n", "line 3"),
        (b'[lines]\ntitle = "x"', "[lines] is unknown; the closest is line"),
        (b'[line]\ntitel = "x"', "titel in [line] is unknown; the closest is title"),
        (b"[line]\ntitle = 3", "title in [line] must be text"),
        (b'line = "x"', "must be a table"),
        (b'[line]\ntitle = "{fotos}"', "no value {fotos}; it has {auxiliary}"),
        (b'[playground]\ntitle = "{photos}"', "no value {photos}; it has none"),
        ('[line]\ntitle = "x"'.encode("utf-16"), "UTF-8"),
        (b"#" * 200_000, "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_gets_one_line_that_names_it(tmp_path, content, cause):
    own = tmp_path / "mine.toml"
    own.write_bytes(content)
    with pytest.raises(FaceSynthError, match=r"mine\.toml") as refusal:
        read_text(own)
    assert cause in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FaceSynthError, match=r"gone\.toml: No such file"):
        read_text(tmp_path / "gone.toml")


def test_lines_of_an_equation_are_centred_one_under_another():
    above, below = typeset("x", "line"), typeset("x\n\ny + z\n", "line")
    second = np.vstack(below[len(above) :])
    assert second[:, 1].min() > np.vstack(above)[:, 1].max()
    assert second[:, 0].min() == pytest.approx(-second[:, 0].max())


def test_a_bad_equation_names_its_step_and_the_symbol():
    with pytest.raises(FaceSynthError, match=r"\[warp\].*Unknown symbol: \\Thetta"):
        typeset(r"F \Thetta", "warp")


def test_every_step_has_an_exercise_and_defines_the_letters_of_its_equation():
    signs = {"Theta": "Θ", "epsilon": "ε", "lambda": "λ"}
    for name, table in read_text().items():
        if "equation" in table:
            assert all(Words(table, dict.fromkeys(FACTS, 1)).script)
            bare = re.sub(r"\\mathrm\{\w+\}", "", table["equation"])
            spelled = re.sub(r"\\([a-zA-Z]+)", lambda m: signs.get(m[1], ""), bare)
            defined = unicodedata.normalize("NFKD", table["symbols"])
            defined = "".join(re.findall(r"\S+:|\b\w\b", defined))
            assert set(filter(str.isalpha, spelled)) <= set(defined), name
