"""Condition 1 for `motion`: how badly the two nearest photos, moved onto a sample, match it.

Only photos are references, since flips would vouch for each other's wrong hair. A turn is made of
its references, so it is judged by how they double: see `ghosting`. For a nod, see `nods`.
"""

from collections import defaultdict

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.caching import WeakCache
from facesynth.base.imaging import as_bytes, blurred, grey, resized, shape_with
from facesynth.base.progress import Report, counted, silent
from facesynth.base.threads import thread_map
from facesynth.core.method import Judge
from facesynth.core.rendering import moved_rigidly
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.nod import Nod
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.shift import Shift
from facesynth.core.transformations.turn import Turn
from facesynth.flow.fields import dis_flow, inside, rescaled, warped
from facesynth.flow.morph import Link
from facesynth.methods.motion.ghosting import ghosting
from facesynth.methods.motion.matching import Matches, matches_of
from facesynth.methods.motion.nods import nod_residuals
from facesynth.pose.mending import expected_photo

_FLOW_PIXELS = 6000
_TYPICAL = (0.09, 0.14)
"""The typical residual is that of the photos, held between these shares of their own detail.
Otherwise close photos would condemn any ordinary gap among them, and distant ones excuse any."""
_RESIDUALS: WeakCache[tuple[Floats, float]] = WeakCache()
_FAMILIES: WeakCache[list[list[int]]] = WeakCache()


def _residuals(state: Snapshot, report: Report) -> tuple[Floats, float]:
    return _RESIDUALS.get(state.samples, lambda: _measure(state.samples, report))


def _measure(samples: Samples, report: Report) -> tuple[Floats, float]:
    residuals = np.empty(len(samples))
    matches = matches_of(samples, report)

    def judge(members: list[int]) -> None:
        first, second = _warped_reference_photos(samples, members[0], matches)
        # The mean of two squared errors is that of their mean, plus the references' own discord.
        mean, discord = (first + second) / 2, np.mean((first - second) ** 2) / 4
        for i in members:
            miss = (samples.picture(i) - _carried(mean, samples, members[0], i)).ravel()
            residuals[i] = miss @ miss / len(miss) + discord

    thread_map(judge, _families(samples), "Judging samples", report)
    photos = range(len(samples.views.index))
    detail = np.median([_detail(samples.picture(i)).var() for i in photos])
    typical = float(np.clip(np.median(residuals[photos]), *detail * np.array(_TYPICAL)))
    for name, verdict in samples.views.verdicts.items():
        if name in samples.views.numbers:
            residuals[samples.views.numbers[name]] = verdict.residual * typical
    turns = {i: _link_of(samples, i) for i in np.flatnonzero(samples.kinds == Turn.kind).tolist()}
    links = counted(list(dict.fromkeys(turns.values())), "Judging turns", report)
    by_link = {link: ghosting(samples, link).mean() for link in links}
    for i, link in turns.items():
        share = samples.recipes[i].turn  # A ghost is plainest midway.
        residuals[i] = by_link[link] * 4 * share * (1 - share) * typical
    is_nod = samples.kinds == Nod.kind
    for photo in counted(np.unique(samples.photo_of[is_nod]).tolist(), "Judging nods", report):
        rows = np.flatnonzero(is_nod & (samples.photo_of == photo))
        nods = [samples.recipes[i].nod for i in rows]
        residuals[rows] = [each.mean() for each in nod_residuals(samples, photo, nods)]
    return residuals, typical


def _link_of(samples: Samples, turn: int) -> Link:
    a, b = (samples.views.index[name] for name in samples.recipes[turn].photos)
    return a, b


def _residual_map(state: Snapshot, i: int) -> Floats:
    samples, recipe = state.samples, state.samples.recipes[i]
    if not recipe.steps and (wanted := expected_photo(samples.views, recipe.photo)) is not None:
        return (samples.picture(i) - grey(resized(wanted, samples.shape))) ** 2
    if recipe.partner:
        return resized(ghosting(samples, _link_of(samples, i)), samples.shape)
    if recipe.nod:
        (residual,) = nod_residuals(samples, int(samples.photo_of[i]), [recipe.nod])
        return resized(residual, samples.shape)
    base = next(members[0] for members in _families(samples) if i in members)
    references = _warped_reference_photos(samples, base, matches_of(samples, silent))
    moved = [_carried(reference, samples, base, i) for reference in references]
    return np.asarray(np.mean((samples.picture(i) - moved) ** 2, axis=0))


def _families(samples: Samples) -> list[list[int]]:
    """Samples that differ only by shift and rotation. The first of each is its middle, the base."""

    def group() -> list[list[int]]:
        families = defaultdict(list)
        for i, recipe in enumerate(samples.recipes):
            if not (recipe.partner or recipe.nod):
                families[recipe.photo, recipe.flip].append(i)
        shifts, angles = np.array([(r.shift, r.angle) for r in samples.recipes]).T
        for members in families.values():
            off_centre = abs(shifts[members] - shifts[members].mean()) + 100 * abs(angles[members])
            members.insert(0, members.pop(int(off_centre.argmin())))
        return list(families.values())

    return _FAMILIES.get(samples, group)


def _carried(picture: Floats, samples: Samples, base: int, i: int) -> Floats:
    """Take a picture that matches a base along to sample i of its family."""
    recipe = samples.recipes[i]
    sign, shift = -1 if recipe.flip else 1, recipe.shift - samples.recipes[base].shift
    steps = Shift(sign * shift), Rotation(sign * recipe.angle)
    return moved_rigidly(picture, steps, samples.shape[1])


def _warped_reference_photos(samples: Samples, i: int, matches: Matches) -> list[Floats]:
    """The two photos nearest to a sample, moved onto it and lit like it."""
    picture, references = samples.picture(i), list[Floats]()
    for photo in np.argsort(matches.costs[i, : len(samples.views.index)])[:2].tolist():
        flow = _flow(picture, samples.picture(photo))
        seen = inside(flow)  # A photo cannot speak of what lies outside its frame.
        miss = seen * _detail(seen * (warped(samples.picture(photo), flow) - picture))
        references.append(picture + miss)
    return references


def _flow(picture: Floats, photo: Floats) -> Floats:
    """Coarse on purpose: a flow that could bend to every mark would explain the marks away."""
    if np.array_equal(picture, photo):
        return np.zeros((*picture.shape, 2), np.float32)
    shape = shape_with(_FLOW_PIXELS, picture.shape)
    a, b = (as_bytes(255 * resized(x, shape)) for x in (picture, photo))
    return rescaled(dis_flow(a, b, quick=True), picture.shape)


def _detail(picture: Floats) -> Floats:
    """What is left without the slow changes that light makes."""
    coarse = resized(picture, (picture.shape[0] // 4, picture.shape[1] // 4))
    return picture - resized(blurred(coarse, len(coarse) / 12), picture.shape)


BY_MOVED_PHOTOS = Judge(_residuals, _residual_map)
