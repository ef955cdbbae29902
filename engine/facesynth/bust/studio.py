"""The room: a camera, a backdrop and lamps, none of which move with the head."""

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import blurred
from facesynth.bust.clay import bump, length, linear, mix, ramp
from facesynth.bust.raster import look_up

ASPECT = 0.9

_CAMERA_DISTANCE = 150.0
_FRAME_HEIGHT = 36.0
_EYE_LEVEL = 0.433


def _unit(x: float, y: float, z: float) -> Floats:
    return np.array([x, y, z], np.float32) / float(np.linalg.norm([x, y, z]))


_KEY = _unit(-0.66, 0.48, 0.64)
_FILL = _unit(0.7, 0.0, 0.7)
_RIM = _unit(0.8, 0.4, -0.55)


def key_lamp(swing: float = 0.0) -> Floats:
    """The direction (3,) of the main lamp, swung this many degrees to the picture's right."""
    cos, sin = np.cos(np.radians(swing)), np.sin(np.radians(swing))
    return np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]], np.float32) @ _KEY


def project(points: Floats) -> Floats:
    """From (3, n) in centimetres to (3, n): fractions of the frame from its left and top, and z."""
    x, y, z = points
    scale = _CAMERA_DISTANCE / (_CAMERA_DISTANCE - z) / _FRAME_HEIGHT
    return np.array([0.5 + x * scale / ASPECT, _EYE_LEVEL - y * scale, z])


def backdrop(shape: tuple[int, int]) -> Floats:
    """A grey cloth with a pool of light behind the head, (*shape, 3) in linear light."""
    y, x = (np.linspace(0, 1, size, dtype=np.float32) for size in shape)
    pool = bump(x[None, :], 0.56, 0.62) * bump(y[:, None], 0.42, 0.7)
    return mix(linear("#767c84"), linear("#b9bcbe"), pool)


def ambient_occlusion(points: Floats, normals: Floats) -> Floats:
    """How much of the room each vertex sees, (n,), 1 in the open. Both arrays are (3, n)."""
    count = 24
    seen, total = np.zeros((2, points.shape[1]), np.float32)
    for index, height in enumerate(np.linspace(-0.95, 0.95, count)):
        angle, radius = index * np.pi * (3 - np.sqrt(5)), np.sqrt(1 - height**2)
        direction = _unit(radius * np.cos(angle), height, radius * np.sin(angle))
        weight = np.maximum(direction @ normals, 0)
        seen += weight * _exposure(points, normals, direction, softness=0.6)
        total += weight
    return seen / (total + 1e-6)


def illuminate(points: Floats, normals: Floats, ambient: Floats, lamp: Floats) -> Floats:
    """(4, n): the linear RGB light on each vertex, and how much of the key lamp it sees.

    Points and normals are (3, n), and `ambient` (n,) is their `ambient_occlusion`.
    """
    exposure = _exposure(points, normals, lamp, softness=1.2)
    key = np.maximum(lamp @ normals + 0.12, 0) / 1.12 * exposure
    lamps = [
        ((1.06, 1.03, 0.98), key),
        ((0.07, 0.012, 0.0), ramp(key, 0, 0.2) * ramp(key, 0.8, 0.2)),  # Glow within the skin.
        ((0.12, 0.13, 0.15), np.maximum(_FILL @ normals, 0) * ambient),
        ((0.4, 0.46, 0.55), np.maximum(_RIM @ normals, 0) ** 2 * ambient**2),
        ((0.13, 0.15, 0.18), (1 + 0.4 * normals[1]) * ambient**2),
        ((0.08, 0.055, 0.045), ambient),
    ]
    colours, strengths = (np.array(part, np.float32) for part in zip(*lamps, strict=True))
    return np.vstack([colours.T @ strengths, exposure])


def specular(normals: Floats, lamp: Floats) -> Floats:
    """The key lamp's soft reflection, (n,): 1 where a normal (3, n) mirrors it into the camera."""
    alignment: Floats = _unit(*np.add(lamp, (0, 0, 1))) @ normals / (length(*normals) + 1e-6)
    return np.exp(22 * (alignment - 1))


def to_image(light: Floats, shape: tuple[int, int]) -> Image:
    """Average linear light (height, width, 3) down to `shape`, and gamma-encode it."""
    small = cv2.resize(light, shape[::-1], interpolation=cv2.INTER_AREA)
    return np.rint(255 * np.clip(small, 0, 1) ** (1 / 2.2)).astype(np.uint8)


def _exposure(points: Floats, normals: Floats, lamp: Floats, softness: float) -> Floats:
    """How much of a distant lamp each vertex sees, from a variance shadow map."""
    size, cell = 160, 0.4
    side = _unit(lamp[2], 0, -lamp[0])
    axes = np.array([side / cell, np.cross(lamp, side) / cell, lamp])
    origin = np.array([[size / 2], [size / 2], [0]], np.float32)

    column, row, nearness = axes @ points + origin
    cells = np.rint(row).astype(np.intp) * size + np.rint(column).astype(np.intp)
    nearest = np.full(size * size, -np.inf, np.float32)
    np.maximum.at(nearest, cells, nearness)
    filled = np.isfinite(nearest)
    nearest[~filled] = 0
    moments = blurred(np.dstack([filled, nearest, nearest**2]).reshape(size, size, 3), softness)

    column, row, nearness = axes @ (points + 0.3 * normals) + origin
    cover, mean, square = look_up(moments, column, row).T
    mean, square = mean / (cover + 1e-6), square / (cover + 1e-6)
    variance = np.maximum(square - mean**2, 0.04)
    shade = 1 - variance / (variance + np.maximum(mean - nearness, 0) ** 2)
    exposure: Floats = 1 - cover * np.minimum(1.25 * shade, 1)
    return exposure
