"""`sweep` as a web page."""

from pathlib import Path


def test_a_page_is_written_once_and_takes_no_flags_of_animations(photos, facesynth):
    words = "sweep", photos, "--method", "fade", "--out", "turn.HTML"
    assert "not for a web page" in facesynth(*words, "--there-and-back").err
    assert facesynth(*words).status == 0
    assert Path("turn.HTML").read_text("utf-8").count("data:image/webp") > 4 * 8
    assert "exists already" in facesynth(*words).err
