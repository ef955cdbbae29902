"""Starting up, themes, remembered layout and access by keyboard."""

import subprocess
import sys

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QSlider,
    QTabBar,
)

from facesynth_gui import app, theme
from facesynth_gui.theme import Theme
from facesynth_gui.window import Window

CONTROLS = QAbstractButton, QAbstractSpinBox, QComboBox, QListWidget, QSlider


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_one_line_gives_the_command(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert app.main(["my photos"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith("facesynth sweep 'my photos' --out turn.gif")


def test_the_window_imports_none_of_the_heavy_engine():
    code = "import sys, facesynth_gui.window; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pyqtgraph" in modules
    assert not {"cv2", "scipy", "sklearn", "matplotlib", "av", "PIL"} & set(modules)


def test_every_control_has_a_name_and_is_reached_by_tab(user, window):
    window.parameters.show()
    user.wait()
    controls = {c for c in window.findChildren(CONTROLS) if c.isVisible() and c.isEnabled()}
    controls.add(window.map.canvas)
    assert len(controls) > 30
    assert all(control.accessibleName() for control in controls)
    reached = set()
    for _ in range(2 * len(controls)):
        user.press(window.focusWidget(), Qt.Key.Key_Tab)
        reached.add(window.focusWidget())
    assert {control.accessibleName() for control in controls - reached} == set()


def test_the_other_workspaces_fit_a_small_screen_and_are_reached_by_tab(user, window):
    def check():
        user.wait()
        assert window.minimumSizeHint().width() <= 1024
        assert window.minimumSizeHint().height() <= 700
        kinds = (*CONTROLS, QAbstractItemView, QLineEdit, QTabBar)
        found = window.workspaces.findChildren(kinds)
        controls = {c for c in found if c.isVisible() and c.isEnabled()}
        controls -= set(window.findChildren(QHeaderView))
        assert all(control.accessibleName() for control in controls)
        for _ in range(50):
            user.press(window.focusWidget(), Qt.Key.Key_Tab)
            controls.discard(window.focusWidget())
        assert not [control.accessibleName() for control in controls]

    user.press(window.focusWidget(), Qt.Key.Key_F3)
    inspect = window.workspaces.inspect
    assert inspect.isVisible()
    inspect.inspector.select([20])
    for page in range(inspect.browser.tabs.count()):
        inspect.browser.tabs.setCurrentIndex(page)
        check()
    user.press(window.focusWidget(), Qt.Key.Key_F4)
    compare = window.workspaces.compare
    for switch in list(compare.methods.switches.values())[1:]:
        switch.trigger()
    assert compare.isVisible()
    for page in range(compare.tabs.count()):
        compare.tabs.setCurrentIndex(page)
        check()


def test_theme_and_layout_are_remembered(newcomer, settings):
    window = newcomer.window
    window.menus.themes[Theme.DARK].trigger()
    assert window.map.canvas.grab().toImage().pixelColor(3, 3).name() == theme.DARK.card
    window.menus.parameters.trigger()
    window.close()
    theme.apply(Theme.LIGHT)

    again = Window(settings)
    assert theme.colours() is theme.DARK
    assert not again.parameters.isHidden()
    again.close()
    again.deleteLater()
