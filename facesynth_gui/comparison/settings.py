"""The window's method with two values of one setting, side by side."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from PyQt6.QtCore import QSignalBlocker
from PyQt6.QtWidgets import QAbstractSpinBox

from facesynth.base.progress import Report
from facesynth.core.parameters import Parameters, specs
from facesynth.inspection.settings import setting_text, settings_of
from facesynth.learning.job import Result, finish
from facesynth_gui.comparison.page import MethodMenu
from facesynth_gui.comparison.panels import Panel
from facesynth_gui.comparison.posed import Faces, PosedPage
from facesynth_gui.exports import Exports
from facesynth_gui.inspection.pictures import paragraph
from facesynth_gui.state import State
from facesynth_gui.views.numbers import NumberField
from facesynth_gui.views.painting import CENTRE
from facesynth_gui.views.parts import action, button, choice, column, label, named, row

_FIRST = "keep_all"
"""It answers the question whether removing photos mattered."""


class SettingsPage(PosedPage):
    def __init__(self, state: State, methods: MethodMenu, exports: Exports) -> None:
        super().__init__(state, methods, exports, "Faces by setting")
        self._name = _FIRST
        self.setting = choice("Setting to vary", ())
        self.value = named(NumberField(), "Its other value")
        self.value.setKeyboardTracking(False)
        self.value.setStepType(QAbstractSpinBox.StepType.AdaptiveDecimalStepType)
        self.adopt = action(self, "Use it", self._adopt)
        self.adopt.setToolTip("Take the other value for the window")
        adopt, self.verdict = button(self.adopt), paragraph()
        adopt.setObjectName("link")
        self.verdict.setAlignment(CENTRE)
        header = row(
            label("Vary", "muted"), self.setting, self.value, adopt, self.progress, self.tools
        )
        header.setStretch(4, 1)
        self.setLayout(column(header, self.panels, self.verdict, self.pose_bar))
        self.setting.currentIndexChanged.connect(self._choose)
        self.value.valueChanged.connect(self._vary)

    @property
    def other(self) -> Parameters:
        """A switch is turned over, and a number is the field's."""
        own = self.state.choices.parameters
        value = getattr(own, self._name)
        kind = type(getattr(Parameters, self._name))
        other: Any = not value if kind is bool else kind(self.value.value())
        return replace(own, **{self._name: other})

    def inputs(self, result: Result) -> object:
        return result.job.loaded, self.state.choices

    def start(self, result: Result) -> None:
        self._list(result.job.parameters)
        task = partial(_compared, result, self.other, self._name)
        self.worker.stream("Learning", task, self._take)

    def clear(self) -> None:
        super().clear()
        self.verdict.clear()

    def _list(self, own: Parameters) -> None:
        settings = settings_of(own.method)
        self._name = self._name if self._name in settings else _FIRST
        with QSignalBlocker(self.setting):
            self.setting.clear()
            for name, spec in settings.items():
                self.setting.addItem(spec.label, name)
            self.setting.setCurrentIndex(self.setting.findData(self._name))
        self.value.setVisible(bool(settings[self._name].limits))

    def _choose(self) -> None:
        """A number starts at half or twice the window's."""
        own, self._name = self.state.choices.parameters, self.setting.currentData()
        if limits := dict(specs())[self._name].limits:
            value = getattr(own, self._name)
            with QSignalBlocker(self.value):
                self.value.setDecimals(0 if isinstance(getattr(Parameters, self._name), int) else 2)
                self.value.setRange(*limits)
                self.value.setValue(2 * value or 1 if 2 * value <= limits[1] else value / 2)
        self._vary()

    def _vary(self) -> None:
        self.clear()
        self.restart()

    def _adopt(self) -> None:
        """The two change places, so that the comparison stays."""
        own, other = self.state.choices.parameters, self.other
        with QSignalBlocker(self.value):
            self.value.setValue(getattr(own, self._name))
        change = {self._name: getattr(other, self._name)}
        self.state.set_parameters(f"Change {self.setting.currentText()}", **change)

    def _take(self, news: Faces | float | str) -> None:
        if isinstance(news, str):
            self.verdict.setText(news)
        elif isinstance(news, float):
            if self.isVisible():
                self.state.probe.go_to_position(news)
        else:
            self.show_faces(news)


def _compared(
    own: Result, other: Parameters, name: str, report: Report
) -> Iterator[Faces | float | str]:
    """The faces, the position at which they differ most, and then more and more of the verdict."""
    from facesynth.evaluation.effect import (
        DIFFERENCE,
        changes,
        difference,
        hidden_error,
        where_changed,
    )
    from facesynth.evaluation.same_poses import ModelPair

    assert own.model
    varied, model = finish(replace(own.job, parameters=other), report, own)
    pair = ModelPair(own.model, model)

    def panels(position: float, height: int) -> list[Panel]:
        left, right = pair.faces_at(position, own.views.at_most(height))
        return [
            Panel(setting_text(own.job.parameters, name), (left,), "As in the window"),
            Panel(setting_text(other, name), (right,), "The other value"),
            Panel(DIFFERENCE, (difference(left, right),)),
        ]

    yield panels
    found = changes(own.model, model, report)
    if found:
        yield float(own.model.position_of(found[0].point))
    yield (where := where_changed(found))
    yield f"{where} {hidden_error(own, varied, found, report)}"
