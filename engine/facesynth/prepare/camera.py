"""Decide what to hold still: nothing, the background or the subject.

Each choice is scored by how well the photos' detail, fine plus coarse, agrees under it. The camera
moved if a lock scores better than it could by chance. Then the subject comes
before the wall: the background is locked only if that does not cost the subject its place.
"""

from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from facesynth.base.arrays import Floats, Image
from facesynth.base.imaging import grey_bytes, shape_with_side, thumbnail
from facesynth.base.progress import Report, counted
from facesynth.prepare import background_lock, corners, subject_lock
from facesynth.prepare.detail import oblique_part
from facesynth.prepare.frame import Placement
from facesynth.prepare.overlay import Details, Overlay
from facesynth.prepare.sizes import at_rest
from facesynth.prepare.stacks import usual_side
from facesynth.prepare.tripod import CLEAR, FAINT, has_still_rim, is_block_grid, is_held_in_place

NARROWEST = 54
"""Photos with fewer pixels across show too little background to go by."""
CHANCE = 0.06, 0.15
"""What the background's lock can gain before a fixed camera, by following swaying shoulders:
where no fine detail agrees as taken, and where `FAINT` or more does."""
LEAST_SCORE = 0.3
"""Under a lock that scores less, the photos are not lined up at all, whatever it gained."""
PUT_BACK = 0.1
"""The fine agreement that one photo gains when it is put back on a clear background."""
TURN_GAIN, TIGHT_TURN_GAIN = 0.15, 0.3
"""What the subject's lock can gain over the background's, by following a face as it turns:
with shoulders in view, and where the face fills the frame and its turn looks like a shift."""
LEAST_LIKENESS = 0.55
"""A subject that agrees less than this under its own lock is too changeable to be a guide."""
WANDER = 0.03
"""A turn alone can seem to move the subject by this share of the frame's longer side."""
PART_SIGMA = 4.0
"""Pixels of fine detail: the size of a part of a subject, such as an eye or a collar."""
LOSS, LOSS_BY_CHANCE = 0.15, 1.5
"""A part was held still if a lock costs it more agreement than LOSS + LOSS_BY_CHANCE / photos."""


class Lock(NamedTuple):
    placements: list[Placement]
    """Where the steadied frame lies in each photo."""
    is_on_subject: bool = False


class _Choice(NamedTuple):
    """The photos' detail, overlaid by one choice of placements."""

    placements: list[Placement]
    coarse: Overlay
    fine: Overlay

    @property
    def score(self) -> float:
        return self.coarse.agreement + self.fine.agreement


def choose_lock(images: Sequence[Image], report: Report) -> Lock | None:
    """How to steady the photos, or None if they are best left as they were taken."""
    greys = [grey_bytes(image) for image in reduced(images, report)]
    still_rim = has_still_rim(greys)
    if still_rim.all() or np.median([min(levels.shape) for levels in greys]) < NARROWEST:
        return None
    resting = at_rest(images)
    fine = Details.fine(greys, resting, min(background_lock.SIDE, usual_side(greys)), report)
    fine_as_taken = fine.overlaid(resting)
    if is_block_grid(fine, fine_as_taken, resting):
        fine = fine.filtered(oblique_part)
        fine_as_taken = fine.overlaid(resting)
    if is_held_in_place(fine_as_taken, still_rim, report):
        return None
    coarse = Details.coarse(list(reduced(images, report)), resting, subject_lock.SIDE, report)

    def choice(placements: list[Placement]) -> _Choice:
        return _Choice(placements, coarse.overlaid(placements), fine.overlaid(placements))

    as_taken = _Choice(resting, coarse.overlaid(resting), fine_as_taken)
    guesses = [corners.first_guess(greys, resting, report)]
    if background_lock.repetition(fine.each[0]) > CLEAR:
        # Bricks and stripes fit in many places. The subject's outline fits in one.
        around_head = background_lock.background_prior(coarse.shape)
        guesses.append(subject_lock.lock_subject(coarse, resting, around_head, report))
    locks = (choice(background_lock.lock_background(greys, each, report)) for each in guesses)
    background = max(locks, key=lambda lock: lock.score)
    weights = subject_lock.subject_weights(background.coarse, background.fine)
    foreground = subject_lock.without_background(coarse, background.fine, background.placements)
    subject = choice(subject_lock.lock_subject(foreground, resting, weights, report))
    if not _camera_moved(as_taken, background, subject):
        return None
    return _best(as_taken, background, subject, weights)


def reduced(images: Sequence[Image], report: Report) -> Iterator[Image]:
    """The photos at one size, the largest at which the camera's movement is looked for."""
    side = min(corners.SIDE, usual_side(images))
    for image in counted(images, "Checking the camera", report):
        yield thumbnail(image, shape_with_side(side, image.shape))


def _camera_moved(as_taken: _Choice, background: _Choice, subject: _Choice) -> bool:
    """Whether a lock gains more than chance, or puts one photo clearly back."""
    before, after = as_taken.fine.agreements(), background.fine.agreements()
    # Among few photos, a fit can line up a head by itself: by 1 for two, 0.19 for three.
    chance = np.interp(before.mean(), (0, FAINT), CHANCE) + comb(len(before), 2) ** -1.5
    put_back = (after > CLEAR) & (after > before + PUT_BACK)
    locked = max(background.score, subject.score - TIGHT_TURN_GAIN)
    return bool(locked > max(as_taken.score + chance, LEAST_SCORE) or put_back.any())


def _best(as_taken: _Choice, background: _Choice, subject: _Choice, weights: Floats) -> Lock | None:
    """The choice for a camera that moved. `weights`, (height, width), say where the subject is."""
    before, after = (
        subject_lock.wander(each.placements, subject.placements, weights)
        for each in (as_taken, background)
    )
    harms_subject = after > before + WANDER or _blurs(as_taken.fine, background.fine)
    is_outdone = (
        subject.score > background.score + TURN_GAIN
        and subject.coarse.agreements(weights).mean() > LEAST_LIKENESS
    )
    if not (harms_subject or is_outdone):
        return Lock(background.placements)
    return Lock(subject.placements, is_on_subject=True) if before > WANDER else None


def _blurs(as_taken: Overlay, locked: Overlay) -> bool:
    """Whether some part coincides as taken, and no longer does under the lock: it was followed."""
    loss = as_taken.local_agreement(PART_SIGMA) - locked.local_agreement(PART_SIGMA)
    return bool(
        subject_lock.without_captions(loss).max() > LOSS + LOSS_BY_CHANCE / len(locked.details)
    )
