"""The paper's method run on the user's photos, and the views of it that the lesson takes."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices
from facesynth.base.progress import Report
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.shift import Shift
from facesynth.learning.job import Job, Result, finish
from facesynth.learning.loop import learn
from facesynth.learning.model import Model
from facesynth.maths.neighbours import local_grams
from facesynth.maths.placement import standard_orientation

GROWTH = (Shift.kind, Rotation.kind, Flip.kind)
"""The order in which a family grows."""


@dataclass(frozen=True, eq=False)
class Course:
    result: Result
    model: Model
    pca_map: Floats
    """Every sample projected on the photos' two principal components, (N, 2), as large as the map.

    It needs no learning, so it can show the samples before there is a map.
    """
    ancestors: Indices
    """Which sample each one is after each whole stage of `GROWTH`, (stages + 1, N)."""

    @property
    def facts(self) -> dict[str, int]:
        """The numbers that any text of the lesson may quote."""
        state = self.model.state
        assert state.warp
        photos = int(state.samples.is_original.sum())
        return {
            "photos": photos,
            "dimensions": state.samples.pixels.shape[1],
            "samples": len(state.kept),
            "auxiliary": len(state.kept) - photos,
            "neighbours": state.neighbours.shape[1],
            "centres": len(state.warp.basis.centres),
            "sources": state.parameters.sources,
        }

    def pca_map_at(self, growth: float) -> Floats:
        """`pca_map`, (N, 2), with each sample carried out as far as this stage of `GROWTH`."""
        stage = min(int(growth), len(GROWTH) - 1)
        start, end = self.pca_map[self.ancestors[stage : stage + 2]]
        return np.asarray(start + (growth - stage) * (end - start))

    def with_neighbours(self, neighbours: int, condition_2: bool, report: Report) -> Snapshot:
        """The snapshot after the first search for this many neighbours."""
        job = self.result.job
        parameters = replace(job.parameters, neighbours=neighbours, condition_2=condition_2)
        return next(islice(learn(self.model.samples, parameters, job.edits, report), 1, None))

    def with_threshold(self, threshold: float, report: Report) -> Result:
        job = self.result.job
        parameters = replace(job.parameters, threshold=threshold)
        return finish(replace(job, parameters=parameters), report, self.result)[0]


def as_taught(job: Job) -> Job:
    """`paper` with both conditions on, and otherwise the job's own settings."""
    parameters = replace(job.parameters, method="paper", condition_1=True, condition_2=True)
    return replace(job, parameters=parameters)


def run_course(job: Job, report: Report, earlier: Result | None = None) -> Course:
    result, model = finish(as_taught(job), report, earlier)
    samples, stages = model.samples, range(len(GROWTH) + 1)
    ancestors = np.array([[samples.index[part_way(r, n)] for r in samples.recipes] for n in stages])
    pca_map = _pca_map(samples)
    return Course(
        result, model, pca_map * np.ptp(model.state.embedding) / np.ptp(pca_map), ancestors
    )


def part_way(recipe: Recipe, growth: float) -> Recipe:
    """A recipe carried out as far as this stage of `GROWTH`, from 0 to 3."""
    shifted, rotated, flipped = (min(max(growth - stage, 0), 1) for stage in range(len(GROWTH)))
    flip = recipe.flip and flipped >= 0.5
    return recipe.replacing(
        Shift(shifted * recipe.shift), Rotation(rotated * recipe.angle), Flip(flip)
    )


def tangent_plane(samples: Samples, group: Indices) -> tuple[Floats, float]:
    """A group (k,) on its two principal components, (k, 2), and their share of its variance."""
    values, vectors = np.linalg.eigh(local_grams(samples.distances(), group[None])[0])
    values = values.clip(TINY)
    return vectors[:, :-3:-1] * np.sqrt(values[:-3:-1]), float(values[-2:].sum() / values.sum())


def explained_share(state: Snapshot) -> float:
    """How much of the squared differences between kept neighbours the warp predicts."""
    squared = np.take_along_axis(state.samples.distances(), state.neighbours, axis=1)
    total = (state.weights * squared).sum(axis=1)[state.kept].mean()
    return float(1 - state.loss / 255**2 * state.samples.pixels.shape[1] / total)


def _pca_map(samples: Samples) -> Floats:
    # Two photos span only a line, so the next sample lends a second direction.
    photos = samples.pixels[: max(3, samples.is_original.sum())]
    centred = photos - photos.mean(axis=0)
    axes = np.linalg.eigh(centred @ centred.T)[1][:, :-3:-1].T @ centred
    axes /= np.linalg.norm(axes, axis=1, keepdims=True) + TINY
    pca_map = (samples.pixels @ axes.T - photos.mean(axis=0) @ axes.T).astype(float)
    return standard_orientation(pca_map, pca_map[list(samples.views.layout.order)])
