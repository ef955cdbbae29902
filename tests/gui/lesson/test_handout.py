"""The lesson as a page."""

import re

from PyQt6.QtWidgets import QProgressDialog, QPushButton

from facesynth.teaching.text import read_text
from facesynth_gui import theme
from facesynth_gui.lesson.steps import STEPS
from tests.gui.conftest import PATIENCE_MS


def test_the_hand_out_has_every_step_in_the_teachers_words_and_prints(
    user, window, teacher, tmp_path, qtbot, open_page
):
    title = "<b>Für</b> {photos} & </section>"
    (tmp_path / "own.toml").write_text(f'[line]\ntitle = "{title}"', "utf-8")
    teacher.start(tmp_path / "own.toml")
    user.destination = tmp_path / "lesson.html"
    with qtbot.waitSignal(window.exports.done, timeout=2 * PATIENCE_MS):
        window.menus.hand_out.trigger()
    assert user.destination.stat().st_size < 10e6

    page = open_page(user.destination, viewport={"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.get_by_role("heading", name=title.format(photos=5)).count() == 1
    assert page.locator("section svg").count() == len(STEPS)
    assert page.locator(".exercise").count() == len(STEPS)
    assert page.locator("figure").count() >= len(STEPS)
    for figure in page.locator("figure").all():
        shown = set()
        for key in "Home", "End":
            figure.locator("input").press(key)
            shown.add(figure.locator("img:visible").get_attribute("src"))
        assert len(shown) == 2

    def printed_pages():
        return len(re.findall(rb"/Type /Page\b", page.pdf()))

    without_answers = printed_pages()
    assert without_answers <= len(STEPS) + 1
    page.get_by_text(read_text()["window"]["answers"], exact=True).click()
    assert printed_pages() == without_answers + 1


def test_cancelling_writes_nothing_and_gives_the_dark_theme_back(user, window, teach, tmp_path):
    window.set_theme(theme.Theme.DARK)
    user.destination = tmp_path / "lesson.html"
    window.menus.hand_out.trigger()
    assert theme.colours() is theme.LIGHT
    user.click(window.findChild(QProgressDialog).findChild(QPushButton))
    user.wait()
    assert theme.colours() is theme.DARK
    assert not user.destination.exists()
