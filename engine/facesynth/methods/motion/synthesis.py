"""The face at a point, made by moving the pixels of the photos that it lies between."""

from functools import partial

from facesynth.base.arrays import Floats
from facesynth.base.caching import WeakCache
from facesynth.base.imaging import mixed
from facesynth.base.progress import Report
from facesynth.core.faces import Face, Ingredient
from facesynth.core.recipes import Recipe
from facesynth.core.rendering import moved_rigidly
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformation import Transformation
from facesynth.core.transformations.turn import Turn
from facesynth.flow.morph import Motion, Shares
from facesynth.methods.motion.estimation import reestimated
from facesynth.methods.motion.off_path import OffPathModel

UNRELIABLE = (
    "The turn samples of this gap were removed. Its motion was estimated again another way, "
    "and is unreliable."
)
_MOTIONS: WeakCache[Motion] = WeakCache()


class Morpher:
    """A `Synthesizer`."""

    def __init__(self, state: Snapshot, report: Report) -> None:
        self._samples, self._views = state.samples, state.samples.views
        assert state.samples.motion
        self._doubted = state.doubted_links
        again = partial(reestimated, state.samples.motion, self._views, self._doubted, report)
        self._motion = _MOTIONS.get(state.samples, again, self._doubted)
        # The first call prepares all the paths. Here that is off the window's thread.
        self._motion.backward_flows(dict.fromkeys(self._views.layout.links[0], 0.5))
        self._locate = self._views.layout.locator(state.embedding[: len(self._views.index)])
        self._off_path = OffPathModel.fit(state, self._locate)

    def __call__(self, point: Floats, height: int | None) -> Face:
        views, location = self._views, self._locate(point)
        heaviest_first = sorted(location.shares.items(), key=lambda share: -share[1])
        shares = {i: share for i, share in heaviest_first if share > 1e-6}
        steps = self._off_path.steps_at(location.offset)

        frame, focus = views.frame(height), views.photos.focus
        flows = self._motion.backward_flows(shares)
        image = self._motion.render(
            shares, {i: views.sized(i, frame) for i in shares}, focus, flows
        )
        image = moved_rigidly(image, steps, self._samples.shape[1], focus)
        if location.ambiguity:
            image = mixed(views.sized(views.layout.order[0], frame), image, 1 - location.ambiguity)

        doubted = any(a in shares and b in shares for a, b in self._doubted)
        return Face(
            image,
            tuple(self._ingredient(i, shares, steps) for i in shares),
            notes=(UNRELIABLE,) if doubted else (),
            arrows=self._motion.arrows(flows[next(iter(shares))]),
        )

    def _ingredient(self, photo: int, shares: Shares, steps: list[Transformation]) -> Ingredient:
        names = self._views.photos.names
        turns = [Turn(names[i], share) for i, share in shares.items() if i != photo]
        return Ingredient(photo, shares[photo], Recipe(names[photo], *turns[:1], *steps))
