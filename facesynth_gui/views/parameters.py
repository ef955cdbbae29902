"""The choice of method, and a form made from the engine's description of its parameters."""

from dataclasses import replace
from functools import partial

from PyQt6.QtCore import QSignalBlocker, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QWheelEvent
from PyQt6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDockWidget,
    QScrollArea,
    QWidget,
)

from facesynth.core.parameters import Group, Parameters, Spec, specs
from facesynth_gui.state import State
from facesynth_gui.views.numbers import NumberField
from facesynth_gui.views.parts import GAP, STRETCH, Card, action, button, column, label, named, row

_DEFAULTS = Parameters()


class MethodChoice(QComboBox):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        named(self, "Method")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(16)
        self.activated.connect(self._choose)
        state.methods_changed.connect(self._list)
        state.choices_changed.connect(self._show)
        self._list()

    def _list(self) -> None:
        self.clear()
        for place, (name, method) in enumerate(self._state.methods.items()):
            self.addItem(method.title, name)
            self.setItemData(place, method.summary, Qt.ItemDataRole.ToolTipRole)
        self.setEnabled(self.count() > 0)
        self._show()

    def _show(self) -> None:
        self.setCurrentIndex(self.findData(self._state.choices.parameters.method))
        self.setToolTip(self.currentData(Qt.ItemDataRole.ToolTipRole))

    def _choose(self) -> None:
        self._state.set_parameters("Change Method", method=self.currentData())


class _Number(NumberField):
    def __init__(self, default: float, spec: Spec) -> None:
        super().__init__()
        assert spec.limits
        is_whole = isinstance(default, int)
        self.setDecimals(0 if is_whole else 2)
        self.setRange(*spec.limits)
        self.setSingleStep(max(1, 10 ** (len(str(default)) - 2)) if is_whole else 0.25)
        self.setSuffix(f" {spec.unit}" if spec.unit.isalpha() else spec.unit)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(104)

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        """Scrolling the form must not change what passes under the pointer."""
        if self.hasFocus():
            super().wheelEvent(event)
        elif event:
            event.ignore()


class _Field(QWidget):
    """One parameter, with a button to reset it once it differs from its default."""

    def __init__(self, state: State, name: str, spec: Spec) -> None:
        super().__init__()
        self._state, self._name, self.spec = state, name, spec
        self._default = getattr(_DEFAULTS, name)
        reset = action(self, f"Reset {spec.label}", partial(self._set, self._default), "", "reset")
        self.reset = button(reset)
        self.reset.setIconSize(QSize(13, 13))
        policy = self.reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.reset.setSizePolicy(policy)
        self.control: QCheckBox | _Number
        if isinstance(self._default, bool):
            self.control = QCheckBox(spec.label)
            self.control.toggled.connect(self._set)
            self.setLayout(row(self.control, STRETCH, self.reset))
        else:
            self.control = _Number(self._default, spec)
            self.control.valueChanged.connect(self._set)
            self.setLayout(row(label(spec.label), STRETCH, self.reset, self.control, spacing=2))
        named(self.control, spec.label, spec.help)
        self.setToolTip(self.control.toolTip())

    def show_value(self) -> None:
        value = getattr(self._state.choices.parameters, self._name)
        with QSignalBlocker(self.control):
            if isinstance(self.control, QCheckBox):
                self.control.setChecked(value)
            else:
                self.control.setValue(value)
        self.reset.setVisible(value != self._default)

    def _set(self, value: float) -> None:
        changed = {self._name: type(self._default)(value)}
        self._state.set_parameters(f"Change {self.spec.label}", **changed)


class ParameterDock(QDockWidget):
    """Shows only what makes a difference to the chosen method."""

    switched = pyqtSignal(bool)
    """The user opened or closed it."""

    def __init__(self, state: State) -> None:
        super().__init__("Parameters")
        self._state = state
        self.fields = {name: _Field(state, name, spec) for name, spec in specs()}
        self._headings = {group: label(group, "muted") for group in Group}
        parts: list[QWidget] = []
        for group, heading in self._headings.items():
            heading.setContentsMargins(0, 10 if parts else 2, 0, 2)
            parts += [heading, *(f for f in self.fields.values() if f.spec.group is group)]
        form = QWidget()
        form.setLayout(column(*parts, STRETCH, spacing=3))
        form.setContentsMargins(0, 0, 6, 0)
        scroll = QScrollArea()
        scroll.setWidget(form)
        scroll.setWidgetResizable(True)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setMinimumWidth(form.sizeHint().width() + 10)

        self.reset = button(action(self, "Reset All", self._reset))
        self.reset.setObjectName("link")
        toggle = self.toggleViewAction()
        assert toggle
        toggle.triggered.connect(self.switched)
        close = button(action(self, "Close Parameters", toggle.trigger, picture="close"))
        card = Card()
        card.fill(row(label("Parameters", "heading"), STRETCH, self.reset, close), scroll)
        frame = QWidget()
        frame.setLayout(column(card))
        frame.setContentsMargins(0, 0, GAP, 0)
        self.setWidget(frame)
        self.setObjectName("parameters")
        self.setTitleBarWidget(QWidget())
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        state.choices_changed.connect(self._show)
        state.methods_changed.connect(self._show)
        self._show()

    def take_focus(self) -> None:
        first = next(c for c in self.findChildren(_Field) if c.isVisibleTo(self))
        first.control.setFocus(Qt.FocusReason.TabFocusReason)

    def _show(self) -> None:
        method = self._state.methods.get(self._state.choices.parameters.method)
        uses = method.uses if method else frozenset()
        groups = set()
        for name, field in self.fields.items():
            field.show_value()
            field.setVisible(field.spec.group is Group.PHOTOS or name in uses)
            if not field.isHidden():
                groups.add(field.spec.group)
        for group, heading in self._headings.items():
            heading.setVisible(group in groups)

    def _reset(self) -> None:
        choices = self._state.choices
        parameters = Parameters(method=choices.parameters.method)
        self._state.choose("Reset Parameters", replace(choices, parameters=parameters))
