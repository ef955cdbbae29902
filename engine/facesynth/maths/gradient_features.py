"""Features under which F Θ ε is a small affine move of the picture."""

import numpy as np

from facesynth.base.arrays import Floats


def gradient_features(pictures: Floats) -> Floats:
    """F for each of (n, height, width), as (n, height, width, 6).

    With u and v running from -1 to 1 across and down, the features are the slopes ∂/∂u and ∂/∂v,
    each times 1, u and v. A picture moved a little by any affine map changes by a mix of these
    (Lucas and Kanade, 1981), and the same Θ means the same move at every size.
    """
    v, u = centred_coordinates(*pictures.shape[1:])
    terms = np.stack([np.ones_like(u), u, v], axis=-1).astype(pictures.dtype)
    down, across = (np.gradient(pictures, 2 / pictures.shape[a], axis=a) for a in (1, 2))
    return np.concatenate([across[..., None] * terms, down[..., None] * terms], axis=-1)


def centred_coordinates(height: int, width: int) -> Floats:
    """v and u of every pixel's centre, (2, height, width), with the picture's edges at ±1."""
    axes = ((2 * np.arange(side) + 1) / side - 1 for side in (height, width))
    return np.array(np.meshgrid(*axes, indexing="ij"))
