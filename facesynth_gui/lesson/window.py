"""The lesson's own window. It only reads the user's work, so leaving has nothing to put back."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from string import Template

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PyQt6.QtWidgets import QLayout, QProgressBar, QWidget

from facesynth.learning.job import Job
from facesynth.teaching.course import as_taught
from facesynth.teaching.materials import Materials, gather
from facesynth.teaching.text import Script, Tables, Words
from facesynth_gui import theme
from facesynth_gui.lesson.controls import check_only, push
from facesynth_gui.lesson.prose import PROMPTS, Caption, Prose
from facesynth_gui.lesson.stage import Stage
from facesynth_gui.lesson.steps import STEPS
from facesynth_gui.lesson.steps.step import Step
from facesynth_gui.state import State
from facesynth_gui.views.parts import STRETCH, ZOOM_KEYS, column, label, named, row
from facesynth_gui.worker import Worker

_DESIGN = 1280, 720
_TYPE = 18
"""In pixels, in a window of the `_DESIGN` size."""
_PRESENTING = 1.17
_STYLE = Template((Path(__file__).parent / "style.qss").read_text("utf-8"))
_ZOOM_STEP = 1.4


class LessonWindow(QWidget):
    left = pyqtSignal()

    def __init__(
        self,
        work: State,
        text: Tables,
        made: Materials | None,
        workers: Sequence[Worker],
        parent: QWidget,
    ) -> None:
        """One worker gathers the materials, and the other serves the steps' controls."""
        super().__init__(parent, Qt.WindowType.Window)
        self._work, self._text, self._words = work, text, Words(text["window"])
        self.materials = made or Materials()
        self.index = 0
        self.step: Step | None = None
        """None while the step at `index` waits for its materials."""
        self._steps: dict[int, Step] = {}
        self._taught: Job | None = None
        self._trouble = ""
        self._look = 0, False
        self.worker, relearner = workers

        self.title = Caption(lines=1.05, scale=1.55, bold=True)
        self.prose = Prose(self._words)
        self.stage = Stage(text, relearner)
        self.hints = Caption(lines=1.05, scale=0.7)
        self.hints.say(self._words("keys"))
        self.notice = label()
        self._progress = named(QProgressBar(), self._words("waiting"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._lay_out()
        self._bind_keys()

        self.setObjectName("lesson")
        self.setWindowTitle(self._words("title"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.worker.changed.connect(self._show_wait)
        for worker in (*workers, work.learner):
            worker.failed.connect(self._fail)
        work.map_changed.connect(self._keep_up)
        self._restyle()
        self._gather()

    def go_to(self, index: int) -> None:
        """Steps count from 0."""
        if not 0 <= index < len(STEPS):
            return
        if self.step:
            self.step.leave()
        self.index, kind = index, STEPS[index]
        words = self.materials.words(self._text, kind.key)
        if index not in self._steps and kind.is_ready(self.materials):
            self._steps[index] = kind(self.stage, self.materials, words)
        self.step = self._steps.get(index)
        script = words.script if self.step else Script()
        self.title.say(f"{index + 1}  {script.title}" if self.step else self._words("title"))
        self.prose.say(script, self.materials.equations.get(kind.key, []))
        self.prose.setVisible(self.step is not None)
        self.ask.setEnabled(self.step is not None)
        self._name_next_prompt()
        check_only(self.dots[index], among=self.dots)
        self.back.setEnabled(index > 0)
        self.next.setEnabled(index < len(STEPS) - 1)
        self.stage.setVisible(self.step is not None)
        self._waiting.setVisible(self.step is None)
        self._show_wait()
        if self.step:
            self.step.enter()
        self.setFocus()

    def show_next_prompt(self) -> None:
        """From the thing to try to the exercise, then to its answer, and round again."""
        self.prose.show_prompt(self._next_prompt)
        self._name_next_prompt()

    @property
    def _next_prompt(self) -> str:
        return PROMPTS[(PROMPTS.index(self.prose.prompt) + 1) % len(PROMPTS)]

    def _name_next_prompt(self) -> None:
        self.ask.setText(self._words(self._next_prompt).replace("&", "&&"))
        self.ask.setAccessibleName(self._words(self._next_prompt))

    def present(self, presenting: bool) -> None:
        """Full screen, larger, in pure black and white, with the keys for the row of steps."""
        self._footer.setVisible(not presenting)
        self.stop_presenting.setVisible(presenting)
        self.hints.setVisible(presenting)
        others = self.windowState() & ~Qt.WindowState.WindowFullScreen
        self.setWindowState(others | Qt.WindowState.WindowFullScreen if presenting else others)
        self._restyle()
        self.setFocus()

    @property
    def is_presenting(self) -> bool:
        return self._footer.isHidden()

    def _keep_up(self) -> None:
        if (result := self._work.result) and as_taught(result.job) != self._taught:
            self._gather()

    def _gather(self) -> None:
        """Start on the main window's photos, if it has some. The first steps need none."""
        self.materials = replace(self.materials, course=None)
        self.stage.relearner.cancel()
        self._trouble = ""
        for index in [i for i, step in self._steps.items() if not step.is_ready(self.materials)]:
            self._steps.pop(index).controls.deleteLater()
        if not (self.step and self.step.is_ready(self.materials)):
            self.go_to(self.index)
        result = self._work.result
        self._taught = as_taught(result.job) if result else None
        self.worker.stream_paced(
            "", partial(gather, result, self._text, self.materials), self._take
        )

    def _take(self, materials: Materials) -> None:
        if materials.course and not self.materials.course:
            self.stage.chart.load(self._work.thumbnails)
        self.materials = materials
        if not self.step:
            self.go_to(self.index)

    def _fail(self, message: str) -> None:
        self._trouble = message
        self.stage.readout.say(message)
        self._show_wait()

    def _show_wait(self) -> None:
        self.notice.setText(self._trouble or f"{self._words('waiting')}\n{self.worker.doing}")
        self._progress.setVisible(not self._trouble)
        self._progress.setValue(round(100 * self.worker.fraction))

    def _lay_out(self) -> None:
        words = self._words
        self.back = push(words("back"), lambda: self.go_to(self.index - 1))
        self.next = push(words("next"), lambda: self.go_to(self.index + 1))
        self.next.setDefault(True)
        self.dots = [push(str(i + 1), partial(self.go_to, i), True) for i in range(len(STEPS))]
        for number, dot in enumerate(self.dots, start=1):
            named(dot, words("step", number=number, count=len(STEPS))).setObjectName("dot")
        self.ask = push(words("exercise"), self.show_next_prompt)
        self.ask.setObjectName("ask")
        self.start_presenting = push(words("present"), partial(self.present, True))
        self.stop_presenting = push(words("stop_presenting"), partial(self.present, False))
        self.leave = push(words("leave"), self.close)
        self._footer = QWidget()
        self._footer.setObjectName("footer")
        self._footer.setLayout(
            row(
                *(self.leave, self.start_presenting, self.ask, STRETCH),
                *(*self.dots, STRETCH),
                *(self.back, self.next),
            )
        )

        self.notice.setWordWrap(True)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._progress.setTextVisible(False)
        self._waiting = QWidget()
        self._waiting.setLayout(column(STRETCH, self.notice, self._progress, STRETCH, spacing=16))
        body = row(self.prose, self.stage, self._waiting, spacing=28)
        for part, share in enumerate((33, 67, 67)):
            body.setStretch(part, share)
        head = row(self.title, self.stop_presenting)
        page = column(head, body, self._footer, self.hints, spacing=14)
        page.setStretch(1, 1)
        page.setContentsMargins(28, 16, 28, 16)
        page.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(page)
        self.setMinimumSize(800, 450)
        buttons = self.ask, *self.dots, self.back, self.next, self.start_presenting, self.leave
        stops: list[QWidget] = [self, *self.stage.plots, *buttons, self.stop_presenting]
        for before, after in pairwise(stops):
            self.setTabOrder(before, after)
        self.stop_presenting.hide()
        self.hints.hide()

    def _bind_keys(self) -> None:
        commands: dict[tuple[str, ...], Callable[[], object]] = {
            ("Right", "PgDown"): lambda: self.go_to(self.index + 1),
            ("Left", "PgUp"): lambda: self.go_to(self.index - 1),
            ("Home", "P"): partial(self.go_to, 0),
            ("End",): partial(self.go_to, len(STEPS) - 1),
            ("E",): self.show_next_prompt,
            ("F5", "Shift+F5", "F"): lambda: self.present(not self.is_presenting),
            ("Esc",): lambda: self.present(False) if self.is_presenting else self.close(),
            **{(str(i + 1),): partial(self.go_to, i) for i in range(len(STEPS))},
        }
        for keys, command in commands.items():
            shortcut = QShortcut(self)
            shortcut.setKeys(list(map(QKeySequence, keys)))
            shortcut.activated.connect(command)

    def _restyle(self) -> None:
        scale = min(self.width() / _DESIGN[0], self.height() / _DESIGN[1])
        size = max(round(_TYPE * scale * (_PRESENTING if self.is_presenting else 1)), 11)
        if self._look == (size, self.is_presenting):
            return
        self._look, colours = (size, self.is_presenting), theme.colours()
        if self.is_presenting:
            colours = replace(colours, text="#ffffff" if colours is theme.DARK else "#000000")
        knob = 2 * round(0.45 * size)
        lengths = {"type": size, "small": round(0.85 * size), "knob": knob, "radius": knob // 2 + 2}
        self.setStyleSheet(_STYLE.substitute(asdict(colours), **lengths, overhang=knob // 2))
        for caption in (self.title, self.stage.readout, self.hints):
            caption.set_type_size(size)
        self.stage.magnify(size / _TYPE * 1.05)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._restyle()

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        """Up and Down work the step's main slider, and + and - zoom its map."""
        if not (event and self.step):
            return
        chart = self.stage.chart
        if (steps := ZOOM_KEYS.get(event.key())) and chart.isVisible():
            chart.zoom(_ZOOM_STEP**steps, chart.pointer)
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step.slider.bar.keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent | None) -> None:
        self._work.map_changed.disconnect(self._keep_up)
        if self.step:
            self.step.leave()
        self.worker.cancel()
        self.stage.stop()
        self.left.emit()
