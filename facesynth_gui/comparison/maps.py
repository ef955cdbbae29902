"""The map as each algorithm draws it, without and with the auxiliary samples."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from facesynth.base.progress import Report
from facesynth.core.snapshot import Snapshot
from facesynth.learning.job import Result
from facesynth_gui.comparison.map_grid import MapGrid
from facesynth_gui.comparison.page import MethodMenu, Page
from facesynth_gui.exports import FIGURES, Exports
from facesynth_gui.inspection.inspector import Inspector
from facesynth_gui.views.parts import action, button, column, row

if TYPE_CHECKING:
    from facesynth.evaluation.maps import DrawnMap


class MapsPage(Page):
    def __init__(self, inspector: Inspector, methods: MethodMenu, exports: Exports) -> None:
        super().__init__(inspector.state, methods)
        self._inspector, self._exports = inspector, exports
        self.grid = MapGrid(inspector)
        self.export = action(self, "Export figure…", self._export, picture="export")
        tools = (button(each, with_text=True) for each in (self.grid.thumbnails, self.export))
        self.setLayout(column(row(self.progress, *tools), self.grid))
        self.describe(
            "The numbers are trustworthiness: 1 if neighbours on the map are all neighbours as "
            "images. Compare the two rows by that of the photos."
        )
        self.state.task_queue.changed.connect(self._enable)

    def inputs(self, result: Result) -> object:
        return result.job.loaded, self.state.choices

    def start(self, result: Result) -> None:
        from facesynth.evaluation.maps import ALGORITHMS

        assert result.model
        self.grid.begin(result.model.samples, len(ALGORITHMS))
        self.worker.stream("Drawing the maps", partial(_maps, result.model.state), self._take)

    def clear(self) -> None:
        self.grid.begin(None, 0)
        self._enable()

    def is_unfinished(self) -> bool:
        return not self.grid.is_full

    def _take(self, drawn: DrawnMap) -> None:
        self.grid.add(drawn)
        self._enable()

    def _enable(self) -> None:
        self.export.setEnabled(self.grid.is_full and not self.state.task_queue.busy)

    def _export(self) -> None:
        maps, links, chosen = self.grid.maps, self.grid.links, set(self._inspector.chosen)

        def write(path: Path, report: Report) -> None:
            from facesynth.evaluation.map_figures import maps_figure
            from facesynth.export.printing import save_figure

            save_figure(maps_figure(maps, links, chosen), path, overwrite=True)

        self._exports.to_file("maps", FIGURES, write)


def _maps(state: Snapshot, report: Report) -> Iterator[DrawnMap]:
    from facesynth.evaluation.maps import each_map

    return each_map(state, report)
