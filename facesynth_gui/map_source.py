"""All that a map needs in order to draw."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, pyqtSignal

from facesynth.base.arrays import Image

if TYPE_CHECKING:
    from facesynth.core.snapshot import Snapshot


class MapSource(QObject):
    map_changed = pyqtSignal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.snapshot: Snapshot | None = None
        """What the map shows. Every sample has a place in it."""
        self.thumbnails: dict[str, Image] = {}
        """By the photos' names."""

    def show(self, snapshot: Snapshot | None) -> None:
        self.snapshot = snapshot
        self.map_changed.emit()


def is_like(one: Snapshot, other: Snapshot) -> bool:
    """Whether a point means about the same on both maps."""
    return one.parameters.method == other.parameters.method and one.samples is other.samples
