"""A number field stores what was typed, in every locale."""

import pytest
from PyQt6.QtCore import QLocale, Qt
from PyQt6.QtWidgets import QAbstractSpinBox

from facesynth_gui.views.animation import AnimationDialog
from facesynth_gui.views.numbers import NumberField, WholeNumberField
from facesynth_gui.workspaces import Workspace


@pytest.fixture(params=["de_DE", "en_US", "ar_EG"])
def locale(request):
    before = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield
    QLocale.setDefault(before)


def type_into(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)
    qtbot.keyClick(field, Qt.Key.Key_Return)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        (
            "threshold",
            {"1.7": 1.7, "1,8": 1.8, ",5": 0.5, "1.234": 1.23, "170": 1.23, "1.2.3": 1.23},
        ),
        ("neighbours", {"5.7": 6, "4,2": 4, "1.7": 4}),
        ("pixels", {"7.000": 7000, "12,000": 12000, "8 000": 8000, "450.2": 450}),
    ],
)
def test_parameters_take_either_mark(name, typed, locale, newcomer, qtbot):
    field = newcomer.window.parameters.fields[name].control
    for text, expected in typed.items():
        type_into(qtbot, field, text)
        assert getattr(newcomer.window.state.choices.parameters, name) == expected
        assert field.valueFromText(field.text()) == expected


@pytest.mark.parametrize("tracking", [False, True])
def test_a_whole_number_is_rounded(tracking, locale, qtbot):
    qtbot.addWidget(field := WholeNumberField())
    field.setSuffix(" s")
    field.setKeyboardTracking(tracking)
    for text, expected in {"1.7": 2, "3,2": 3, "17": 17}.items():
        type_into(qtbot, field, text)
        assert field.value() == expected


def test_every_field_is_one_of_these(user, window, state, monkeypatch):
    kinds = set()

    def look(widget):
        kinds.update(map(type, widget.findChildren(QAbstractSpinBox)))

    for space in Workspace:
        window.workspaces.go_to(space)
    AnimationDialog(state.model, (), window)
    look(window)
    user.next_dialog(monkeypatch, look)
    window.menus.crop.trigger()
    user.wait()
    assert kinds
    assert all(issubclass(kind, NumberField | WholeNumberField) for kind in kinds)


def test_backspace_leaves_a_photo_out_but_not_while_typing(user, window, state):
    user.click_photo(1)
    window.menus.parameters.trigger()
    field = window.parameters.fields["threshold"].control
    field.setFocus()
    user.press(field, Qt.Key.Key_Backspace)
    assert not state.choices.edits.left_out
    window.filmstrip.setFocus()
    user.press(window.filmstrip, Qt.Key.Key_Backspace)
    assert state.choices.edits.left_out == {"1.png"}
