"""Pose the figure and take the picture."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.bust import hair, head, shoulders, skin, studio
from facesynth.bust.clay import length, linear, mix, ramp
from facesynth.bust.mesh import Mesh
from facesynth.bust.raster import rasterize

_SUPERSAMPLING = 3
_BAND_PIXELS = 400_000  # A large frame is drawn in bands, to save memory.
_GLOSS = linear("#fff0e0")
_PIVOT = np.array([[0], [-5.5], [head.NECK_Z]], np.float32)


@dataclass(frozen=True)
class _Figure:
    """The whole figure, facing the camera. The head's vertices come first."""

    mesh: Mesh
    normals: Floats
    ambient_occlusion: Floats
    paint_at: Floats
    """Where each vertex lay before the hair was raised."""
    head_size: int


def render(
    pan: float, tilt: float = 0.0, *, height: int = 512, mark: bool = False, lamp: float = 0.0
) -> Image:
    """A picture of the bust, `height` pixels high and 0.9 times as wide.

    Angles are in degrees. A positive pan turns the face to the picture's right, through any angle;
    a positive tilt raises it, as far as a neck bends. `mark` paints a dark spot on one cheek.
    `lamp` swings the main light from its place on the left towards the right.
    """
    figure = _figure()
    shape = height, round(studio.ASPECT * height)
    rows, columns = (_SUPERSAMPLING * size for size in shape)
    points, normals = _pose(figure, pan, tilt)
    across, down, nearness = studio.project(points)
    screen = np.array([across * columns - 0.5, down * rows - 0.5, nearness])
    key = studio.key_lamp(lamp)
    light = studio.illuminate(points, normals, figure.ambient_occlusion, key)
    vertices = np.vstack([figure.paint_at, normals, light])

    frame = studio.backdrop((rows, columns))
    for band in np.array_split(frame, 1 + rows * columns // _BAND_PIXELS):
        seen = rasterize(screen, figure.mesh.triangles, (len(band), columns))
        on_head = seen.weights.indices[::3] < figure.head_size
        surface, pixels = seen.blend(vertices), band.reshape(-1, 3)
        pixels[seen.pixels[on_head]] = _shade_head(surface.compress(on_head, axis=1), mark, key)
        pixels[seen.pixels[~on_head]] = _shade_jumper(surface.compress(~on_head, axis=1))
        screen[1] -= len(band)
    return studio.to_image(frame, shape)


def mark_position(pan: float, tilt: float = 0.0) -> tuple[float, float] | None:
    """The mark's centre in fractions of the frame from the left and the top, or None if hidden."""
    figure = _figure()
    x, y, z = figure.paint_at
    vertex = np.argmin(np.where(z > 0, length(x - skin.MARK[0], y - skin.MARK[1]), np.inf))
    screen = studio.project(_pose(figure, pan, tilt)[0])
    across, down = screen[:2, vertex]

    # A frame of one pixel, centred on the mark, shows what lies in front of it.
    centred = (screen - screen[:, [vertex]]) * np.array([[512], [512], [1]], np.float32)
    in_front = rasterize(centred, figure.mesh.triangles, (1, 1)).blend(centred[2:])
    return None if (in_front > 0.1).any() else (float(across), float(down))


@cache
def _figure() -> _Figure:
    bald, jumper = head.sculpt(), shoulders.sculpt()
    head_size = bald.points.shape[1]
    mesh = Mesh(
        np.hstack([hair.grow(bald).points, jumper.points]),
        np.hstack([bald.triangles, jumper.triangles + head_size]),
    )
    normals = mesh.normals()
    ambient_occlusion = studio.ambient_occlusion(mesh.points, normals)
    # The collar must not leave its shadow on the neck, which carries it round as it turns.
    ambient_occlusion[:head_size] = studio.ambient_occlusion(
        mesh.points[:, :head_size], normals[:, :head_size]
    )
    return _Figure(
        mesh, normals, ambient_occlusion, np.hstack([bald.points, jumper.points]), head_size
    )


def _pose(figure: _Figure, pan: float, tilt: float) -> tuple[Floats, Floats]:
    """Points and normals once the neck has bent and the head has turned within the collar."""
    moving = np.s_[:, : figure.head_size]
    _, y, z = figure.paint_at[moving]
    bend = float(np.radians(tilt)) * ramp(y + 0.7 * np.maximum(z - 2, 0), -14.5, -7.5)
    yaw = np.radians(np.float32(pan))

    def rotate(vectors: Floats) -> Floats:
        x, y, z = vectors
        y, z = y * np.cos(bend) + z * np.sin(bend), z * np.cos(bend) - y * np.sin(bend)
        x, z = x * np.cos(yaw) + z * np.sin(yaw), z * np.cos(yaw) - x * np.sin(yaw)
        return np.array([x, y, z])

    points, normals = figure.mesh.points.copy(), figure.normals.copy()
    points[moving] = rotate(points[moving] - _PIVOT) + _PIVOT
    normals[moving] = rotate(normals[moving])
    return points, normals


def _shade_head(surface: Floats, mark: bool, key: Floats) -> Floats:
    points, normals, light, (exposure,) = np.split(surface, [3, 6, 9])
    skin_colour, catchlight = skin.paint(points, mark)
    hair_colour, cover, sheen = hair.paint(points)
    polish = 0.06 * (1 - cover) + 0.11 * cover * sheen**2
    gloss = polish * exposure * studio.specular(normals, key) + catchlight
    shaded: Floats = mix(skin_colour, hair_colour, cover) * light.T + np.outer(gloss, _GLOSS)
    return shaded


def _shade_jumper(surface: Floats) -> Floats:
    points, _, light, _ = np.split(surface, [3, 6, 9])
    return shoulders.paint(points) * light.T
