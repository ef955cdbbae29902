"""The method `refined` run on the user's photos, and the views of it that the lesson takes."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import TINY, Floats, Indices
from facesynth.base.progress import Report
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.snapshot import Snapshot, Stage
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.shift import Shift
from facesynth.learning.job import Job, Result, finish
from facesynth.learning.model import Model
from facesynth.maths.gradient_features import gradient_features
from facesynth.maths.placement import standard_orientation
from facesynth.methods.refined.embedding import successive_maps
from facesynth.methods.refined.fitting import fitted_theta, neighbour_pairs, smoothed

GROWTH = (Shift.kind, Rotation.kind, Flip.kind)
"""The order in which a family grows."""


class Round(NamedTuple):
    """One round of minimizing Eq. 4."""

    state: Snapshot
    theta: Floats
    explained: float
    """The share of a pair's difference that the warp predicts, as a median over neighbours."""

    def tangents(self, sample: int) -> Floats:
        """F Θ, (height, width, 2): what a unit step along each axis does to a sample."""
        picture = smoothed(self.state.samples.picture(sample))
        return np.asarray(gradient_features(picture[None])[0] @ self.theta)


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
    rounds: tuple[Round, ...]
    """Of the first iteration, from LTSA's start. Every map is as large as the last."""

    @property
    def facts(self) -> dict[str, int]:
        """The numbers that any text of the lesson may quote."""
        state = self.model.state
        photos = int(state.samples.is_original.sum())
        return {
            "photos": photos,
            "dimensions": state.samples.pixels.shape[1],
            "samples": len(state.kept),
            "auxiliary": len(state.kept) - photos,
            "neighbours": state.neighbours.shape[1],
        }

    def pca_map_at(self, growth: float) -> Floats:
        """`pca_map`, (N, 2), with each sample carried out as far as this stage of `GROWTH`."""
        stage = min(int(growth), len(GROWTH) - 1)
        start, end = self.pca_map[self.ancestors[stage : stage + 2]]
        return np.asarray(start + (growth - stage) * (end - start))

    def with_threshold(self, threshold: float, report: Report) -> Result:
        job = self.result.job
        parameters = replace(job.parameters, threshold=threshold)
        return finish(replace(job, parameters=parameters), report, self.result)[0]


def as_taught(job: Job) -> Job:
    """`refined` with both conditions on, and otherwise the job's own settings."""
    parameters = replace(job.parameters, method="refined", condition_1=True, condition_2=True)
    return replace(job, parameters=parameters)


def run_course(job: Job, report: Report, earlier: Result | None = None) -> Course:
    result, model = finish(as_taught(job), report, earlier)
    samples, stages = model.samples, range(len(GROWTH) + 1)
    ancestors = np.array([[samples.index[part_way(r, n)] for r in samples.recipes] for n in stages])
    pca_map = _pca_map(samples)
    pca_map *= np.ptp(model.state.embedding, axis=0) / (np.ptp(pca_map, axis=0) + TINY)
    linked = next(state for state in result.history if state.stage is Stage.NEIGHBOURS)
    return Course(result, model, pca_map, ancestors, _rounds(linked, report))


def part_way(recipe: Recipe, growth: float) -> Recipe:
    """A recipe carried out as far as this stage of `GROWTH`, from 0 to 3."""
    shifted, rotated, flipped = (min(max(growth - stage, 0), 1) for stage in range(len(GROWTH)))
    flip = recipe.flip and flipped >= 0.5
    return recipe.replacing(
        Shift(shifted * recipe.shift), Rotation(rotated * recipe.angle), Flip(flip)
    )


def _rounds(linked: Snapshot, report: Report) -> tuple[Round, ...]:
    maps, pairs = list(successive_maps(linked, report)), neighbour_pairs(linked, report)
    rounds = []
    for embedding in maps:
        stretch = np.ptp(maps[-1], axis=0) / (np.ptp(embedding, axis=0) + TINY)
        state = replace(linked, embedding=embedding * stretch)
        theta = fitted_theta(state, report)
        left = pairs.residuals(state.embedding, theta) / (pairs.energies + TINY)
        rounds.append(Round(state, theta, float(1 - np.median(left))))
    return tuple(rounds)


def _pca_map(samples: Samples) -> Floats:
    # Two photos span only a line, so the next sample lends a second direction.
    photos = samples.pixels[: max(3, samples.is_original.sum())]
    centred = photos - photos.mean(axis=0)
    axes = np.linalg.eigh(centred @ centred.T)[1][:, :-3:-1].T @ centred
    axes /= np.linalg.norm(axes, axis=1, keepdims=True) + TINY
    pca_map = (samples.pixels @ axes.T - photos.mean(axis=0) @ axes.T).astype(float)
    return standard_orientation(pca_map, pca_map[list(samples.views.layout.order)])
