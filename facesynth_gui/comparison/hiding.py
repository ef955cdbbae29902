"""One hidden photo: the truth, and each method's guess, difference and scores."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtWidgets import QCheckBox

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import as_bytes, resized
from facesynth.base.progress import Report
from facesynth.evaluation.protocol import Protocol
from facesynth.inspection.photos import short_name
from facesynth.learning.job import Result
from facesynth.methods import method_named
from facesynth_gui.comparison.page import MethodMenu, Page
from facesynth_gui.comparison.panels import Panel, Panels
from facesynth_gui.state import State
from facesynth_gui.views.parts import as_tooltip, button, choice, column, label, named, row

if TYPE_CHECKING:
    from facesynth.evaluation.hiding import KnownPlaces, Trial
    from facesynth.pose.posed_photos import PosedPhotos

PROTOCOLS = (
    "Paper's: the hidden photo's place on the map is known. "
    "Blind: nothing of it reaches learning, and the guess is midway between its neighbours."
)
_HEIGHT = 400
_FULL_SCALE = 64
"""The difference, in grey levels, at which its colour is strongest."""
_BRIGHTER, _DARKER = (255, 140, 40), (60, 150, 255)


class HidingPage(Page):
    def __init__(self, state: State, methods: MethodMenu) -> None:
        super().__init__(state, methods)
        self._known: KnownPlaces | None = None
        self._outcome: dict[Protocol, list[Panel]] = {}
        self._wanted = ""
        self.photo = choice("Photo to hide", ())
        self.photo.setMaximumWidth(260)
        self.protocol = choice("Protocol", (each.label for each in Protocol), PROTOCOLS)
        self.from_level = named(QCheckBox("From the level turn"), "From the level turn")
        self.from_level.setToolTip("Hide every tilted photo, so that this one is guessed by a nod.")
        self.from_level.hide()
        self.panels = Panels("Guesses of the hidden photo")
        controls = label("Hide", "muted"), self.photo, self.protocol, self.from_level, self.progress
        magnifier = button(self.panels.magnifier, with_text=True)
        self.setLayout(column(row(*controls, magnifier, spacing=8), self.panels))
        self.photo.currentIndexChanged.connect(lambda: self.hide_photo(self.photo.currentData()))
        self.protocol.currentIndexChanged.connect(self._show)
        self.from_level.toggled.connect(lambda: self.hide_photo(""))

    def hide_photo(self, name: str) -> None:
        self._wanted = name
        self._take({})
        self.restart()

    def start(self, result: Result) -> None:
        from facesynth.evaluation.hiding import inner_photos
        from facesynth.evaluation.tilted import tilted_photos

        tilted = tilted_photos(result.views)
        by_nod = bool(tilted) and self.from_level.isChecked()
        self.from_level.setVisible(bool(tilted))
        self.protocol.setHidden(by_nod)
        names = tilted if by_nod else list(inner_photos(result.views))
        if not self._wanted or (self._wanted not in result.views.index):
            self._wanted = names[len(names) // 2] if names else ""
        with QSignalBlocker(self.photo):
            self.photo.clear()
            for place, name in enumerate(names):
                self.photo.addItem(short_name(name), name)
                self.photo.setItemData(place, as_tooltip(name), Qt.ItemDataRole.ToolTipRole)
            self.photo.setCurrentIndex(self.photo.findData(self._wanted))
        if self._wanted not in names:
            which = f"{self._wanted} does not lie" if names else "No photo lies"
            self.panels.say(f"{which} between two other photos, so it cannot be guessed from them.")
        elif self._known:
            guess = _guessed_from_level if by_nod else _hidden
            self.run("Hiding the photo", partial(guess, self._known, self._wanted), self._take)
        else:
            self.run(
                "Learning", partial(_learn_places, result, self.methods.chosen), self._take_places
            )

    def clear(self) -> None:
        self._known = None
        self._take({})

    def is_unfinished(self) -> bool:
        return not (self._outcome or self.panels.message)

    def _take_places(self, known: KnownPlaces) -> None:
        self._known = known
        self.restart()

    def _take(self, outcome: dict[Protocol, list[Panel]]) -> None:
        self._outcome = outcome
        self.worker.cancel()
        self.panels.say("")
        self._show()

    def _show(self) -> None:
        self.panels.show_panels(self._outcome.get(list(Protocol)[self.protocol.currentIndex()], ()))
        key = "Beside each guess: orange where it is too bright, blue where it is too dark"
        self.describe(key if self._outcome else "")


def _learn_places(result: Result, methods: tuple[str, ...], report: Report) -> KnownPlaces:
    from facesynth.evaluation.hiding import learn_places

    return learn_places(result.job, methods, Protocol, report, result.views)


def _hidden(known: KnownPlaces, photo: str, report: Report) -> dict[Protocol, list[Panel]]:
    from facesynth.evaluation.hiding import hide

    return {p: _panels(trial, known.views) for p, trial in hide(known, photo, report).items()}


def _guessed_from_level(
    known: KnownPlaces, photo: str, report: Report
) -> dict[Protocol, list[Panel]]:
    from facesynth.evaluation.tilted import hide_tilted

    (trial,) = hide_tilted(known, [photo], report)
    return dict.fromkeys(Protocol, _panels(trial, known.views))


def _panels(trial: Trial, views: PosedPhotos) -> list[Panel]:
    shape = views.frame(views.at_most(_HEIGHT))
    beside = tuple(resized(views.photo(name).pixels, shape) for name in trial.between)
    panels = [
        Panel("The photos on either side", beside, " and ".join(map(short_name, trial.between))),
        Panel("The truth", (resized(trial.truth, shape),), short_name(trial.photo)),
    ]
    lowest = min(guess.mse for guess in trial.guesses.values())
    for name, guess in trial.guesses.items():
        images = resized(guess.image, shape), resized(_coloured(guess.difference), shape)
        scores = f"MSE {guess.mse:.1f} · {guess.psnr:.1f} dB · SSIM {guess.ssim:.3f}"
        is_best = guess.mse == lowest and len(trial.guesses) > 1
        title = method_named(name).title + ", lowest error" * is_best
        panels.append(Panel(title, images, scores, is_best))
    return panels


def _coloured(difference: Floats) -> Image:
    strength = np.minimum(np.abs(difference) / _FULL_SCALE, 1)[..., None]
    return as_bytes(strength * np.where(difference[..., None] > 0, _BRIGHTER, _DARKER))
