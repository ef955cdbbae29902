"""Controls for a lecture: using the mouse on them leaves the arrow keys to turn the page."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from PyQt6.QtCore import QEasingCurve, QEvent, QObject, QPropertyAnimation, Qt
from PyQt6.QtGui import QKeyEvent
from PyQt6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QPushButton,
    QSlider,
    QWidget,
)

from facesynth_gui.views.parts import ARROWS, label, named, row

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QAbstractButton)

_SLIDER_KEYS = {*ARROWS, Qt.Key.Key_Home, Qt.Key.Key_End}


class _KeyKeeper(QObject):
    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        is_claim = event and event.type() is QEvent.Type.ShortcutOverride
        keys = _SLIDER_KEYS if isinstance(watched, QSlider) else ARROWS
        if isinstance(event, QKeyEvent) and is_claim and event.key() in keys:
            event.accept()
            return True
        return False


def reach_by_tab(widget: W) -> W:
    """Only Tab gives it the focus, and then the arrow keys are its own."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.installEventFilter(_KeyKeeper(widget))
    return widget


class Slider(QWidget):
    """A labelled slider over the multiples of `step` from `low` to `high`, and its value."""

    def __init__(
        self,
        name: str,
        low: float,
        high: float,
        step: float,
        changed: Callable[[], object],
        wording: Callable[[float], str] | None = None,
    ) -> None:
        """`wording` is for a value that would mean nothing as a bare number."""
        super().__init__()
        self._step, self._wording = step, wording
        self.bar = reach_by_tab(named(QSlider(Qt.Orientation.Horizontal), name))
        self.reading = label()
        self.reading.setObjectName("wording" if wording else "reading")
        self.span(low, high)
        self.bar.valueChanged.connect(self._show_value)
        self.bar.valueChanged.connect(lambda: changed())
        self.setLayout(row(label(name), self.bar, self.reading, spacing=10))
        self.sweeping = QPropertyAnimation(self.bar, b"value", self)
        self.sweeping.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.bar.actionTriggered.connect(self.sweeping.stop)
        self.bar.sliderPressed.connect(self.sweeping.stop)

    @property
    def value(self) -> float:
        return round(self.bar.value() * self._step, 6)

    def span(self, low: float, high: float) -> None:
        self.bar.blockSignals(True)
        self.bar.setRange(round(low / self._step), round(high / self._step))
        self.bar.blockSignals(False)
        self.bar.setSingleStep(max(1, (self.bar.maximum() - self.bar.minimum()) // 40))
        self._show_value()

    def put(self, value: float) -> None:
        """Set it without calling `changed`."""
        self.sweeping.stop()
        self.bar.blockSignals(True)
        self.bar.setValue(round(value / self._step))
        self.bar.blockSignals(False)
        self._show_value()

    def sweep(self, start: float, end: float, seconds: float) -> None:
        """Move by itself, until the user takes over."""
        self.put(start)
        self.sweeping.setStartValue(self.bar.value())
        self.sweeping.setEndValue(round(end / self._step))
        self.sweeping.setDuration(round(1000 * seconds))
        self.sweeping.start()

    def _show_value(self) -> None:
        decimals = 2 if self._step < 1 else 0
        number = f"{self.value:.{decimals}f}".replace("-", "−")
        self.reading.setText(self._wording(self.value) if self._wording else number)


class Choice(QWidget):
    """A row of buttons of which one is down, at first the first."""

    def __init__(self, labels: Mapping[str, str], changed: Callable[[], object]) -> None:
        super().__init__()
        self._changed = changed
        self.buttons = {k: push(text, partial(self.choose, k), True) for k, text in labels.items()}
        self.chosen = next(iter(labels))
        self.buttons[self.chosen].setChecked(True)
        self.setLayout(row(*self.buttons.values()))

    def choose(self, key: str) -> None:
        self.chosen = key
        check_only(self.buttons[key], among=self.buttons.values())
        self._changed()


def switch(name: str, changed: Callable[[], object], on: bool = True) -> QCheckBox:
    made = _button(QCheckBox(), name, changed)
    made.setChecked(on)
    return made


def push(name: str, pressed: Callable[[], object], checkable: bool = False) -> QPushButton:
    made = _button(QPushButton(), name, pressed)
    made.setCheckable(checkable)
    return made


def check_only(chosen: QPushButton, among: Iterable[QPushButton]) -> None:
    """Qt's exclusive buttons are reached by the arrow keys, which here turn the page."""
    for each in among:
        each.setChecked(each is chosen)


def _button(made: B, name: str, clicked: Callable[[], object]) -> B:
    made.setText(name.replace("&", "&&"))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: clicked())
    return named(made, name)
