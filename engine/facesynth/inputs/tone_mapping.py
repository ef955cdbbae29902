"""From video in BT.2020's colours, with high dynamic range or without, to 8-bit BT.709.

FFmpeg's scaler can do this too, but first spends two seconds on a table for each size of picture.
"""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import as_bytes

Transfer: TypeAlias = Callable[[Floats], Floats]
"""From a signal, 0 to 1, to light."""

_GAMMA = 2.4
"""Of a display of standard dynamic range (ITU-R BT.1886)."""
_WHITE_NITS = 203
"""What HDR gives a white card (ITU-R BT.2408)."""
_HLG_PEAK_NITS = 1000
_HLG_GAMMA = 1.2
_KNEE = 0.75
"""Light up to this share of white is left as it is. Skin lies below it."""

_LUMINANCE = np.array([[0.2627, 0.6780, 0.0593]], np.float32)
_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]], np.float32
)


def from_wide_gamut(signal: NDArray[np.uint16]) -> Image:
    """Convert RGB (height, width, 3) of standard dynamic range."""
    return _encoded(cv2.transform(_table(_gamma)[signal], _TO_BT709))


def from_pq(signal: NDArray[np.uint16]) -> Image:
    """Convert RGB (height, width, 3) under the perceptual quantizer."""
    return _tone_mapped(_table(_pq_nits)[signal])


def from_hlg(signal: NDArray[np.uint16]) -> Image:
    """Convert RGB (height, width, 3) under hybrid log-gamma, which phones record by default."""
    scene = _table(_hlg_scene_light)[signal]
    gain = _HLG_PEAK_NITS * cv2.transform(scene, _LUMINANCE) ** (_HLG_GAMMA - 1)
    return _tone_mapped(scene * gain[..., None])


def _tone_mapped(nits: Floats) -> Image:
    """Above the knee, each pixel's brightest channel bends towards white, and its hue is kept."""
    light = cv2.transform(nits, _TO_BT709 / _WHITE_NITS)
    peak = np.maximum(np.maximum(light[..., 0], light[..., 1]), light[..., 2]).clip(_KNEE)
    excess = (peak - _KNEE) / (1 - _KNEE)
    bent = _KNEE + (1 - _KNEE) * excess / (1 + excess)
    return _encoded(light * (bent / peak)[..., None])


def _encoded(light: cv2.typing.MatLike) -> Image:
    return as_bytes(255 * np.maximum(light, 0, dtype=np.float32) ** (1 / _GAMMA))


@cache
def _table(transfer: Transfer) -> Floats:
    return transfer(np.linspace(0, 1, 2**16)).astype(np.float32)


def _gamma(signal: Floats) -> Floats:
    return signal**_GAMMA


def _pq_nits(signal: Floats) -> Floats:
    """The EOTF of ITU-R BT.2100, Table 4."""
    m1, m2, c1, c2, c3 = 2610 / 16384, 2523 / 32, 107 / 128, 2413 / 128, 2392 / 128
    power = signal ** (1 / m2)
    return np.asarray(10_000 * ((power - c1).clip(0) / (c2 - c3 * power)) ** (1 / m1))


def _hlg_scene_light(signal: Floats) -> Floats:
    """The inverse OETF of ITU-R BT.2100, Table 5."""
    a, b, c = 0.17883277, 0.28466892, 0.55991073
    return np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - c) / a) + b) / 12)
