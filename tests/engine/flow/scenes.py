"""Pictures whose motion is known."""

import numpy as np

from facesynth.base.imaging import as_bytes, blurred

SHAPE = 120, 108


def texture(seed=0, shape=SHAPE):
    noise = np.random.default_rng(seed).normal(size=(*shape, 1)).astype(np.float32).repeat(3, 2)
    return as_bytes(128 + 170 * blurred(noise, 1.5))


def card(left):
    """A light, patterned card in front of a dark, patterned wall."""
    picture = texture(1) // 2
    picture[30:90, left : left + 40] = 127 + texture(2, (60, 40)) // 2
    return picture
