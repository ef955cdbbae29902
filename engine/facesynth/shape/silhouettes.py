"""Where the head is in each photo: what turns, and what is coloured like it."""

from typing import NamedTuple

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image, Indices, Mask
from facesynth.base.imaging import blurred, blurred_down

_CORE = 0.5
"""What has this share of the subject's typical parallax is surely a part of it."""
_ODDS_BY_PLACE = (0, 0.15, 0.5, 1.0), (2.0, -1.0, -2.0, -5.0)
"""Distances from that core, in its radii, and the log odds of being head there."""
_CERTAIN = 4.0
"""The most that colour can add to the log odds, or take away."""
_CLEAR_OF_CORE = 0.5
"""The room's colours are learned this many radii away, or as far away as the frame allows."""
_ROUNDS = 2
_LEVELS = 32
"""Bins along each axis of the colour histograms."""
_RARE = 1e-5
"""The share of either histogram that a colour has even if it was never seen."""
_NECK = 0.92
"""A neck is at most this share as wide as what is above it and what is below."""


class Silhouettes(NamedTuple):
    masks: Mask
    """(n, height, width). They may run on into the neck and the shoulders."""
    crown: int
    """The head's first row."""
    chin: int
    """Its last."""


def find_silhouettes(images: Image, parallax: Floats) -> Silhouettes:
    """From (n, height, width, 3) photos and their parallax, which is greatest for what is nearest.

    Parallax finds the face, but fades towards the outline. As in GrabCut (Rother et al., 2004),
    colours learned from what is sure decide the rest, round by round.
    """
    smooth = np.array([blurred(each, 1.5) for each in parallax]).clip(0)
    typical = (smooth**2).sum(axis=(1, 2)) / (smooth.sum(axis=(1, 2)) + 1e-6) + 1e-6
    nearness = np.minimum(smooth / typical[:, None, None], 1)
    usual = np.average(nearness, axis=0, weights=np.minimum(typical, np.median(typical)))
    usual /= usual.max() + 1e-6
    turning = _largest_part(usual > _CORE)
    lowest = int(np.flatnonzero(turning.any(axis=1)).max(initial=0))
    masks = np.array([_largest_part((each + 1.2 * usual) / 2.2 > _CORE) for each in nearness])
    masks[masks.sum(axis=(1, 2)) < turning.sum() / 2] = turning  # These photos hardly moved.
    away = np.array([_distance_from(mask) for mask in masks]) / np.sqrt(turning.sum() / np.pi + 1)
    by_place = np.interp(away, *_ODDS_BY_PLACE)

    bins, above_chin = _colour_bins(images), np.arange(images.shape[1])[:, None] <= lowest
    room = away > min(_CLEAR_OF_CORE, np.quantile(away[:, : lowest + 1], 0.8))
    for _ in range(_ROUNDS):
        ratios = _histogram(bins[masks & above_chin]) / _histogram(bins[room & above_chin])
        odds = (by_place + np.log(ratios).clip(-_CERTAIN, _CERTAIN)[bins]).astype(np.float32)
        masks = np.array([_largest_part(blurred(each, 1) > 0) for each in odds])
    return Silhouettes(masks, *_crown_and_chin(masks, lowest))


def _crown_and_chin(masks: Mask, lowest: int) -> tuple[int, int]:
    """The chin is the `lowest` row that turns, unless the whole body does, as in an orbit."""
    widths = np.median(masks.sum(axis=2), axis=0)
    above, below = np.maximum.accumulate(widths), np.maximum.accumulate(widths[::-1])[::-1]
    narrowing = (widths + 1) / (np.minimum(above, below) + 1)
    has_neck = lowest >= len(widths) - 2 and narrowing.min() < _NECK
    return int((widths > 0).argmax()), int(narrowing.argmin()) if has_neck else lowest


def _colour_bins(images: Image) -> Indices:
    """Each pixel's bin in CIELAB. The colour axes count twice, since light changes in a turn."""
    lab = cv2.cvtColor(images.reshape(-1, *images.shape[2:]), cv2.COLOR_RGB2Lab).astype(np.int32)
    lab[..., 1:] = (2 * lab[..., 1:] - 128).clip(0, 255)
    bins = (lab // (256 // _LEVELS)) @ [_LEVELS**2, _LEVELS, 1]
    return np.asarray(bins.reshape(images.shape[:3]))


def _histogram(bins: Indices) -> Floats:
    shares = np.bincount(bins, minlength=_LEVELS**3).reshape([_LEVELS] * 3) / max(len(bins), 1)
    blur = blurred_down(np.eye(_LEVELS), 0.7)
    return np.asarray(np.tensordot(blur, blur @ shares @ blur.T, 1).ravel() + _RARE)


def _distance_from(mask: Mask) -> Floats:
    distances = cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 3)
    return np.minimum(distances, sum(mask.shape))


def _largest_part(mask: Mask) -> Mask:
    """Its largest connected part, with the holes filled."""
    part = np.zeros(mask.shape, np.uint8)
    outlines, _ = cv2.findContours(part + mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(part, sorted(outlines, key=cv2.contourArea)[-1:], -1, (1,), cv2.FILLED)
    return part.astype(bool)
