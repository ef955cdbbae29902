"""Mouse and keys. Like a person, they work only what a window has on show and enabled."""

from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QWheelEvent
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QGraphicsView,
    QLineEdit,
    QSlider,
    QTabBar,
    QWidget,
)

VIEWS = QAbstractItemView, QGraphicsView
CONTROLS = QAbstractButton, QAbstractSpinBox, QComboBox, QSlider, QTabBar
ARROWS = [getattr(Qt.Key, f"Key_{key}") for key in ("Left", "Right", "Up", "Down")]
KEYS = [*ARROWS, *(getattr(Qt.Key, f"Key_{k}") for k in ("Space", "Home", "End", "Plus", "Minus"))]


def is_view(widget):
    ours = [kind for kind in type(widget).__mro__ if kind.__module__.startswith("facesynth")]
    return isinstance(widget, VIEWS) or any("mousePressEvent" in vars(kind) for kind in ours)


def is_control(widget):
    """But for a dialog's OK and Cancel, and buttons whose menu would block."""
    box = widget.parent()
    if isinstance(box, QDialogButtonBox):
        return box.buttonRole(widget) is QDialogButtonBox.ButtonRole.ResetRole
    if isinstance(widget, QLineEdit):
        return not isinstance(box, CONTROLS)
    return isinstance(widget, CONTROLS) and not getattr(widget, "menu", bool)()


def commands(menu):
    """Those of a menu or a menu bar that can be chosen now, in submenus too."""
    for each in menu.actions():
        if each.isEnabled() and each.isVisible() and not each.isSeparator():
            if submenu := each.menu():
                submenu.aboutToShow.emit()
                yield from commands(submenu)
            else:
                yield each


class Hands:
    def __init__(self, user, random):
        self.user, self.random, self.pick = user, random, random.choice

    def work_a_control(self, place):
        if not (controls := self._on_show(place, is_control)):
            return
        control = self.pick(controls)
        print(f"({control.accessibleName()})", end=" ")
        if isinstance(control, QAbstractButton):
            control.click()
        elif isinstance(control, QLineEdit):
            control.setText(self.pick(["", "", "png", "flipped", "[*"]))
        elif isinstance(control, QComboBox) and control.count():
            control.setCurrentIndex(index := self.random.randrange(control.count()))
            control.activated.emit(index)
        elif isinstance(control, QTabBar):
            control.setCurrentIndex(self.random.randrange(control.count()))
        elif isinstance(control, QSlider) and self.random.random() < 0.5:
            control.setValue(self.random.randint(control.minimum(), control.maximum()))
        else:
            self.user.press(control, self.pick(ARROWS))

    def drag(self, place):
        self.scribble(self._surface(place))

    def scribble(self, widget):
        self.user.drag(widget, self._points_in(widget))

    def hover(self, place):
        surface = self._surface(place)
        for point in self._points_in(surface):
            self.user.qtbot.mouseMove(surface, point)

    def scroll(self, place):
        surface = self._surface(place)
        at, turn = QPointF(self._points_in(surface)[0]), QPoint(0, self.pick([-360, 120, 600]))
        still = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        event = QWheelEvent(at, at, QPoint(), turn, *still, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(surface, event)

    def press_keys(self, place):
        for _ in range(3):
            self.user.press(self._a_view(place), self.pick(KEYS))

    def do_anything(self, place):
        ways = self.work_a_control, self.drag, self.hover, self.scroll, self.press_keys
        self.random.choices(ways, (5, 2, 1, 1, 1))[0](place)

    def _on_show(self, place, is_wanted):
        widgets = (w for w in place.findChildren(QWidget) if w.window() is place.window())
        return [w for w in widgets if w.isVisible() and w.isEnabled() and is_wanted(w)]

    def _a_view(self, place):
        return self.pick(self._on_show(place, is_view) or [place])

    def _surface(self, place):
        view = self._a_view(place)
        return view.viewport() if isinstance(view, VIEWS) else view

    def _points_in(self, widget):
        width, height, draw = widget.width(), widget.height(), self.random.randint
        return [QPoint(draw(0, width), draw(0, height)) for _ in range(self.pick([1, 5]))]
