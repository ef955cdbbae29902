"""What becomes of a mark painted on one cheek of the rendered head."""

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred, grey
from facesynth.base.photos import Loaded, Photo
from facesynth.base.progress import silent
from facesynth.bust import mark_position, render
from facesynth.core.parameters import Parameters
from facesynth.core.transformations.flip import Flip
from facesynth.evaluation.results import markdown
from facesynth.learning.job import Job, finish
from facesynth.learning.model import Model
from facesynth.methods import method_named

PANS = range(-90, 91, 15)
HEIGHT = 256


def learned(method: str, mark: bool) -> Model:
    photos = tuple(Photo(str(pan), render(pan, height=HEIGHT, mark=mark)) for pan in PANS)
    return finish(Job(Loaded(photos), Parameters(method=method)))[1]


def around(picture: Floats, x: float, y: float) -> float:
    return float(blurred(picture, 1)[round(y * len(picture)), round(x * picture.shape[1])])


def darkening(marked: Image, plain: Image, x: float, y: float) -> float:
    return 255 * around(grey(plain) - grey(marked), x, y)


def row(method: str) -> list[str]:
    models = marked, _ = learned(method, True), learned(method, False)
    judge = method_named(method).judge
    assert judge
    showing = [pan for pan in PANS if mark_position(pan)]
    flips = [r for r in marked.samples.recipes if r.kind == Flip.kind and int(r.photo) in showing]
    raw = [judge.residuals(m.state, silent)[0][[m.samples.index[r] for r in flips]] for m in models]

    found = []
    for pan in showing:
        flip = min(
            (r for r in flips if r.photo == str(pan)), key=lambda r: (abs(r.angle), abs(r.shift))
        )
        heat = [judge.residual_map(m.state, m.samples.index[flip]).astype("f") for m in models]
        x, y = mark_position(pan) or (0, 0)
        x += flip.shift / marked.samples.shape[1]
        hot = around(heat[0], 1 - x, y)
        found.append(hot > max(2 * around(heat[1], 1 - x, y), np.quantile(heat[0], 0.9)))

    own, other = [], []
    for frame, images in enumerate(zip(*(m.sweep(5) for m in models), strict=True)):
        pan = PANS[0] + 3 * frame
        here, mirrored = mark_position(pan), mark_position(-pan)
        if here:
            own.append(darkening(*images, *here))
        if mirrored:
            other.append(darkening(*images, 1 - mirrored[0], mirrored[1]))
    return [
        f"`{method}`",
        f"{(raw[0] > raw[1]).sum()} of {len(flips)}, by {np.median(raw[0] / raw[1]) - 1:.0%}",
        f"{sum(found)} of {len(found)}",
        f"{np.median(own):.0f}",
        f"{max(other):.0f}",
    ]


if __name__ == "__main__":
    headings = (
        *("Method", "Flips with a higher residual", "Heat maps hot at the mark"),
        *("Darkening on its cheek, median", "On the other cheek, worst frame"),
    )
    print(markdown(headings, [row("motion"), row("paper")]))
