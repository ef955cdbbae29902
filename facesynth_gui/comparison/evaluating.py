"""Table 1's experiment: every inner photo is hidden in turn."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from PyQt6.QtWidgets import QPushButton, QStackedWidget, QWidget

from facesynth.base.progress import Report
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.results import Score, error_by_pose, summarize
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, Result
from facesynth_gui.comparison.hiding import PROTOCOLS
from facesynth_gui.comparison.page import MethodMenu, Page
from facesynth_gui.comparison.scores import ErrorPlot, ScoreTable
from facesynth_gui.exports import FIGURES, Exports
from facesynth_gui.state import State
from facesynth_gui.views import painting
from facesynth_gui.views.parts import STRETCH, action, button, choice, column, label, named, row

_FORMATS = {".csv": "CSV table", ".json": "JSON"}
_INVITATION = (
    "Evaluate hides each inner photo in turn, relearns without it and scores every method's guess."
    "\nIt carries on while you look at other pages. Fewer methods take less time."
)


class EvaluationPage(Page):
    """It starts only when asked. Finished scores outlive a change, marked as out of date."""

    def __init__(self, state: State, methods: MethodMenu, exports: Exports) -> None:
        super().__init__(state, methods)
        self._exports = exports
        self.scores: list[Score] = []
        self.go = named(QPushButton("Evaluate"), "Evaluate")
        self.go.setDefault(True)
        self.people = choice("Whose photos", ("These photos", "Everyone in the data set"))
        labels = "Both protocols", *(each.label for each in Protocol)
        self.protocols = choice("Protocols", labels, PROTOCOLS)
        self.export_scores = action(self, "Export scores…", self._save_scores, picture="export")
        self.export_plot = action(self, "Export plot…", self._save_plot, picture="export")
        self.table = ScoreTable()
        self._plot_column = column()
        invitation, results = label(_INVITATION, "muted"), QWidget()
        invitation.setAlignment(painting.CENTRE)
        invitation.setWordWrap(True)
        saves = (button(each, with_text=True) for each in (self.export_scores, self.export_plot))
        halves = row(column(self.table, row(*saves, STRETCH)), self._plot_column, spacing=20)
        halves.setStretch(0, 5)
        halves.setStretch(1, 6)
        results.setLayout(halves)
        self._body = QStackedWidget()
        self._body.addWidget(invitation)
        self._body.addWidget(results)
        controls = row(self.people, self.protocols, self.go, self.progress, spacing=8)
        self.setLayout(column(controls, self._body))
        self.go.clicked.connect(self._evaluate)
        for worker in self.worker, state.learner, state.task_queue:
            worker.changed.connect(self._enable)

    @cached_property
    def plots(self) -> dict[Protocol, ErrorPlot]:
        """They are most of the cost of building Compare, so they wait for the first scores."""
        plots = {
            each: ErrorPlot(f"{each.label}: mean squared error by pose", self.state.methods)
            for each in Protocol
        }
        for plot in plots.values():
            self._plot_column.addWidget(plot)
        return plots

    def start(self, result: Result) -> None:
        self._enable()

    def clear(self) -> None:
        self.describe(
            "Out of date: these scores are from before your last change" * bool(self.scores)
        )
        self._enable()

    def is_unfinished(self) -> bool:
        return False

    def _enable(self) -> None:
        self.people.setVisible(self.state.origin.catalogue is not None)
        self.go.setEnabled(self.state.is_final and not self.worker.busy)
        for command in self.export_scores, self.export_plot:
            command.setEnabled(bool(self.scores) and not self.state.task_queue.busy)

    def _evaluate(self) -> None:
        result, origin, place = self.state.result, self.state.origin, self.protocols.currentIndex()
        assert result
        everyone = bool(origin.catalogue and self.people.currentIndex())
        protocols = [list(Protocol)[place - 1]] if place else list(Protocol)
        task = partial(_scores, result.job, origin.source, everyone, self.methods.chosen, protocols)
        self.protocols.setFocus()  # Esc must still reach the page once the button is disabled.
        self.run("Evaluating", task, self._show)

    def _show(self, scores: list[Score]) -> None:
        self.scores, summaries = scores, summarize(scores)
        self.table.show_summaries(summaries, self.state.methods)
        for protocol, plot in self.plots.items():
            plot.show_errors(error_by_pose(scores, protocol))
        self._body.setCurrentIndex(1)
        people, photos = summaries[0].people, summaries[0].photos
        spread = f" of {people} people, ± across people" if people > 1 else ""
        self.describe(f"{photos} hidden photo{'s' * (photos > 1)}{spread}")
        self._enable()

    def _save_scores(self) -> None:
        scores = self.scores

        def write(path: Path, report: Report) -> None:
            from facesynth.evaluation.saving import save_scores

            save_scores(scores, path, overwrite=True)

        self._exports.to_file("scores", _FORMATS, write)

    def _save_plot(self) -> None:
        scores = self.scores

        def write(path: Path, report: Report) -> None:
            from facesynth.evaluation.figures import error_figure
            from facesynth.export.printing import save_figure

            save_figure(error_figure(scores), path, overwrite=True)

        self._exports.to_file("errors", FIGURES, write)


def _scores(
    job: Job,
    source: Source,
    everyone: bool,
    methods: tuple[str, ...],
    protocols: list[Protocol],
    report: Report,
) -> list[Score]:
    """Edits name one person's photos, so a run over everyone takes only the parameters."""
    from facesynth.evaluation.experiment import evaluate, open_people, people_in

    jobs = {next(iter(people_in(source))): job}
    if everyone:
        people = open_people(replace(source, person=None), job.parameters, report)
        jobs = {name: opened.job for name, opened in people.items()}
    return evaluate(jobs, methods, protocols, report)
