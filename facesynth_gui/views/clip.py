"""The dialog in which a clip is trimmed and its key frames are picked."""

from collections.abc import Callable, Iterator
from functools import partial

from PyQt6.QtCore import QRectF, QSignalBlocker, pyqtSignal
from PyQt6.QtGui import QKeySequence, QPainter, QPaintEvent, QPixmap, QShortcut
from PyQt6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QPushButton, QWidget

from facesynth.base.arrays import Image
from facesynth.base.photos import WORKING_SIDE, Photo
from facesynth.base.progress import Report
from facesynth.inputs.source import MAX_PHOTOS, ClipUse, Source
from facesynth_gui.views import painting
from facesynth_gui.views.clip_timeline import ClipTimeline
from facesynth_gui.views.numbers import NumberField, WholeNumberField
from facesynth_gui.views.parts import STRETCH, column, label, named, note, row
from facesynth_gui.worker import Worker

_THUMBNAILS, _THUMBNAIL_SIDE = 32, 192
_SAME_FRAME = 0.012
"""Seconds. The playhead is on a key frame within this: less than a frame at 60 a second."""
_NOT_FOUND = "The project holds these frames, but not the clip. Find it to choose others."


class ClipDialog(QDialog):
    """It changes nothing itself: `wanted` is what the user has asked for."""

    search_wanted = pyqtSignal()

    def __init__(self, clip: ClipUse, frames: list[Photo], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Trim and Key Frames")
        self.clip, self._count, self._is_picked = clip, clip.key_frames, clip.is_picked
        self._chooser, self._browser, self._seeker = self._workers = [
            Worker(self) for _ in range(3)
        ]
        self.preview = _Preview()
        self.timeline = line = ClipTimeline(clip.duration)
        line.trim = clip.trim or line.trim
        line.thumbnails = {frame.time or 0: painting.pixmap(frame.pixels) for frame in frames}
        line.show_marks(list(line.thumbnails))
        self.ends = self._end_field(0, "Start"), self._end_field(1, "End")
        self.toggle, self.search = QPushButton(), QPushButton("Find the Clip…")
        self.automatic = named(QCheckBox("Automatic"), "Automatic", "As many as the motion needs.")
        self.count = named(WholeNumberField(), "Key frames", "Have this many chosen.")
        self.count.setRange(2, MAX_PHOTOS)
        self.count.setKeyboardTracking(False)
        self.status = note()
        self._lay_out()

        line.sought.connect(self._show_frame)
        line.trimmed.connect(self._trim)
        line.marks_moved.connect(lambda: self._pick(line.marks))
        line.toggled.connect(self.toggle.click)
        self.toggle.clicked.connect(self._toggle)
        for key in "Ins", "Del", "Backspace":
            QShortcut(QKeySequence(key), line, partial(self._press, adds=key == "Ins"))
        self.automatic.clicked.connect(
            lambda on: self._choose(None) if on else self._pick(line.marks)
        )
        self.count.valueChanged.connect(self._choose)
        self.search.clicked.connect(self.search_wanted)
        for worker in self._workers:
            worker.failed.connect(self.status.setText)
            self.finished.connect(worker.close)
        self._chooser.changed.connect(self._show_progress)
        line.time = line.marks[len(line.marks) // 2] if line.marks else 0
        self.use(clip)
        self._at_first = self.wanted

    @property
    def wanted(self) -> Source:
        line = self.timeline
        trim = None if line.trim == (0, line.duration) else line.trim
        if self._is_picked:
            return Source(trim=trim, frame_times=tuple(line.marks))
        return Source(key_frames=self._count, trim=trim)

    @property
    def is_changed(self) -> bool:
        return self.wanted != self._at_first

    @property
    def is_busy(self) -> bool:
        return any(worker.busy for worker in self._workers)

    def use(self, clip: ClipUse) -> None:
        """Without a path, the clip can only be looked at."""
        self.clip, is_found = clip, clip.path is not None
        self.timeline.is_editable = is_found
        for control in *self.ends, self.automatic, self.count:
            control.setEnabled(is_found)
        self.search.setVisible(not is_found)
        self.status.setText(clip.name if is_found else _NOT_FOUND)
        if is_found:
            times = [(index + 0.5) * clip.duration / _THUMBNAILS for index in range(_THUMBNAILS)]
            self._browser.stream("", partial(_frames, clip, times, _THUMBNAIL_SIDE), self._keep)
        self._show_frame()

    def look_for(self, task: Callable[[Report], ClipUse]) -> None:
        """Use the clip that the task finds, if it does."""

        def take(clip: ClipUse) -> None:
            self.use(clip)
            if not clip.path:
                self.status.setText(f"That file is not the {clip.name} of this project.")

        self._browser.call("", task, take)

    def _lay_out(self) -> None:
        kind = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kind.Ok | kind.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for push in self.toggle, self.search:
            push.setAutoDefault(False)
        trim = label("Start"), self.ends[0], label("End"), self.ends[1]
        frames = label("Key frames"), self.count, self.automatic, self.toggle
        foot = row(self.search, self.status, buttons, spacing=12)
        foot.setStretch(1, 1)
        controls = row(*trim, STRETCH, *frames, spacing=8)
        layout = column(self.preview, self.timeline, controls, foot, spacing=12)
        layout.setStretch(0, 1)
        layout.setContentsMargins(16, 12, 16, 16)
        self.setLayout(layout)
        self.resize(900, 620)
        self.timeline.setFocus()

    def _end_field(self, end: int, name: str) -> NumberField:
        def type_in(time: float) -> None:
            self.timeline.move_end(end, time)
            self._trim()

        field = named(NumberField(), f"{name} of the trim")
        field.setRange(0, self.timeline.duration)
        field.setSingleStep(0.1)
        field.setSuffix(" s")
        field.setKeyboardTracking(False)
        field.valueChanged.connect(type_in)
        return field

    def _trim(self) -> None:
        start, end = self.timeline.trim
        within = [mark for mark in self.timeline.marks if start <= mark <= end]
        if self._is_picked and len(within) >= 2:
            self._pick(within)
        else:
            self._choose(self._count)

    def _choose(self, count: int | None) -> None:
        self._count, self._is_picked = count, False
        self._chooser.call("Choosing", partial(_chosen, self.clip, self.wanted), self._show_marks)

    def _pick(self, marks: list[float]) -> None:
        start, end = self.timeline.trim
        self._chooser.cancel()
        self._is_picked = True
        self._show_marks([mark for mark in marks if start <= mark <= end])

    def _marks_elsewhere(self) -> list[float]:
        line = self.timeline
        return [mark for mark in line.marks if abs(mark - line.time) > _SAME_FRAME]

    def _is_on_a_mark(self) -> bool:
        return self._marks_elsewhere() != self.timeline.marks

    def _toggle(self) -> None:
        added = [] if self._is_on_a_mark() else [self.timeline.time]
        self._pick([*self._marks_elsewhere(), *added])

    def _press(self, adds: bool) -> None:
        if adds != self._is_on_a_mark():
            self.toggle.click()

    def _keep(self, frame: tuple[float, Image]) -> None:
        self.timeline.thumbnails.setdefault(frame[0], painting.pixmap(frame[1]))
        self.timeline.update()

    def _show_marks(self, marks: list[float]) -> None:
        self.timeline.show_marks(marks)
        self._show_controls()

    def _show_frame(self) -> None:
        """The nearest thumbnail stands in until the frame itself is decoded."""
        time, show = self.timeline.time, self.preview.show_picture
        show(self.timeline.thumbnail_near(time), time)
        if self.clip.path:
            task = partial(_frames, self.clip, [time], WORKING_SIDE)
            self._seeker.stream("", task, lambda frame: show(painting.pixmap(frame[1]), frame[0]))
        self._show_controls()

    def _show_controls(self) -> None:
        line, is_on_a_mark = self.timeline, self._is_on_a_mark()
        for field, time in zip(self.ends, line.trim, strict=True):
            with QSignalBlocker(field):
                field.setValue(time)
        with QSignalBlocker(self.count):
            self.count.setValue(len(line.marks))
        self.automatic.setChecked(self._count is None and not self._is_picked)
        self.toggle.setText("Remove Key Frame" if is_on_a_mark else "Add Key Frame")
        may = len(line.marks) > 2 if is_on_a_mark else line.trim[0] <= line.time <= line.trim[1]
        self.toggle.setEnabled(may and line.is_editable)

    def _show_progress(self) -> None:
        worker = self._chooser
        doing = f"{worker.doing}… {worker.fraction:.0%}"
        self.status.setText(doing if worker.busy else self.clip.name)


class _Preview(QWidget):
    """The frame at the playhead."""

    def __init__(self) -> None:
        super().__init__()
        self.picture: QPixmap | None = None
        self.caption = ""
        named(self, "Frame at the playhead")
        self.setMinimumHeight(160)

    def show_picture(self, picture: QPixmap | None, time: float) -> None:
        self.picture, self.caption = picture, f"{time:.2f} s"
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if self.picture:
            with QPainter(self) as painter:
                box = painting.fitted(self.picture, QRectF(self.rect()))
                painting.draw_picture(painter, self.picture, box)
                painting.draw_caption(painter, self.caption, box)


def _frames(
    clip: ClipUse, times: list[float], side: int, report: Report
) -> Iterator[tuple[float, Image]]:
    from facesynth.inputs.clips import open_clip, pictures_at, readable

    assert clip.path
    with readable(clip.name), open_clip(clip.path) as opened:
        for time, picture in pictures_at(opened, times, report):
            yield time, picture.shown(side)


def _chosen(clip: ClipUse, wanted: Source, report: Report) -> list[float]:
    from facesynth.inputs.clips import key_frames, readable

    assert clip.path
    with readable(clip.name):
        return [
            frame.time or 0 for frame in key_frames(clip.path, clip.name, wanted, report).photos
        ]
