"""Hide one photo, and have each method guess it from the rest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report, silent
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Snapshot, Stage
from facesynth.evaluation.models import Learner, each_method, ranked
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.reframing import reframed
from facesynth.evaluation.scores import Guess, scored
from facesynth.learning.job import Job, arrange
from facesynth.learning.loop import linked
from facesynth.learning.model import Model
from facesynth.maths.placement import extend_out_of_sample
from facesynth.methods import method_named
from facesynth.pose.posed_photos import PosedPhotos

_OFF_CENTRE = 0.25
"""On a sheet, a photo lies between two others if it is this share of their gap from its middle."""


class Place(NamedTuple):
    """All that the paper's protocol keeps of a sample from learning with every photo."""

    x: float
    y: float
    reason: int


@dataclass(frozen=True, eq=False)
class KnownPlaces:
    """What is learned once, with every photo present, before any is hidden."""

    job: Job
    views: PosedPhotos
    methods: Sequence[str]
    protocols: Sequence[Protocol]
    places: Mapping[str, Mapping[Recipe, Place]]
    """Each method's map, if the paper's protocol is asked for."""


@dataclass(frozen=True, eq=False)
class Trial:
    """One hidden photo under one protocol."""

    photo: str
    protocol: Protocol
    between: tuple[str, str]
    truth: Image
    guesses: dict[str, Guess]
    """By method."""


def inner_photos(views: PosedPhotos) -> dict[str, tuple[str, str]]:
    """The photos that can be hidden, in pose order, each with two that it lies between."""
    names, layout = views.photos.names, views.layout
    real = [i for i in layout.order if not views.photos.photos[i].mirror_of]
    inner = {}
    for i in real:
        beside = [a for a, b in layout.links if b == i] + [b for a, b in layout.links if a == i]
        pairs = [pair for pair in combinations(beside, 2) if set(pair) <= set(real)]
        offsets = {pair: layout.off_centre(i, pair) for pair in pairs}
        if offsets and min(offsets.values()) < _OFF_CENTRE:
            a, b = min(offsets, key=offsets.__getitem__)
            inner[names[i]] = names[a], names[b]
    return inner


def learn_places(
    job: Job,
    methods: Iterable[str] = (),
    protocols: Iterable[Protocol] = Protocol,
    report: Report = silent,
    views: PosedPhotos | None = None,
) -> KnownPlaces:
    """Get ready to hide photos. Pass the job's views if they are already arranged."""
    methods, protocols, views = ranked(methods), list(protocols), views or arrange(job, report)
    if not inner_photos(views):
        raise FaceSynthError("No photo lies between two others: at least three are needed.")
    learner, places = Learner(views, job.parameters, job.edits), {}
    for method, step in each_method(methods if Protocol.PAPER in protocols else [], report):
        state = learner.learned(method, step)
        rows = zip(state.embedding.tolist(), state.reasons.tolist(), strict=True)
        found = (Place(x, y, reason) for (x, y), reason in rows)
        places[method] = dict(zip(state.samples.recipes, found, strict=True))
    # A fresh `PosedPhotos` has no caches, and can be sent to another process.
    return KnownPlaces(job, replace(views), methods, protocols, places)


def hide(known: KnownPlaces, photo: str, report: Report = silent) -> dict[Protocol, Trial]:
    """Each method's guess of one photo, under each protocol of the survey."""
    job, between = known.job, inner_photos(known.views).get(photo)
    if between is None:
        raise FaceSynthError(f"{photo} cannot be hidden: it does not lie between two other photos.")
    rest = Learner(_without(known.views, photo), job.parameters, job.edits)
    learners = dict.fromkeys(known.protocols, rest)
    truths = dict.fromkeys(known.protocols, known.views.photo(photo).pixels)
    if Protocol.BLIND in known.protocols:
        blind = arrange(_blind_job(known, photo, between), report)
        if not _alike(blind, rest.views):
            learners[Protocol.BLIND] = Learner(blind, job.parameters, job.edits)
            guides = [(known.views.photo(n).pixels, blind.photo(n).pixels) for n in between]
            truths[Protocol.BLIND] = reframed(truths[Protocol.BLIND], guides)

    trials = {p: Trial(photo, p, between, truths[p], {}) for p in known.protocols}
    for method, step in each_method(known.methods, report):
        for protocol, learner in learners.items():
            if protocol is Protocol.PAPER:
                state = on_known_map(learner, method, known.places[method], step)
                point: Floats = np.array(known.places[method][Recipe(photo)][:2])
            else:
                state = learner.learned(method, step)
                point = state.embedding[[learner.views.index[n] for n in between]].mean(axis=0)
            image = Model(state, step).face(point).image
            trials[protocol].guesses[method] = scored(
                image, truths[protocol], job.parameters.pixels
            )
    return trials


def on_known_map(
    learner: Learner, method: str, places: Mapping[Recipe, Place], report: Report = silent
) -> Snapshot:
    """The learner's samples where an earlier learn put them, with all else fitted anew.

    Samples that it did not have, such as turns across the new gap, get estimated places.
    """
    samples, stages = learner.samples(method, report), method_named(method)
    rows = np.array([places.get(recipe, (np.nan, np.nan, 0)) for recipe in samples.recipes])
    state = replace(
        Snapshot.start(samples, learner.parameters(method)),
        stage=Stage.RESIDUALS,
        reasons=rows[:, 2].astype(np.int8),
        embedding=extend_out_of_sample(
            rows[:, :2], samples.distances(report), ~np.isnan(rows[:, 0])
        ),
    )
    state = linked(state, report)
    return replace(state, warp=stages.fit(state, report)) if stages.fit else state


def _without(views: PosedPhotos, name: str) -> PosedPhotos:
    """The same frame and poses, less one photo and its mirror image."""
    photos = views.photos.photos
    left = [i for i, photo in enumerate(photos) if name not in (photo.name, photo.mirror_of)]
    fewer = replace(views.photos, photos=tuple(photos[i] for i in left))
    return PosedPhotos(fewer, views.layout.subset(left))


def _blind_job(known: KnownPlaces, name: str, between: tuple[str, str]) -> Job:
    """The job as if the photo had never been taken. Merged duplicates go too: one may be of it."""
    job, prepared = known.job, known.views.photos
    distinct = {*prepared.names, *(aside.photo.name for aside in prepared.set_aside)} - {name}
    photos = tuple(photo for photo in job.loaded.photos if photo.name in distinct)
    edits = replace(job.edits, brought_back=job.edits.brought_back | set(between))
    return replace(job, loaded=replace(job.loaded, photos=photos), edits=edits)


def _alike(a: PosedPhotos, b: PosedPhotos) -> bool:
    """Whether the views are the same to the last pixel, so that samples of one serve for both."""
    outlines = [(v.photos.names, v.photos.focus, v.layout.name, v.layout.order) for v in (a, b)]
    pixels = ((p.pixels, q.pixels) for p, q in zip(a.photos.photos, b.photos.photos, strict=True))
    return (
        outlines[0] == outlines[1]
        and a.layout.is_path
        and all(np.array_equal(*pair) for pair in pixels)
    )
