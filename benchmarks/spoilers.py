"""Ways in which a photo of a face goes wrong. Each returns the spoiled photo and where it changed.

They take the photo (height, width, 3), the middle of the face as (x, y), the face's height in
pixels and a random generator.
"""

import cv2
import numpy as np


def _covered(photo, mask, cover, softness):
    mask = cv2.GaussianBlur(mask.astype(np.float32), (0, 0), softness)
    spoiled = photo + mask[..., None] * (np.asarray(cover, np.float32) - photo)
    return spoiled.clip(0, 255).astype(np.uint8), mask > 0.3


def _point(centre, size, dx, dy):
    return round(centre[0] + dx * size), round(centre[1] + dy * size)


def hand(photo, centre, size, rng):
    """Shaded fingers in the sitter's own skin colour, from one side across the mouth."""
    x, y = centre
    skin = np.median(photo[y - 9 : y + 9, max(x - 9, 0) : x + 9], axis=(0, 1))
    mask, side = np.zeros(photo.shape[:2], np.uint8), rng.choice([-1, 1])
    wrist = _point(centre, size, side * 0.5, 0.75)
    for finger in range(4):
        tip = _point(centre, size, -side * 0.25, 0.05 + 0.14 * finger + rng.uniform(-0.02, 0.02))
        cv2.line(mask, wrist, tip, 1, round(0.11 * size))
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3) / (0.05 * size)
    shade = rng.uniform(0.95, 1.2) * (0.7 + 0.3 * np.minimum(depth, 1))
    return _covered(photo, mask, shade[..., None] * skin, 1)


def hair(photo, centre, size, rng):
    """A dark lock that has fallen over one eye."""
    mask, across = np.zeros(photo.shape[:2], np.uint8), rng.uniform(-0.15, 0.15)
    for _ in range(25):
        root = _point(centre, size, across + rng.normal(0, 0.06), -0.6)
        tip = _point(centre, size, across + rng.normal(0, 0.08), rng.uniform(0, 0.3))
        cv2.line(mask, root, tip, 1, max(1, round(0.02 * size)))
    return _covered(photo, mask, (45, 32, 25), 0.8)


def cup(photo, centre, size, rng):
    """An object of any colour in front of the mouth."""
    mask, across = np.zeros(photo.shape[:2], np.uint8), rng.uniform(-0.1, 0.1)
    corners = _point(centre, size, across - 0.17, 0.15), _point(centre, size, across + 0.17, 0.6)
    cv2.rectangle(mask, *corners, 1, -1)
    return _covered(photo, mask, rng.uniform(20, 240, 3), 1)


def flare(photo, centre, size, rng):
    """A soft, warm streak of light."""
    mask = np.zeros(photo.shape[:2], np.uint8)
    middle = _point(centre, size, *rng.uniform(-0.2, 0.2, 2))
    axes = round(0.45 * size), round(0.16 * size)
    cv2.ellipse(mask, middle, axes, rng.uniform(0, 180), 0, 360, 1, -1)
    return _covered(photo, 0.75 * mask, (255, 245, 225), 0.08 * size)


def shake(photo, centre, size, rng):
    """Motion blur in any direction."""
    reach = round(rng.uniform(0.06, 0.1) * size)
    kernel, angle = np.zeros((2 * reach + 1,) * 2, np.float32), rng.uniform(0, np.pi)
    step = np.round(reach * np.array([np.cos(angle), np.sin(angle)])).astype(int)
    cv2.line(kernel, (reach - step).tolist(), (reach + step).tolist(), 1)
    return cv2.filter2D(photo, -1, kernel / kernel.sum()), np.ones(photo.shape[:2], bool)


def defocus(photo, centre, size, rng):
    blurred = cv2.GaussianBlur(photo, (0, 0), rng.uniform(0.03, 0.07) * size)
    return blurred, np.ones(photo.shape[:2], bool)


def upside_down(photo, centre, size, rng):
    return photo[::-1, ::-1].copy(), np.ones(photo.shape[:2], bool)


SPOILERS = {f.__name__: f for f in (hand, hair, cup, flare, shake, defocus, upside_down)}
