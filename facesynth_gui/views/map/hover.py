"""The card that shows the sample under the pointer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QColor, QPainter, QPixmap

from facesynth_gui import theme
from facesynth_gui.views import painting
from facesynth_gui.views.map.overlays import ProbeOverlay

if TYPE_CHECKING:
    from facesynth.core.snapshot import Snapshot

_SIDE = 92
_TEXT = 190
_PAD = 8


def describe(snapshot: Snapshot, sample: int) -> str:
    """How a sample was made, and what became of it."""
    from facesynth.core.snapshot import Reason

    recipe = snapshot.samples.recipes[sample]
    original = snapshot.samples.views.photo(recipe.photo).mirror_of
    made = recipe.moves or (f"mirror image of {original}" if original else "as photographed")
    lines = [made[0].upper() + made[1:]]
    if snapshot.samples.is_outlier[sample]:
        lines.append(f"Removed: {snapshot.samples.views.verdicts[recipe.photo].reason}")
    elif not snapshot.kept[sample]:
        why = Reason(snapshot.reasons[sample]).label
        lines.append(f"Removed in iteration {snapshot.removed_in[sample]}: {why}")
    return "\n".join(lines)


class HoverCard(ProbeOverlay):
    text = ""
    _picture: QPixmap | None = None

    def listen(self) -> None:
        self.probe.hover_changed.connect(self._look_up)

    def _look_up(self) -> None:
        snapshot, sample = self.source.snapshot, self.probe.hovered
        self.text, self._picture = "", None
        if snapshot and sample is not None:
            recipe = snapshot.samples.recipes[sample]
            self._picture = painting.pixmap(snapshot.samples.render(recipe, 2 * _SIDE))
            self.text = describe(snapshot, sample)
        self.refresh()

    def draw(self, painter: QPainter, snapshot: Snapshot) -> None:
        sample, colours = self.probe.hovered, theme.colours()
        if sample is None or not self._picture:
            return
        at = self.pixel(snapshot.embedding[sample])
        painter.setPen(painting.pen(colours.accent, 2))
        painter.drawEllipse(at, 9.0, 9.0)

        name = snapshot.samples.recipes[sample].photo
        widest = max(map(painter.fontMetrics().horizontalAdvance, [name, *self.text.splitlines()]))
        width = min(widest + 4, _TEXT)
        card = QRectF(at.x() + 16, at.y() + 16, _SIDE + width + 3 * _PAD, _SIDE + 2 * _PAD)
        if card.right() > self.box.width():
            card.moveLeft(max(at.x() - 16 - card.width(), 1))
        if card.bottom() > self.box.height():
            card.moveTop(max(at.y() - 16 - card.height(), 1))
        painting.fill(painter, card.adjusted(-1, 1, 1, 3), QColor(0, 0, 0, 28), 10)
        painting.fill(painter, card, QColor(colours.card), 9)
        painting.outline(painter, card, painting.pen(colours.border), 9)
        frame = QRectF(card.left() + _PAD, card.top() + _PAD, _SIDE, _SIDE)
        painting.draw_picture(painter, self._picture, painting.fitted(self._picture, frame))
        title = QRectF(frame.right() + _PAD, frame.top(), width, 20)
        painting.draw_line(painter, name, title, colours.text)
        painting.shrink_font(painter, 0.92)
        body = QRectF(title.left(), title.bottom() + 2, width, _SIDE - 22)
        painting.draw_paragraph(painter, self.text, body, colours.muted, Qt.AlignmentFlag.AlignTop)
