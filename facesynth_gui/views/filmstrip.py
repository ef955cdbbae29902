"""The photos in pose order, and after them those that were set aside."""

from collections.abc import Callable
from dataclasses import dataclass

from PyQt6.QtCore import QModelIndex, QRectF, QSize, Qt, pyqtSignal
from PyQt6.QtGui import QColor, QDropEvent, QHideEvent, QPainter, QPixmap, QShowEvent
from PyQt6.QtWidgets import QListWidgetItem

from facesynth.inspection.photos import merged, short_name
from facesynth_gui import theme
from facesynth_gui.state import State
from facesynth_gui.views import painting
from facesynth_gui.views.cells import Cells
from facesynth_gui.views.parts import action, as_tooltip

_PICTURE = 64
_CAPTION = 17
_PAD = 3
_REASON = 124
_NARROWEST, _WIDEST = 44, 84


@dataclass(frozen=True)
class _Frame:
    name: str
    photo: int | None = None
    """Its row among the samples. None if it was set aside."""
    mirror_of: str | None = None
    reason: str = ""

    @property
    def caption(self) -> str:
        return short_name(self.mirror_of or self.name)

    @property
    def description(self) -> str:
        if self.photo is None:
            return f"{self.name} was set aside: {self.reason}. Click to bring it back."
        return f"{self.name} (a mirror image, not a photo)" if self.mirror_of else self.name


class Filmstrip(Cells):
    hiding_wanted = pyqtSignal(str)

    def __init__(self, state: State) -> None:
        super().__init__(state, "Photos")
        self._frames: list[_Frame] = []
        self._merged: list[str] = []
        self._pictures: dict[str, QPixmap] = {}
        self._lit: set[str] = set()
        self._is_following = False
        self.setFlow(Cells.Flow.LeftToRight)
        self.setResizeMode(Cells.ResizeMode.Adjust)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(_PICTURE + _CAPTION + 2 * _PAD + 8)
        self.setDragDropMode(Cells.DragDropMode.InternalMove)

        self.leave_out = action(self, "&Leave Photo Out", self._leave_out)
        self.leave_out.setShortcuts(["Del", "Backspace"])  # A Mac's delete key is the second.
        self.earlier = action(self, "Move Photo &Earlier", lambda: self._nudge(-1), "Ctrl+[")
        self.later = action(self, "Move Photo La&ter", lambda: self._nudge(1), "Ctrl+]")
        self.own_order = action(self, "Keep &My Order", self._keep_order)
        self.found_order = action(self, "Restore the &Found Order", self._restore_order)
        self.hide_photo = action(self, "&Hide This Photo and Guess It", self._hide, "Ctrl+G")
        self.unmerge = action(self, "&Bring Back Merged Duplicates", self._unmerge)
        self.addActions([self.leave_out, self.unmerge, self.earlier, self.later])
        self.addActions([self.own_order, self.found_order, self.hide_photo])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

        self.currentRowChanged.connect(self._visit)
        self.pressed.connect(lambda: state.probe.play(False))
        self.clicked.connect(self._activate)
        self.activated.connect(self._activate)
        state.photos_changed.connect(self._show)
        state.choices_changed.connect(self._enable)
        state.probe.moved.connect(self._follow)
        self._enable()

    @property
    def captions(self) -> list[str]:
        return [frame.caption for frame in self._frames]

    @property
    def photo(self) -> str | None:
        """The name of the current photo, unless it is a mirror image or was set aside."""
        frame = self._current()
        return frame.name if frame and frame.photo is not None and not frame.mirror_of else None

    def sample(self, row: int) -> int | None:
        return self._frames[row].photo

    def cell_size(self, row: int) -> QSize:
        frame = self._frames[row]
        asides = len(self._state.result.views.photos.set_aside) if self._state.result else 0
        share = (self.width() - 2 - asides * _REASON) // len(self._frames) - 2 * _PAD
        across = min(max(share, _NARROWEST), _WIDEST)
        extra = _REASON if frame.photo is None else 0
        return QSize(across + extra + 2 * _PAD, _PICTURE + _CAPTION + 2 * _PAD)

    def draw(self, painter: QPainter, row: int, box: QRectF) -> None:
        frame, colours = self._frames[row], theme.colours()
        is_aside, is_lit = frame.photo is None, frame.name in self._lit
        inner = box.adjusted(_PAD, _PAD, -_PAD - is_aside * _REASON, -_PAD - _CAPTION)
        if is_aside:
            painting.fill(painter, box.adjusted(1, 0, -1, 0), QColor(colours.window), 7)
        elif frame.name in self._hovered_photos():
            painting.fill(painter, box, QColor(colours.tint), 7)
        if frame.name not in self._pictures:
            self._pictures[frame.name] = painting.pixmap(self._state.thumbnails[frame.name])
        picture = self._pictures[frame.name]
        place = painting.fitted(picture, inner)
        painter.setOpacity(0.35 if is_aside else 1)
        painting.draw_picture(painter, picture, place)
        painter.setOpacity(1)
        if is_lit:
            painting.outline(
                painter, place.adjusted(-2, -2, 2, 2), painting.pen(colours.accent, 2), 7
            )
        painting.shrink_font(painter, 0.8)
        caption = QRectF(box.left(), inner.bottom() + 3, inner.width() + 2 * _PAD, _CAPTION)
        ink = colours.accent if is_lit else colours.muted
        # Names differ at their ends, just before the suffix.
        end = painter.fontMetrics().elidedText(
            frame.caption, Qt.TextElideMode.ElideLeft, int(caption.width()) - 2 * _PAD
        )
        painting.draw_line(painter, end, caption, ink, painting.CENTRE)
        if frame.mirror_of:
            painting.draw_caption(painter, "mirror", place, 3)
        if is_aside:
            text = QRectF(inner.right() + 6, inner.top(), _REASON - 10, inner.height())
            painting.draw_paragraph(painter, f"Set aside: {frame.reason}.", text, colours.text)
            link = QRectF(text.left(), caption.top(), text.width(), _CAPTION)
            painting.draw_line(painter, "Bring back", link, colours.accent)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._enable()

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._enable()

    def dropEvent(self, event: QDropEvent | None) -> None:
        assert event
        onto = self.indexAt(event.position().toPoint())
        self._move(lambda place: onto.row() if onto.isValid() else self.count())
        # The rows follow the state, so the list itself must move nothing.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(Cells.State.NoState)

    def _hovered_photos(self) -> tuple[str, ...]:
        model, sample = self._state.model, self._probe.hovered
        return model.samples.recipes[sample].photos if model and sample is not None else ()

    def _show(self) -> None:
        assert self._state.result
        views = self._state.result.views
        photos = views.photos.photos
        current, before = self._current(), self._names()
        self._is_following = True
        self.clear()
        self._pictures.clear()
        self._merged = merged(self._state.result)
        self._frames = [_Frame(photos[i].name, i, photos[i].mirror_of) for i in views.layout.order]
        self._frames += [_Frame(a.photo.name, reason=a.reason) for a in views.photos.set_aside]
        for frame in self._frames:
            QListWidgetItem(frame.description, self).setToolTip(as_tooltip(frame.description))
        self._is_following = False
        names = self._names()
        if current and current.name in names and names != before and set(names) == set(before):
            self._probe.go_to_position(names.index(current.name))
        self._enable()

    def _follow(self) -> None:
        face, model = self._probe.face, self._probe.model
        lit = {part.recipe.photo for part in face.ingredients if part.weight} if face else set()
        if lit != self._lit:
            self._lit = lit
            self.redraw()
        if model and self.state() is Cells.State.NoState and not self._is_on_aside():
            self._is_following = True
            self.setCurrentRow(round(self._probe.position) % len(model.views.index))
            self._is_following = False

    def _is_on_aside(self) -> bool:
        frame = self._current()
        return self.hasFocus() and frame is not None and frame.photo is None

    def _current(self) -> _Frame | None:
        return self._frames[self.currentRow()] if self.currentRow() >= 0 else None

    def _visit(self) -> None:
        frame = None if self._is_following else self._current()
        if frame and frame.photo is not None:
            self._probe.go_to_photo(frame.photo)
        self._enable()

    def _activate(self, index: QModelIndex) -> None:
        frame = self._frames[index.row()]
        if frame.photo is None:
            self._state.bring_back(frame.name)
        else:
            self._probe.go_to_photo(frame.photo)

    def _can_reorder(self) -> bool:
        return self._state.result is not None and self._state.result.views.layout.is_path

    def _enable(self) -> None:
        """The keys work from anywhere in the window, so only while the photo is on show."""
        is_photo = self.photo is not None and self.isVisible()
        self.hide_photo.setEnabled(is_photo)
        self.leave_out.setEnabled(is_photo)
        self.earlier.setEnabled(is_photo and self._can_reorder())
        self.later.setEnabled(is_photo and self._can_reorder())
        self.unmerge.setVisible(bool(self._merged))
        self.own_order.setEnabled(self._state.result is not None)
        self.found_order.setEnabled(bool(self._state.choices.edits.order))

    def _leave_out(self) -> None:
        self._state.leave_out(self._frames[self.currentRow()].name)

    def _unmerge(self) -> None:
        self._state.bring_back(*self._merged)

    def _hide(self) -> None:
        self.hiding_wanted.emit(self.photo)

    def _nudge(self, step: int) -> None:
        self._move(lambda place: place + step)

    def _move(self, destination: Callable[[int], int]) -> None:
        """Move the current photo. The rows lag while relearning, so an order on its way counts."""
        frame, result, names = self._current(), self._state.result, self._names()
        if not (frame and result and frame.name in names and self._can_reorder()):
            return
        chosen = self._state.choices.edits.order
        if chosen != result.job.edits.order and set(chosen) == set(names):
            names = list(chosen)
        place = names.index(frame.name)
        to = min(max(destination(place), 0), len(names) - 1)
        if to != place:
            names.insert(to, names.pop(place))
            self._state.set_edits("Reorder Photos", order=tuple(names))

    def _names(self) -> list[str]:
        return [frame.name for frame in self._frames if frame.photo is not None]

    def _keep_order(self) -> None:
        """The order of the photos' names, or of a clip's frames."""
        assert self._state.result
        names = tuple(photo.name for photo in self._state.result.job.loaded.photos)
        layout = self._state.choices.edits.layout
        self._state.set_edits(
            "Keep My Order", order=names, layout=None if layout == "sheet" else layout
        )

    def _restore_order(self) -> None:
        self._state.set_edits("Restore Order", order=())
