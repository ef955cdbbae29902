"""If the last change mattered: the faces it changed most, and the error on hidden photos."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QWidget

from facesynth.base.progress import Report
from facesynth.learning.job import Result
from facesynth_gui.inspection.pictures import Pictures, paragraph
from facesynth_gui.state import State
from facesynth_gui.views.parts import choice, column, row

if TYPE_CHECKING:
    from facesynth.evaluation.effect import Change

_INVITATION = "Overrule a finding, force a sample or move the threshold, to see if it matters."
_FROM_PHOTOS = "Motion turns the head with the photos alone, and the same ones are in use."


class Effect(QWidget):
    """It compares the last two finished learns, and only while it is on show."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._worker = state, state.new_worker()
        self._before: Result | None = None
        self._after: Result | None = None
        self._is_started = False
        self._changes: list[Change] = []
        self.headline, self.verdict = paragraph("heading"), paragraph()
        self.pose = choice("Pose at which the face changes", ())
        self.pose.setMaximumWidth(220)
        self.pictures = Pictures("The face before and after the last change")
        header = row(self.headline, self.pose)
        header.setStretch(0, 1)
        self.setLayout(column(header, self.pictures, self.verdict))
        self.pose.currentIndexChanged.connect(self._show_faces)
        state.learner.changed.connect(self._follow)
        state.opened.connect(self._follow)
        self._clear(_INVITATION)
        self._follow()

    def showEvent(self, event: QShowEvent | None) -> None:
        self._follow()

    def _follow(self) -> None:
        state, result = self._state, self._state.result
        if not (result and state.is_final):
            self._clear("Relearning…" if state.learner.busy else _INVITATION)
            return
        if result is not self._after:
            is_comparable = self._after and _kept_alike(self._after) == _kept_alike(result)
            self._before, self._after = self._after if is_comparable else None, result
            self._clear(_INVITATION)
        if self._before and self.isVisible() and not self._is_started:
            self._is_started = True
            self.pictures.say("Comparing the faces…")
            self._worker.stream("Comparing", partial(_verdicts, self._before, result), self._take)

    def _clear(self, message: str) -> None:
        self._is_started, self._changes = False, []
        self._worker.cancel()
        self.pose.clear()
        self.pose.hide()
        self.headline.clear()
        self.verdict.clear()
        self.pictures.show_pictures({})
        self.pictures.say(message)

    def _take(self, news: list[Change] | str) -> None:
        from facesynth.evaluation.effect import where_changed

        if isinstance(news, str):
            self.verdict.setText(news)
            return
        self._changes, before, model = news, self._before, self._state.model
        assert before
        assert model
        has_same_photos = before.views.photos.names == model.views.photos.names
        self.headline.setText("The face changes most" if news else where_changed(news))
        self.verdict.setText("Hiding photos, to measure the error…")
        self.pictures.say(_FROM_PHOTOS if has_same_photos and model.samples.motion else "")
        self.pose.addItems(str(change.pose) for change in news)
        self.pose.setVisible(bool(news))

    def _show_faces(self, place: int) -> None:
        from facesynth.evaluation.effect import DIFFERENCE, difference

        if self._changes:
            old, new = self._changes[place].before, self._changes[place].after
            pictures = {"Before": old, "After": new, DIFFERENCE: difference(old, new)}
            self.pictures.show_pictures(pictures)


def _kept_alike(result: Result) -> tuple[object, ...]:
    """What two learns must share for their faces to be worth comparing pixel by pixel."""
    return result.job.loaded, result.job.parameters.method, result.job.edits.crop


def _verdicts(before: Result, after: Result, report: Report) -> Iterator[list[Change] | str]:
    from facesynth.evaluation.effect import changes, hidden_error

    assert before.model
    assert after.model
    yield (found := changes(before.model, after.model, report))
    yield str(hidden_error(before, after, found, report))
