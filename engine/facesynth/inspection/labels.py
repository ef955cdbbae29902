"""What is known about the photos from outside. It is only shown: learning never sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.transformations.turn import Turn
from facesynth.inputs.pointing import SHOT_NAME


@dataclass(frozen=True)
class Label:
    """One column of values. A sample has the value of its photo."""

    title: str
    texts: Mapping[str, str]
    """By the photo's name, for those that have a value."""
    numbers: Mapping[str, float] = field(default_factory=dict)
    """The same, if it is a column of numbers."""
    is_signed_by_side: bool = False
    """Whether a mirror image has the negative of its photo's number, as with pan."""
    rises_with_nods: bool = False
    """Whether a nod adds its degrees, as to tilt."""

    def texts_of(self, samples: Samples) -> list[str]:
        """For each sample, or "". A turn has that of the nearer of its photos."""
        originals = _originals(samples)
        nearer = (r.partner if r.turn > 0.5 else r.photo for r in samples.recipes)
        return [self.texts.get(originals[name], "") for name in nearer]

    def numbers_of(self, samples: Samples) -> Floats:
        """(N,), with NaN where there is none. A turn lies between those of its photos."""
        mirrored = -1 if self.is_signed_by_side else 1
        of_photo = {
            name: self.numbers.get(original, np.nan) * (1 if original == name else mirrored)
            for name, original in _originals(samples).items()
        }

        def number(recipe: Recipe) -> float:
            shares = recipe.step(Turn).shares(recipe.photo) if recipe.partner else {recipe.photo: 1}
            mixed = sum(share * of_photo[name] for name, share in shares.items())
            mixed += recipe.nod * self.rises_with_nods
            return mirrored * mixed if recipe.flip else mixed

        return np.array([number(recipe) for recipe in samples.recipes])


def pointing_labels(names: Iterable[str]) -> list[Label]:
    """The pan and tilt that Pointing'04 writes in its file names, if any of these are such."""
    shots = {name: found for name in names if (found := SHOT_NAME.search(name))}
    labels = []
    for title, group, is_pan in ("Pan in degrees", 4, True), ("Tilt in degrees", 3, False):
        angles = {name: found[group] for name, found in shots.items()}
        numbers = {name: float(angle) for name, angle in angles.items()}
        labels.append(Label(title, angles, numbers, is_pan, rises_with_nods=not is_pan))
    return labels if shots else []


def _originals(samples: Samples) -> dict[str, str]:
    """The photo that each one mirrors, or else itself."""
    views = samples.views
    return {p.name: p.mirror_of or p.name for p in (*views.photos.photos, *views.outliers)}
