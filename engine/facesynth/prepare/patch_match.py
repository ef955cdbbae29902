"""How well a photo can be pieced together from patches of the others.

A new pose moves the same skin, hair and clothes about, so each of its patches has a match nearby
in some other photo. Another person's patches have none.
"""

import cv2
import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.imaging import band_passed, with_side
from facesynth.base.progress import Report
from facesynth.base.threads import thread_map
from facesynth.prepare.exposure import gains

DOING = "Comparing the photos"
REFERENCES = 16
PATCHES_A_SIDE = 24
COLOUR, TEXTURE, PLACE = 4.0, 15.0, 8.0
"""Weights in a patch's description, beside its brightness."""
LEAST_USUAL = 5.0
"""Photos of nearly one pose match so well that any other pose would look strange beside them."""


class PatchMatcher:
    """Compares photos, given as (photos, height, width, 3), with a few of their own number."""

    def __init__(self, thumbnails: Floats, report: Report) -> None:
        self._photos = thumbnails * gains(thumbnails[:, ::4, ::4])[:, None, None]
        has_grey_photo = np.ptp(thumbnails[:, ::4, ::4], axis=3).max(axis=(1, 2)).min() < 3
        self._colour = 0.0 if has_grey_photo else COLOUR
        chosen = _well_spread(self._photos[:, ::4, ::4], REFERENCES)
        self._references = {index: self._patches(self._photos[index]) for index in chosen}
        misfits = thread_map(lambda i: self._misfit(self._references[i], i), chosen, DOING, report)
        self._misfits = dict(zip(chosen, misfits, strict=True))
        usual = np.median(misfits, axis=0)
        self._usual = usual + max(LEAST_USUAL - usual.mean(), 1)

    def strangeness(self, index: int, *, upside_down: bool = False) -> float:
        """The photo's misfit over the usual misfit, patch by patch: about 1 if it belongs."""
        if index in self._misfits and not upside_down:
            misfit = self._misfits[index]
        else:
            photo = self._photos[index]
            misfit = self._misfit(self._patches(photo[::-1, ::-1] if upside_down else photo), index)
        return float(np.mean(misfit / self._usual))

    def _misfit(self, patches: Floats, index: int) -> Floats:
        """The distance from each patch to its best match in the five most similar other photos."""
        others = [other for at, other in self._references.items() if at != index]
        others.sort(key=lambda other: np.square(other - patches).sum())
        # ||b||² - 2 a·b as one product, with a column for each of these patches.
        own = np.vstack([-2 * patches.T, np.ones_like(patches[:, 0])])
        pools = (np.column_stack([other, np.square(other).sum(axis=1)]) for other in others[:5])
        squares = np.min([(pool @ own).min(axis=0) for pool in pools], axis=0)
        return np.asarray(np.sqrt(np.maximum(squares + np.square(patches).sum(axis=1), 0)))

    def _patches(self, photo: Floats) -> Floats:
        """One row for each patch. Left and right are alike, so a profile matches its opposite."""
        # The square root spreads out dark tones, where hair and clothes differ.
        tones: Floats = np.asarray(cv2.cvtColor(16 * np.sqrt(photo + 4) - 128, cv2.COLOR_RGB2YCrCb))
        colour: Floats = with_side(tones, PATCHES_A_SIDE)
        colour[..., 1:] *= self._colour
        texture = np.sqrt(with_side(np.abs(band_passed(tones[..., 0], 0.6)), PATCHES_A_SIDE))
        around = np.pad(colour[..., 0] / 2, 1, mode="edge")
        neighbours = around[:-2, 1:-1], around[2:, 1:-1], (around[1:-1, :-2] + around[1:-1, 2:]) / 2
        row, column = np.indices(texture.shape, dtype=np.float32)
        place = PLACE * row, PLACE / 2 * np.abs(column - column.mean())
        return np.dstack([colour, TEXTURE * texture, *neighbours, *place]).reshape(texture.size, -1)


def _well_spread(pictures: Floats, count: int) -> list[int]:
    """Pick pictures far from one another, so that what is usual is the same in a dense turn."""
    rows = pictures.reshape(len(pictures), -1)
    chosen, distance = [], np.full(len(rows), np.inf)
    for _ in range(min(count, len(rows))):
        chosen.append(int(distance.argmax()))
        distance = np.minimum(distance, np.square(rows - rows[chosen[-1]]).sum(axis=1))
        distance[chosen] = -1
    return chosen
