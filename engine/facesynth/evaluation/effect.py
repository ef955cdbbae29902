"""Whether a change mattered: where the faces differ most, and the error on hidden photos."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import TINY, Floats, Image
from facesynth.base.imaging import resized
from facesynth.base.progress import Report, counted, fixed_progress, silent
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Reason
from facesynth.core.transformations.nod import Nod
from facesynth.evaluation.hiding import KnownPlaces, Place, hide, inner_photos, on_known_map
from facesynth.evaluation.models import Learner
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.same_poses import ModelPair
from facesynth.evaluation.scores import scored
from facesynth.inspection.photos import short_name
from facesynth.learning.job import Result
from facesynth.learning.model import Model
from facesynth.pose.layouts.line import Line
from facesynth.pose.posed_photos import PosedPhotos

_GAIN = 4
DIFFERENCE = f"Difference × {_GAIN}"
"""The caption of `difference`."""
_SEARCH_HEIGHT, _SHOWN_HEIGHT = 96, 320
_MOST_POSES = 48
"""Of more poses than this, those beside a changed sample are tried first."""
_MOST_SHOWN = 3
_MOST_HIDDEN = 2
"""Each costs two fits, and those nearest to the change say the most."""
_REACH = 2
"""The motion across a gap is bent by this many photos on either side."""
_VISIBLE = 0.5
"""A face has changed if it differs by this many levels of 255, as a root mean square."""
_LEAST_TREND = 0.01
"""An error that moves by less than this share has stayed as it was."""
_NARROWER = " Any photo narrows a gap, so even a spoiled one can lower the error."


class Pose(NamedTuple):
    """A photo, or midway between two."""

    first: str
    second: str
    nod: float = 0.0
    """Upwards, in degrees."""

    def __str__(self) -> str:
        first, second = short_name(self.first), short_name(self.second)
        where = f"at {first}" if self.first == self.second else f"between {first} and {second}"
        return f"{where}, {Nod(self.nod)}" if self.nod else where


@dataclass(frozen=True, eq=False)
class Change:
    pose: Pose
    point: Floats
    """That pose, without its nod, on the earlier map, (2,)."""
    before: Image
    after: Image

    @property
    def size(self) -> float:
        """The root mean square of the difference, in levels of 255."""
        return float(np.sqrt(np.mean((self.after.astype(np.float32) - self.before) ** 2)))


class Trend(NamedTuple):
    """A mean squared error in grey levels, on both sides of a change."""

    before: float
    after: float

    def __str__(self) -> str:
        if abs(self.after - self.before) <= _LEAST_TREND * self.before:
            return f"stayed at {self.after:.1f}"
        way = "rose" if self.after > self.before else "fell"
        return f"{way} from {self.before:.1f} to {self.after:.1f}"


@dataclass(frozen=True, eq=False)
class HiddenError:
    """Of guessing some photos, each hidden in turn."""

    photos: Sequence[str]
    whole: Trend | None = None
    where_changed: Trend | None = None
    """With each pixel weighted by the square of the greatest change there."""
    favours_spoiled: bool = False
    """Whether the side with the lower error is the one that uses more spoiled photos."""

    def __str__(self) -> str:
        if not self.whole:
            return "No sound photo lies between two others on both maps, so none could be hidden."
        names = " and ".join(map(short_name, self.photos))
        local = f" Where the face changed, it {self.where_changed}." if self.where_changed else ""
        caveat = _NARROWER * self.favours_spoiled
        return f"The error on hidden photos ({names}) {self.whole}.{local}{caveat}"


def difference(before: Image, after: Image) -> Image:
    change = np.abs(after.astype(np.int16) - before)
    return np.asarray(np.minimum(_GAIN * change, 255), np.uint8)


def changes(before: Model, after: Model, report: Report = silent) -> list[Change]:
    """The few poses at which the face changes most, the greatest first. None if none does."""
    is_reversed = len(after.views.index) > len(before.views.index)
    pair = ModelPair(after, before) if is_reversed else ModelPair(before, after)
    views, moved = pair.guide.views, _kept(before) ^ _kept(after)
    touched = {name for recipe in moved for name in recipe.photos} | _redrawn(before, after)
    places = pair.places if is_reversed else before.state.embedding

    def change(pose: Pose, height: int) -> Change:
        first, second = views.index[pose.first], views.index[pose.second]
        faces = pair.faces(first, second, 0.5, views.at_most(height), pose.nod)
        return Change(
            pose, places[[first, second]].mean(axis=0), *(faces[::-1] if is_reversed else faces)
        )

    names = views.photos.names
    poses = [Pose(n, n) for n in names] + [Pose(names[a], names[b]) for a, b in views.layout.links]
    if before.views.photos.names == after.views.photos.names:  # Else the level faces say more.
        poses += _furthest_nods(moved)
    poses = [poses[i] for i in np.random.default_rng(0).permutation(len(poses))]
    tried = sorted(poses, key=lambda pose: touched.isdisjoint(pose[:2]))[:_MOST_POSES]
    sizes = {p: change(p, _SEARCH_HEIGHT).size for p in counted(tried, "Comparing faces", report)}
    greatest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:_MOST_SHOWN]
    return [change(pose, _SHOWN_HEIGHT) for pose in greatest if sizes[pose] >= _VISIBLE]


def where_changed(found: Sequence[Change]) -> str:
    return f"The face changes most {found[0].pose}." if found else "No face along the turn changes."


def hidden_error(
    before: Result, after: Result, found: Sequence[Change], report: Report = silent
) -> HiddenError:
    """Hide the sound photos nearest to the greatest change, under the paper's protocol."""
    assert before.model
    assert after.model
    sound = _sound(before) & _sound(after)
    guide = max(before.model, after.model, key=lambda model: len(model.views.index))
    places, index = guide.state.embedding, guide.views.index
    around = [found[0].pose.first, found[0].pose.second] if found else list(index)
    centre = places[[index[name] for name in around]].mean(axis=0)
    nearest = sorted(sound, key=lambda name: (np.linalg.norm(places[index[name]] - centre), name))
    photos = nearest[:_MOST_HIDDEN]
    if not photos:
        return HiddenError(photos)
    misses = [
        [
            _miss(result, photo, fixed_progress(report, "Hiding photos", done / 2))
            for photo in photos
        ]
        for done, result in enumerate((before, after))
    ]
    old, new = (np.mean(np.square(each), axis=0) for each in misses)
    whole = Trend(float(old.mean()), float(new.mean()))
    if not found:
        return HiddenError(photos, whole)
    weights = ((found[0].after.astype(np.float32) - found[0].before) ** 2).sum(axis=2) + TINY
    local = (float(np.average(e, weights=resized(weights, e.shape))) for e in (old, new))
    counts = [len(_spoiled(each) - each.job.edits.mended) for each in (before, after)]
    favours_spoiled = (counts[1] - counts[0]) * (whole.after - whole.before) < 0
    return HiddenError(photos, whole, Trend(*local), favours_spoiled)


def _kept(model: Model) -> set[Recipe]:
    return {model.samples.recipes[i] for i in np.flatnonzero(model.state.kept)}


def _redrawn(before: Model, after: Model) -> set[str]:
    """The photos that both use, but with other pixels."""
    return {
        name
        for name in before.views.index.keys() & after.views.index.keys()
        if not np.array_equal(before.views.photo(name).pixels, after.views.photo(name).pixels)
    }


def _furthest_nods(recipes: Iterable[Recipe]) -> list[Pose]:
    """Of each photo among these, the largest nod up and the largest down."""
    nods = sorted((r for r in recipes if r.nod), key=lambda r: (abs(r.nod), r.photo, r.nod))
    return list({(r.photo, r.nod > 0): Pose(r.photo, r.photo, r.nod) for r in nods}.values())


def _spoiled(result: Result) -> set[str]:
    """The photos in use that reached the limit as they were taken."""
    views, limit = result.views, result.job.parameters.photo_threshold
    return {name for name, v in views.verdicts.items() if v.residual >= limit} & views.index.keys()


def _sound(result: Result) -> set[str]:
    """The photos that can be hidden and are fit to be the truth."""
    return inner_photos(result.views).keys() - _spoiled(result)


def _miss(result: Result, photo: str, report: Report) -> Floats:
    """The guess less the hidden photo, in grey levels, (height, width) at the learning size."""
    assert result.model
    job, state, method = result.job, result.model.state, result.job.parameters.method
    if state.samples.motion:
        return _miss_from_neighbours(result, photo, report)
    rows = zip(state.samples.recipes, state.embedding.tolist(), state.reasons.tolist(), strict=True)
    places = {recipe: Place(x, y, reason) for recipe, (x, y), reason in rows}
    known = KnownPlaces(job, result.views, [method], [Protocol.PAPER], {method: places})
    return hide(known, photo, report)[Protocol.PAPER].guesses[method].difference


def _miss_from_neighbours(result: Result, photo: str, report: Report) -> Floats:
    """Motion makes a face from the photos around it, so a short line of them will do."""
    assert result.model
    views, parameters, chain = result.views, result.job.parameters, _chain(result.views, photo)
    gaps = np.linalg.norm(np.diff(result.model.state.embedding[chain], axis=0), axis=1)
    along = dict(zip(chain, np.cumsum([0, *gaps]).tolist(), strict=True))
    point = along.pop(views.index[photo]), 0
    few = replace(views.photos, photos=tuple(views.photos.photos[i] for i in along))
    line = PosedPhotos(few, Line(tuple(range(len(along)))))
    places = {Recipe(views.photos.names[i]): Place(x, 0, Reason.KEPT) for i, x in along.items()}
    learner = Learner(line, replace(parameters, nods=0), result.job.edits)
    guess = Model(on_known_map(learner, parameters.method, places, report), report).face(point)
    return scored(guess.image, views.photo(photo).pixels, parameters.pixels).difference


def _chain(views: PosedPhotos, photo: str) -> list[int]:
    """An inner photo amid those that shape its motion, in pose order."""
    layout, own = views.layout, views.index[photo]
    if not layout.is_path:
        ends = map(views.index.__getitem__, inner_photos(views)[photo])
        first, last = sorted(ends, key=layout.pan_of)
        return [first, own, last]
    order = layout.order
    if layout.is_closed:
        order = tuple(np.roll(order, len(order) // 2 - order.index(own)).tolist())
    at = order.index(own)
    return list(order[max(at - _REACH, 0) : at + _REACH + 1])
