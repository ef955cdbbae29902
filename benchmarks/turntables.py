"""Full circles whose true order is known."""

import cv2
import numpy as np


def rotating_letter(count, letter="R", side=128):
    """A black letter on white, in that many equal rotations."""
    page = np.full((2 * side, 2 * side, 3), 255, np.uint8)
    font, scale, stroke = cv2.FONT_HERSHEY_DUPLEX, side / 24, side // 10
    (width, height), _ = cv2.getTextSize(letter, font, scale, stroke)
    corner = side - width // 2, side + height // 2
    cv2.putText(page, letter, corner, font, scale, (0, 0, 0), stroke, cv2.LINE_AA)
    views = []
    for step in range(count):
        matrix = cv2.getRotationMatrix2D((side, side), 360 * step / count, 1)
        turned = cv2.warpAffine(page, matrix, page.shape[:2], borderMode=cv2.BORDER_REPLICATE)
        views.append(cv2.resize(turned, (side, side), interpolation=cv2.INTER_AREA))
    return views


def is_true_circle(order):
    """Whether views numbered round a circle come in that order, either way and from any start."""
    return set(np.diff([*order, order[0]]) % len(order)) in ({1}, {len(order) - 1})
