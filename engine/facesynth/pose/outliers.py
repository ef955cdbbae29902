"""Algorithm 2's loop on the photos alone: link them, predict each, remove the worst, and again.

A prediction can fail in one place, in sharpness, or as a whole. Each measure is scaled so that
the same residual is as sure a sign in all three.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial, reduce
from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import Floats, Image, Indices
from facesynth.base.imaging import resized, shape_with
from facesynth.base.photos import PhotoSet
from facesynth.base.progress import Report
from facesynth.base.threads import thread_map
from facesynth.pose.familiarity import unfamiliarity
from facesynth.pose.graph import ViewGraph
from facesynth.pose.prediction import Miniature, Prediction, flow_between, predict
from facesynth.pose.sharpness import sharpness
from facesynth.pose.tours import shortest_path
from facesynth.pose.verdict import Fault, Verdict

FEWEST = 5
"""Among fewer photos than this, nobody can say which is the odd one."""
_MOST_REMOVED = 1 / 3
"""Where more photos than this share look odd, the fault lies with the measure and not with them."""
_PIXELS = 20_000
"""No measure looks closer than this."""
_NEIGHBOURS = 4
_FLOWS = 64
"""So many are remembered, since neighbours predict each other by the same two."""
_ONE_SIDED_SHARE = 0.205
"""The reference is this share of the usual error from a single neighbour."""
_NOISE = 0.08
"""A residual, in CIELAB, that even a perfect prediction of a photo leaves."""
_ENOUGH, _CAUTION = 12, 0.75
"""Fewer photos say little of what is usual: the reference grows by this power of the shortfall."""
_CALIBRATED = 13
"""The size of the sets on which the measures were scaled."""
_STILL = 0.05
"""The change, in CIELAB, between photos of which nothing moved."""
_BLUR_POWER, _UNFAMILIAR_GAIN = 1.5, 1.335
"""These bring the worst of the good photos in the benchmark just under a residual of 2."""
_SUSPECT = 1.5
"""From this residual on, a photo gets the slower and more thorough measures."""
_GLARE = 0.6
"""A spot is glare if it is whiter than predicted, and its weakest colour is this strong, of 1."""
_MOMENT = 1.0
"""Seconds. Nobody else takes the sitter's place so soon, however much the background changes."""
_NEW_GAIN = 1.25
"""Of a new image's strangeness. In the benchmark, it puts 2 between a person and other people."""


class Judgement(NamedTuple):
    verdicts: dict[str, Verdict]
    """For each photo, the last that it got, unless too few remain to judge it by."""
    removed: list[int]
    """The worst first."""


class Usual(NamedTuple):
    """The standard that a set of photos is judged by. Both are by photo, in pose order."""

    neighbours: dict[int, tuple[int, ...]]
    measures: dict[int, tuple[float, float, float]]
    """The `change`, `widespread` and `one_sided` of each one's prediction."""


def judge_photos(
    photos: PhotoSet,
    graph: ViewGraph,
    threshold: float,
    spared: Collection[str],
    faults: Collection[Fault],
    report: Report,
) -> Judgement:
    """Remove photos that are not spared, for these faults, one at a time.

    A spoiled photo makes its neighbours look bad too, and they are cleared once it has gone.
    """
    images, names = photos.focused, photos.names
    judge = PhotoJudge(photos, graph.costs, report)
    verdicts: dict[str, Verdict] = {}
    kept, removed = list(range(len(images))), list[int]()
    while len(kept) >= FEWEST:
        latest = judge.verdicts(np.array(kept))
        verdicts |= {names[photo]: verdict for photo, verdict in latest.items()}
        failing = {
            photo: verdict.residual
            for photo, verdict in latest.items()
            if verdict.residual >= threshold and verdict.fault in faults
            if names[photo] not in spared
        }
        if not failing or len(removed) + 1 > _MOST_REMOVED * len(images):
            break
        removed.append(max(failing, key=failing.__getitem__))
        kept.remove(removed[-1])
    if len(kept) < FEWEST:  # What was said of these may be the fault of the last to go.
        verdicts = {names[photo]: verdicts[names[photo]] for photo in removed}
    return Judgement(verdicts, removed)


class _Judged(Miniature):
    def __init__(self, image: Image, shape: tuple[int, ...]) -> None:
        super().__init__(resized(image, shape))
        self.sharpness = sharpness(self.image)
        weakest = reduce(np.minimum, np.moveaxis(self.image, 2, 0))
        self.whiteness = resized(weakest, self.colours.shape) / np.float32(255)


def _caution(photos: int) -> float:
    """What the reference is multiplied by in a set of this size.

    The worst of n good photos grows as √ln n, and so many should lose one no more often than a few.
    """
    if photos < _ENOUGH:
        return float((_ENOUGH / photos) ** _CAUTION)
    return math.sqrt(max(1.0, math.log(photos, _CALIBRATED)))


class PhotoJudge:
    """It keeps its predictions, since a removal changes the neighbours of few photos."""

    def __init__(self, photos: PhotoSet, costs: Floats, report: Report) -> None:
        images = photos.focused
        self._times = np.array([photo.time for photo in photos.photos], float)
        shape = shape_with(min(_PIXELS, images[0][..., 0].size), images[0].shape)
        self._names, self._costs, self._report = photos.names, costs, report
        self._photos = thread_map(partial(_Judged, shape=shape), images, "Judging photos", report)
        self._flow = lru_cache(_FLOWS)(flow_between)
        self._predictions: dict[tuple[int, tuple[int, ...], bool], Prediction] = {}

    def verdicts(self, kept: Indices) -> dict[int, Verdict]:
        """Each of these photos, as the others of them predict it."""
        usual = self.usual(kept, self._report)

        def verdict(photo: int) -> Verdict:
            near = usual.neighbours[photo]
            is_same_moment = (abs(self._times[list(near)] - self._times[photo]) < _MOMENT).any()
            others = [] if is_same_moment else [i for i in usual.neighbours if i != photo]
            look = partial(self._predict, photo, near)
            return self._verdict(self._photos[photo], near, others, look, usual)

        order = list(usual.neighbours)
        verdicts = thread_map(verdict, order, "Judging photos", self._report)
        return dict(zip(order, verdicts, strict=True))

    def usual(self, kept: Indices, report: Report) -> Usual:
        """How well these photos predict one another."""
        order = kept[shortest_path(self._costs[np.ix_(kept, kept)])].tolist()
        neighbours = {photo: self._neighbours(photo, order) for photo in order}

        def measure(photo: int) -> tuple[float, float, float]:
            p = self._predict(photo, neighbours[photo], thorough=False)
            return p.change, p.widespread, p.one_sided

        measures = thread_map(measure, order, "Judging photos", report)
        return Usual(neighbours, dict(zip(order, measures, strict=True)))

    def verdict_on_new(self, image: Image, nearest: Sequence[int], usual: Usual) -> Verdict:
        """The same for an image that is none of the photos, given those nearest to it in order.

        Calling it an outlier loses no photo, so its strangeness counts without caution.
        """
        photo, near = _Judged(image, self._photos[0].image.shape), tuple(nearest[:_NEIGHBOURS])

        @cache
        def look(thorough: bool) -> Prediction:
            return predict(photo, [self._photos[i] for i in near], thorough=thorough)

        verdict = self._verdict(photo, near, list(usual.neighbours), look, usual)
        _, widespread, _ = np.median(list(usual.measures.values()), axis=0)
        if look(False).widespread <= widespread + _STILL:
            return verdict
        fault, strangeness = self._strangeness(photo.image, list(usual.neighbours))
        strange = replace(verdict, residual=_NEW_GAIN * strangeness, fault=fault)
        return max(verdict, strange, key=lambda each: each.residual)

    def _verdict(
        self,
        photo: _Judged,
        near: tuple[int, ...],
        others: list[int],
        look: Callable[[bool], Prediction],
        usual: Usual,
    ) -> Verdict:
        """`look(thorough)` predicts the photo from those `near` it.

        It is tried for a stranger against the `others`, if there are any.
        """
        prediction, measures = look(False), usual.measures
        overall = np.median(list(measures.values()), axis=0)
        caution = _caution(len(measures))
        # Where both neighbours are hard to predict too, that part of the turn is hard.
        nearby = np.minimum(measures[near[0]], measures[near[1]])
        change, widespread, one_sided = np.maximum(overall, nearby).tolist()
        reference = (_ONE_SIDED_SHARE * one_sided + _NOISE) * caution
        # A view that differs from its neighbours all over, and is badly predicted all over, is
        # merely far from them. Its worst spot then says little.
        distance = (prediction.change + _STILL) / (change + _STILL)
        failure = (prediction.widespread + _STILL) / (widespread + _STILL)
        excuse = max(1.0, math.sqrt(distance * failure))
        if prediction.peak > _SUSPECT * reference:
            prediction = look(True)
        unexcused = prediction.peak / reference
        blur = (np.min([self._photos[i].sharpness for i in near], axis=0) / photo.sharpness).max()
        residuals = {
            self._local_fault(photo, near, prediction): unexcused / excuse,
            Fault.BLUR: float(blur) ** _BLUR_POWER,
        }
        if others and unexcused > max(_SUSPECT, *residuals.values()):
            fault, strangeness = self._strangeness(photo.image, others)
            residuals[fault] = min(unexcused, strangeness / caution)
        fault = max(residuals, key=residuals.__getitem__)
        names = tuple(self._names[i] for i in near)
        return Verdict(residuals[fault], fault, prediction.spot, names)

    def _neighbours(self, photo: int, order: list[int]) -> tuple[int, ...]:
        """Those before and after it along the shortest path, and then the nearest others.

        At an end only nearness counts: the path puts a photo there that is unlike all the others.
        """
        at, costs = order.index(photo), self._costs[photo]
        around = order[at - 1 : at + 2] if 0 < at < len(order) - 1 else []
        beside = sorted(around, key=costs.__getitem__)
        nearest = dict.fromkeys([*beside, *sorted(order, key=costs.__getitem__)])
        return tuple(other for other in nearest if other != photo)[:_NEIGHBOURS]

    def _predict(self, photo: int, neighbours: tuple[int, ...], thorough: bool) -> Prediction:
        key = photo, neighbours, thorough
        if key not in self._predictions:
            own, *others = (self._photos[i] for i in (photo, *neighbours))
            self._predictions[key] = predict(own, others, thorough=thorough, flow=self._flow)
        return self._predictions[key]

    def _local_fault(self, photo: _Judged, near: tuple[int, ...], prediction: Prediction) -> Fault:
        weights = prediction.residual**4 + 1e-12
        own, other = (
            float(np.average(each.whiteness, weights=weights))
            for each in (photo, self._photos[near[0]])
        )
        return Fault.GLARE if own > max(other, _GLARE) else Fault.SPOT

    def _strangeness(self, image: Image, photos: list[int]) -> tuple[Fault, float]:
        others = [self._photos[i].image for i in photos]
        upright, turned = (unfamiliarity(each, others) for each in (image, image[::-1, ::-1]))
        is_upside_down = turned < (1 + upright) / 2
        return Fault.UPSIDE_DOWN if is_upside_down else Fault.FOREIGN, _UNFAMILIAR_GAIN * upright
