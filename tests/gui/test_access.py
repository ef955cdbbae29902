"""Every control has a name for screen readers, and is reached from the keyboard."""

from collections import Counter

import numpy as np
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QSlider,
    QTabBar,
    QWidget,
)

from facesynth_gui import dialogs
from facesynth_gui.theme import Theme
from facesynth_gui.workspaces import Workspace

STOCK = QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QSlider, QTabBar
WORKED_BY_OTHERS = {"Crop preview", "Counts and loss by iteration"}
"""Spin boxes move the one's edges, and a slider picks among the other's bars."""


def is_control(widget):
    """A stock control, or a widget of ours that answers to the mouse."""
    ours = [kind for kind in type(widget).__mro__ if kind.__module__.startswith("facesynth")]
    is_part = isinstance(widget, QHeaderView) or isinstance(widget.parent(), STOCK)
    is_live = isinstance(widget, STOCK) or any("mousePressEvent" in vars(kind) for kind in ours)
    return is_live and not is_part and widget.isVisible() and widget.isEnabled()


def name(control):
    """Without a name of its own, a button is announced by its text."""
    text = control.text() if isinstance(control, QAbstractButton) else ""
    return control.accessibleName() or text


@pytest.fixture
def check(qtbot):
    def check(window, at_least):
        window.activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
        widgets = [each for each in window.findChildren(QWidget) if each.window() is window]
        controls = set(filter(is_control, widgets))
        assert len(controls) >= at_least
        stops = set()
        for _ in range(2 * len(controls) + 5):
            qtbot.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
            stops.add(window.focusWidget())
        assert [each for each in controls | stops if not name(each)] == []
        assert {name(each) for each in controls - stops} <= WORKED_BY_OTHERS

    return check


def looks(widget):
    image = widget.grab().toImage()
    return np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8).astype(int)


def without_visible_focus(qtbot, window):
    """The Tab stops in which hardly a pixel changes clearly as the focus leaves."""
    changed = {}
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
    while (stop := window.focusWidget()) not in changed:
        focused = looks(stop)
        qtbot.keyClick(stop, Qt.Key.Key_Tab)
        changed[stop] = (np.abs(looks(stop) - focused).reshape(-1, 4).max(axis=1) > 60).sum()
    assert len(changed) >= 8
    return [name(stop) for stop, pixels in changed.items() if pixels < 40]


def assert_fits_a_small_screen(window):
    assert window.minimumSizeHint().width() <= 1024
    assert window.minimumSizeHint().height() <= 700


def test_an_empty_window_with_a_complaint(newcomer, teach, tmp_path, check):
    newcomer.open(tmp_path / "missing")
    assert newcomer.window.banner.isVisible()
    check(newcomer.window, 8)


def test_explore_with_each_methods_parameters(user, window, state, teach, check):
    window.parameters.show()
    for method in state.methods:
        state.set_parameters("Change Method", method=method)
        user.wait()
        check(window, 20)


def test_the_choices_of_a_data_set(newcomer, database, check):
    newcomer.open(database)
    assert newcomer.window.source.person.isVisible()
    check(newcomer.window, 20)


def test_inspect(user, window, check):
    user.press(window.focusWidget(), Qt.Key.Key_F3)
    inspect = window.workspaces.inspect
    assert inspect.isVisible()
    inspect.inspector.select([20])
    for tabs in inspect.browser.tabs, inspect.selection.tabs:
        for page in range(tabs.count()):
            tabs.setCurrentIndex(page)
            user.wait()
            check(window, 20)
            assert_fits_a_small_screen(window)


def test_compare(user, window, check):
    user.press(window.focusWidget(), Qt.Key.Key_F4)
    compare = window.workspaces.compare
    assert compare.isVisible()
    for switch in list(compare.methods.switches.values())[1:]:
        switch.trigger()
    for page in range(compare.tabs.count()):
        compare.tabs.setCurrentIndex(page)
        user.wait()
        check(window, 8)
        assert_fits_a_small_screen(window)


def test_the_dialogs(user, window, check, monkeypatch):
    titles = []

    def accepted(dialog):
        dialog.show()
        check(dialog, 3)
        titles.append(dialog.windowTitle())
        dialog.reject()

    monkeypatch.setattr(dialogs, "accepted", accepted)
    window.exports.animation()
    window.bookmarks.add.trigger()
    window.menus.crop.trigger()
    user.wait()
    assert titles == ["Export Animation", "Add Bookmark", "Crop and Alignment"]


def test_help_lists_every_key(user, window, check, monkeypatch):
    listed = set()

    def read(dialog):
        check(dialog, 2)
        rows = dialog.tree.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
        listed.update((row.text(0), row.text(1)) for row in rows)

    user.next_dialog(monkeypatch, read)
    user.press(window.focusWidget(), Qt.Key.Key_Slash, Qt.KeyboardModifier.ControlModifier)
    assert listed >= {("Face…", "Ctrl+E"), ("Find", "Ctrl+F")}
    keys = {action.shortcut().toString() for action in window.findChildren(QAction)}
    assert keys == {key for _, key in listed}


def test_a_theme_is_chosen_by_its_letter(user, window):
    menu = window.menus.view.actions()[-1].menu()
    menu.popup(window.pos())
    user.press(menu, Qt.Key.Key_D)
    assert window.theme is Theme.DARK


def test_each_step_of_the_lesson(teacher, lesson, check):
    for index in range(len(lesson.dots)):
        assert lesson.index == index
        check(lesson, 14)
        teacher.press("PageDown")


@pytest.mark.parametrize("theme", [Theme.LIGHT, Theme.DARK])
def test_every_stop_shows_the_focus(user, window, teacher, qtbot, theme):
    window.set_theme(theme)
    window.parameters.show()
    for space in Workspace:
        window.workspaces.go_to(space)
        user.wait()
        assert without_visible_focus(qtbot, window) == []
    lesson = teacher.start()
    for key in "3", "8", "P":
        teacher.press(key)
        assert without_visible_focus(qtbot, lesson) == []


def test_a_workspaces_key_hands_the_arrows_to_what_is_on_show(user, window):
    user.press(window.focusWidget(), Qt.Key.Key_F4)
    assert window.focusWidget().isVisible()
    user.press(window.focusWidget(), Qt.Key.Key_F2)
    assert window.map.canvas.hasFocus()


def test_the_parameters_take_the_focus_and_give_it_back_to_the_map(user, window):
    user.press(window.focusWidget(), Qt.Key.Key_Comma, Qt.KeyboardModifier.ControlModifier)
    assert window.parameters.isAncestorOf(window.focusWidget())
    user.press(window.focusWidget(), Qt.Key.Key_Comma, Qt.KeyboardModifier.ControlModifier)
    assert window.map.canvas.hasFocus()


@pytest.mark.parametrize("space", [Workspace.EXPLORE, Workspace.INSPECT])
def test_no_key_has_two_meanings(user, window, space):
    def is_in_force(action):
        holders = [each for each in action.associatedObjects() if isinstance(each, QWidget)]
        return action.isEnabled() and any(h.isVisible() or isinstance(h, QMenu) for h in holders)

    window.workspaces.go_to(space)
    actions = filter(is_in_force, window.findChildren(QAction))
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert len(keys) > 20
    assert [key for key, uses in keys.items() if uses > 1] == []


def test_no_menu_underlines_a_letter_twice(window):
    for menu in [window.menuBar(), *window.findChildren(QMenu)]:
        letters = [a.text().partition("&")[2][:1].lower() for a in menu.actions()]
        assert [a for a in letters if a and letters.count(a) > 1] == [], menu.actions()[0].text()
