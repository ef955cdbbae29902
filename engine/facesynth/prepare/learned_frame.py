"""Bring a new photo into the frame that others were prepared in.

How they were prepared is read off the photos themselves, as taken and as prepared, so it holds for
an opened project too.
"""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import (
    cut,
    grey,
    grey_bytes,
    resized,
    shape_with_side,
    thumbnail,
    with_side,
)
from facesynth.base.photos import Box, Photo, PhotoSet
from facesynth.base.progress import silent
from facesynth.prepare import subject_lock
from facesynth.prepare.background_lock import SIDE, lock_background
from facesynth.prepare.corners import first_guess
from facesynth.prepare.detail import coarse_detail, fine_detail
from facesynth.prepare.exposure import exposed, gains
from facesynth.prepare.frame import Placement, Rectangle, centre, cut_out
from facesynth.prepare.overlay import Details
from facesynth.prepare.sizes import at_rest
from facesynth.prepare.stacks import thumbnails
from facesynth.prepare.steady import EXPOSURE_SIDE
from facesynth.prepare.tripod import CLEAR

_GLANCE = 24, 24
"""At this size, the photo that is framed and posed most like a new one is found."""
_MATCHING_SIDE = 512
"""The longer side, in pixels, at which a prepared photo is looked for in its original."""
_FEWEST_MATCHES = 6
_EXAMPLES = 12
"""This many prepared photos show what the set holds still."""


class LearnedFrame:
    """The `prepared` photos were made from those `taken`, and `crop` is the user's.

    Photos that were only cut came from a fixed camera, and a new one is taken to come from it too,
    unless the background or `is_hand_held` says otherwise.
    """

    def __init__(
        self,
        taken: Sequence[Photo],
        prepared: PhotoSet,
        crop: Box | None,
        is_hand_held: bool = False,
    ) -> None:
        whole = {photo.name: photo.pixels for photo in taken}
        own = [photo for photo in prepared.photos if not photo.mirror_of]
        self._taken, self._prepared = [whole[p.name] for p in own], [p.pixels for p in own]
        self._crop, self._shape = crop or Box(), own[0].pixels.shape
        pairs = zip(self._taken, self._prepared, strict=True)
        plain = next((a for a, b in pairs if np.array_equal(cut(a, self._crop), b)), None)
        self._as_taken = None if is_hand_held else plain
        self._found: dict[int, Placement] = {}

    def view_of(self, image: Image) -> Image:
        """The image as it would have been prepared. One of the prepared size is left as it is."""
        if image.shape == self._shape != self._taken[0].shape:
            return image
        view = self.cut_from(image)
        return self._steadied(image) if self._is_out_of_place(view) else view

    def cut_from(self, image: Image) -> Image:
        """The part of a whole photo that the prepared ones show."""
        if self._as_taken is None:
            return self._steadied(image)
        if image.shape == self._as_taken.shape:
            return np.ascontiguousarray(cut(image, self._crop))
        at = _resting(self._as_taken, image).after(_box_in(self._crop, self._as_taken.shape))
        return _cut_out(image, at, self._shape)

    def _steadied(self, image: Image) -> Image:
        """Line it up with the photo most like it, by each lock, and keep what suits the set."""
        glance = _glance(image)
        like = int(np.square(self._glances - glance).sum(axis=(1, 2)).argmin())
        pair = [with_side(each, SIDE) for each in (self._taken[like], image)]
        resting = [Placement(), _resting(*pair)]
        coarse = Details.coarse(pair, resting, subject_lock.SIDE, silent)
        weights = subject_lock.central_weights(coarse.shape)
        greys = [grey_bytes(each) for each in pair]
        locks = (
            resting,
            lock_background(greys, first_guess(greys, resting, silent), silent),
            subject_lock.lock_subject(coarse, resting, weights, silent),
        )
        frame = self._frame_in(like)
        choices = (own.after(other.inverse()).after(frame) for other, own in locks)
        view = max((_cut_out(image, at, self._shape) for at in choices), key=self._agreement)
        own, other = gains(thumbnails([view, self._prepared[like]], EXPOSURE_SIDE, silent))
        return exposed(view, own / other)

    def _is_out_of_place(self, view: Image) -> bool:
        """Whether a fixed camera has been moved since: a clear background no longer coincides."""
        if self._as_taken is None or self._background_agreement < CLEAR:
            return False
        own, usual = _details(view)[0], self._usual_details[0]
        return _correlation(own, usual) < self._background_agreement / 2

    @cached_property
    def _background_agreement(self) -> float:
        """Of fine detail, between the first prepared photo and the last."""
        return _correlation(*(_details(self._prepared[end])[0] for end in (0, -1)))

    def _agreement(self, view: Image) -> float:
        """The mean correlation of its detail with that of a prepared photo, fine plus coarse."""
        return sum(map(_correlation, _details(view), self._usual_details))

    @cached_property
    def _usual_details(self) -> list[Floats]:
        examples = self._prepared[:: max(1, len(self._prepared) // _EXAMPLES)]
        return [np.mean(kind, axis=0) for kind in zip(*map(_details, examples), strict=True)]

    @cached_property
    def _glances(self) -> Floats:
        return np.array([_glance(image) for image in self._taken])

    def _frame_in(self, photo: int) -> Placement:
        if photo not in self._found:
            taken, prepared = self._taken[photo], self._prepared[photo]
            self._found[photo] = _found_in(taken, prepared) or _box_in(self._crop, taken.shape)
        return self._found[photo]


def _glance(image: Image) -> Floats:
    """Its layout of light and dark, whatever its exposure."""
    levels = grey(thumbnail(image, _GLANCE))
    return np.asarray((levels - levels.mean()) / (levels.std() + 1 / 255))


def _correlation(own: Floats, other: Floats) -> float:
    return float((own * other).sum() / ((own * own).sum() + 1))


def _details(view: Image) -> tuple[Floats, Floats]:
    fine, coarse = (
        thumbnail(view, shape_with_side(side, view.shape)) for side in (SIDE, subject_lock.SIDE)
    )
    return fine_detail(grey(fine)), coarse_detail(coarse)


def _resting(usual: Image, image: Image) -> Placement:
    """The usual photo's frame in an image of any shape from a camera that did not move."""
    return at_rest([usual, usual, image])[-1]


def _box_in(box: Box, shape: tuple[int, ...]) -> Placement:
    """The frame of a box, in a picture of that shape."""
    height, width = np.divide(shape[:2], max(shape[:2]))
    middle = complex(width * (box.left + box.right - 1), height * (box.top + box.bottom - 1)) / 2
    return Placement(max(width * (box.right - box.left), height * (box.bottom - box.top)), middle)


def _cut_out(image: Image, at: Placement, shape: tuple[int, ...]) -> Image:
    side = max(shape[:2])
    corner = complex(shape[1], shape[0]) / side / 2
    return resized(cut_out(image, at, Rectangle(-corner, corner), side), shape)


def _found_in(whole: Image, part: Image) -> Placement | None:
    """Where a part that was cut from a picture lies in it, by SIFT and RANSAC."""
    points, descriptors = [], []
    for image in part, whole:
        small = with_side(image, min(_MATCHING_SIDE, max(image.shape)))
        found, described = cv2.SIFT.create(contrastThreshold=0.01).detectAndCompute(small, None)
        if len(found) < _FEWEST_MATCHES:
            return None
        places = np.array([complex(*each.pt) for each in found]) - centre(small.shape)
        points.append(np.column_stack([places.real, places.imag]) / max(small.shape))
        descriptors.append(described)
    matches = cv2.BFMatcher(crossCheck=True).match(*descriptors)
    if len(matches) < _FEWEST_MATCHES:
        return None
    start, end = points[0][[m.queryIdx for m in matches]], points[1][[m.trainIdx for m in matches]]
    matrix, fits = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=2 / _MATCHING_SIDE)
    if fits.sum() < _FEWEST_MATCHES:
        return None
    return Placement(complex(*matrix[:, 0]), complex(*matrix[:, 2]))
