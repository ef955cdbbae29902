"""Local tangent space alignment (Zhang and Zha, 2004), on given neighbourhoods."""

from functools import partial

import numpy as np

from facesynth.base.arrays import Floats, Indices
from facesynth.base.progress import Report, silent
from facesynth.base.threads import serial_blas
from facesynth.maths.neighbourhood_cache import NeighbourhoodCache
from facesynth.maths.neighbours import local_grams

_DENSE_BELOW = 100
"""With fewer samples, a dense eigensolver is quicker than a sparse one."""
_RANK_TOLERANCE = 1e-9
"""A principal component with less than this share of the first's variance is rounding error."""
_EIGEN_TOLERANCE = 1e-9
"""Far below what a map shows, and quicker to reach than machine precision."""
_SHIFT = 1e-4
"""Makes the alignment matrix invertible. Its lowest eigenvectors are the inverse's highest."""


def tangent_coordinates(distances: Floats, groups: Indices) -> Floats:
    """Each group's two principal components, as unit columns: (n, k, 2).

    `distances` are squared, (N, N), and `groups` is (n, k). A group on a line gets a zero column.
    """
    values, vectors = np.linalg.eigh(local_grams(distances, groups))
    spanned = values[:, :-3:-1] > _RANK_TOLERANCE * values[:, -1:]
    return np.asarray(vectors[..., :-3:-1] * spanned[:, None])


def ltsa(
    distances: Floats,
    groups: Indices,
    weights: Floats | float = 1.0,
    stiffness: float = 0.0,
    report: Report = silent,
    cache: NeighbourhoodCache | None = None,
) -> Floats:
    """The coordinates Y, (N, 2), with Y'Y = I, that are most nearly affine in every tangent space.

    `distances` are squared, (N, N), and `groups` (n, k) lists the samples of each neighbourhood.
    `weights` (n,) scale each group's error. Samples in no group get NaN.
    `stiffness` adds that much of a penalty on each group's variance on the map,
    so that a loosely tied sample cannot take an axis for itself at no cost.
    `cache` keeps the tangent spaces for later calls with the same distances.
    """
    k = groups.shape[1]
    spaces = partial(tangent_coordinates, distances)
    tangents = (cache or NeighbourhoodCache())(spaces, groups, "Finding tangent spaces", report)
    blocks = (1 + stiffness) * (np.eye(k) - 1 / k) - tangents @ tangents.mT
    report("Aligning tangent spaces", 1.0)
    return bottom_eigenvectors(blocks * np.reshape(weights, (-1, 1, 1)), groups, len(distances))


def bottom_eigenvectors(blocks: Floats, groups: Indices, count: int) -> Floats:
    """The centred, orthonormal Y, (count, 2), that minimizes Σ tr(Y[group]' block Y[group]).

    `blocks` is (n, k, k) and `groups` is (n, k). Samples in no group get NaN.
    """
    from scipy.sparse import csr_array, eye_array
    from scipy.sparse.linalg import LinearOperator, eigsh, splu

    members, local = np.unique(groups, return_inverse=True)
    n, k = len(members), groups.shape[1]
    # Σ S' block S, with S selecting a group's samples. A product sums quicker than a sort does.
    starts, shape = np.arange(local.size + 1), (local.size, n)
    selection = csr_array((np.ones(local.size), local.ravel(), starts), shape)
    selected = csr_array((blocks.ravel(), np.tile(local, k).ravel(), k * starts), shape)
    alignment = selection.T.tocsr() @ selected
    if n < _DENSE_BELOW:
        lowest = np.linalg.eigh(alignment.toarray())[1][:, :3]
    else:
        start = np.random.default_rng(0).normal(size=n)
        with serial_blas():  # SciPy's may have been loaded only now.
            # Told that the matrix is symmetric, SuperLU factors it several times faster.
            factors = splu(
                (alignment + _SHIFT * eye_array(n, format="csr")).T,
                permc_spec="MMD_AT_PLUS_A",
                diag_pivot_thresh=0,
                options={"SymmetricMode": True},
            )
            lowest = eigsh(
                LinearOperator((n, n), factors.solve, dtype=float),
                3,
                v0=start,
                tol=_EIGEN_TOLERANCE,
            )[1]
    # The constant vector is somewhere among the three: centring leaves the two others.
    axes, sizes, _ = np.linalg.svd(lowest - lowest.mean(axis=0), full_matrices=False)
    axes = axes[:, :2] * (sizes[:2] > 0.5)  # A size is 1, or 0 if centring left nothing.
    embedding = np.full((count, 2), np.nan)
    embedding[members] = axes @ np.linalg.eigh(axes.T @ (alignment @ axes))[1]
    return embedding
