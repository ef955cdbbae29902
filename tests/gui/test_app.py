"""Starting up, themes and remembered layout."""

import subprocess
import sys

import pytest

from facesynth_gui import app, theme
from facesynth_gui.theme import Theme
from facesynth_gui.window import Window


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_one_line_gives_the_command(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert app.main(["my photos"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith("facesynth sweep 'my photos' --out turn.gif")


def test_starting_needs_no_standard_streams():
    """As under pythonw."""
    code = "import sys; sys.stdout = sys.stderr = None; from facesynth_gui import app; app.main()"
    assert subprocess.run([sys.executable, "-c", code, "--help"]).returncode == 0


def test_the_window_imports_none_of_the_heavy_engine():
    code = "import sys, facesynth_gui.window, facesynth_gui.recovery.keeper; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pyqtgraph" in modules
    assert not {"cv2", "scipy", "sklearn", "matplotlib", "av", "PIL"} & set(modules)
    assert "facesynth_gui.lesson.window" not in modules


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
