"""What is being done, or else what was learned."""

from PyQt6.QtWidgets import QSizePolicy, QStatusBar

from facesynth_gui.state import State
from facesynth_gui.views.parts import action, label
from facesynth_gui.views.progress import Progress


class StatusBar(QStatusBar):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.cancel = action(self, "&Cancel", self._cancel, "Esc")
        self.relearn = action(self, "Learn &Again", state.relearn, "Ctrl+R")
        self.text = label(style="muted")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.text.setIndent(12)
        self.job = Progress(self.cancel, self.relearn)
        self.job.setContentsMargins(0, 0, 8, 0)
        self.addWidget(self.text, 1)
        self.invitation = label("Drop your own photos or a video on this window", "muted")
        self.addPermanentWidget(self.invitation)
        self.addPermanentWidget(self.job)
        self.setSizeGripEnabled(False)
        self.setFixedHeight(self.fontMetrics().height() + 14)
        state.learner.changed.connect(self._show)
        state.task_queue.changed.connect(self._show)
        self._show()

    def flash(self, text: str) -> None:
        """Say that something is done, until the next job starts."""
        self.text.setText(text)

    def _cancel(self) -> None:
        was_opening = self._state.is_being_replaced
        self._state.cancel()
        if was_opening and not self._state.is_being_replaced:
            self.flash("Stopped opening. These are still the earlier photos.")

    def _show(self) -> None:
        state = self._state
        worker = state.task_queue if state.task_queue.busy else state.learner
        meanwhile = (
            " The earlier photos are shown until the new ones are ready." * state.is_being_replaced
        )
        self.text.setText(f"{worker.doing}…{meanwhile}" if worker.busy else self._summary())
        self.job.show_job(worker, bool(state.result) and not state.is_final)
        self.relearn.setEnabled(state.result is not None)
        self.cancel.setEnabled(worker.busy)
        self.invitation.setVisible(
            not (worker.busy or state.origin.source.paths or state.origin.project)
        )

    def _summary(self) -> str:
        result = self._state.result
        if not self._state.is_final:
            return "Stopped before learning was finished" if result else ""
        if not (result and result.model):
            return ""
        from facesynth.inspection.words import unsettled

        snapshot = result.model.state
        rounds = f"{snapshot.iteration} iteration{'s' * (snapshot.iteration != 1)}"
        layout = result.views.layout
        kept = (
            f"{len(layout.order)} photos in a {layout.name}. "
            f"{snapshot.kept.sum():,} of {len(snapshot.kept):,} samples kept after {rounds}"
        )
        return f"{kept}. {warning}" if (warning := unsettled(snapshot, result.job.edits)) else kept
