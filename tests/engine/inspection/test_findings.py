"""Findings: their order, their evidence and their remedies."""

from collections import Counter

import numpy as np
import pytest

from facesynth.base.imaging import as_bytes, cut, resized
from facesynth.base.photos import Photo, PhotoSet
from facesynth.base.progress import silent
from facesynth.core.edits import Edits, Force
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.core.sampling import rigid_samples
from facesynth.core.transformations.flip import Flip
from facesynth.inspection.causes import concentration, mirror_cause
from facesynth.inspection.finding import Gravity, Remedy
from facesynth.inspection.findings import findings
from facesynth.inspection.overruling import overruled
from facesynth.pose.layouts.line import Line
from facesynth.pose.posed_photos import PosedPhotos
from tests.engine.heads import error, view
from tests.engine.spoiled import REGION, learned


def about(result, subject):
    return next(each for each in findings(result) if subject in each.subject)


def test_the_spoiled_photo_comes_first_with_what_was_expected_and_where_it_differs():
    result = learned()
    first = findings(result)[0]
    assert (first.subject, first.fate) == ("e.png", "Removed")
    assert all(name in first.explanation for name in ("d.png", "f.png"))
    photo, expected, difference = first.pictures(400).values()
    truth, region = (cut(each, result.views.photos.focus) for each in (view(0), REGION))
    assert error(expected[region], truth[region]) < 0.2 * error(photo[region], truth[region])
    glows = np.ptp(difference, axis=2) > 40
    assert glows[region].mean() > 0.8
    assert glows[~region].mean() < 0.15


@pytest.mark.parametrize(("method", "threshold"), [("motion", 2), ("motion", 0.2), ("paper", 1)])
def test_every_removed_sample_is_in_one_finding_and_keeping_it_works(method, threshold):
    result = learned(method=method, threshold=threshold)
    state, found = result.model.state, findings(result)
    assert [each.gravity for each in found] == sorted(each.gravity for each in found)
    listed = Counter(r for each in found if each.fate != "Kept" for r in each.recipes)
    assert listed == Counter(state.samples.recipes[i] for i in np.flatnonzero(~state.kept))
    group = next(each for each in found if each.recipes[0].steps)
    assert len(group.pictures(60)) >= 3
    after = learned(edits=group.remedied(Edits(), Remedy.KEEP), method=method, threshold=threshold)
    assert after.model.state.kept[after.model.samples.among(group.recipes)].all()
    assert about(after, "sample").remedied(after.job.edits, Remedy.RELEASE) == Edits()


def test_an_unreliable_gap_is_a_finding():
    result = learned(threshold=0.2)
    gaps = [each for each in findings(result) if each.gravity is Gravity.UNRELIABLE_GAP]
    assert len(gaps) == len(result.model.state.doubted_links) > 0
    assert {"d.png", "f.png"} == set(gaps[0].recipes[0].photos)


def test_removed_nods_tell_how_far_the_face_goes():
    result = learned(nods=3, nod_step=14.0)
    state, finding = result.model.state, about(result, "nods")
    least = min(abs(r.nod) for r in np.array(state.samples.recipes)[~state.kept] if r.nod)
    assert finding.cause.startswith(f"from {least:g}° on")
    assert "nods only as far" in finding.explanation
    assert len(finding.pictures(60)) == 3


def test_a_photo_that_only_just_passed_is_a_finding():
    residual = learned().views.verdicts["e.png"].residual
    assert about(learned(photo_threshold=1.1 * residual), "e.png").gravity is Gravity.NEAR_THE_LIMIT
    assert not any("e.png" in f.subject for f in findings(learned(photo_threshold=2 * residual)))


def test_a_method_that_trusts_its_photos_says_so_and_offers_no_mending():
    finding = about(learned(method="paper", threshold=1), "e.png")
    assert "trusts its photos" in finding.explanation
    assert finding.remedies == (Remedy.LEAVE_OUT,)


def test_a_photo_is_forced_as_a_whole():
    photo, flip = Recipe("a"), Recipe("a", Flip(True))
    assert overruled(Edits(), [photo, flip], Force.OUT) == Edits(left_out=frozenset("a"))
    kept = overruled(Edits(left_out=frozenset("a")), [photo, flip], Force.IN)
    assert kept == Edits(brought_back=frozenset("a"), forced_in=frozenset([flip]))
    assert overruled(kept.mending(["a"]), [photo, flip], Force.RELEASE) == Edits()


def symmetric(pan):
    return as_bytes((view(pan).astype(np.float32) + view(-pan)[:, ::-1]) / 2)


def off_centre(pan):
    return np.ascontiguousarray(np.pad(symmetric(pan), ((0, 0), (16, 0), (0, 0)), "edge"))


def side_lit(pan):
    return as_bytes(symmetric(pan) * np.linspace(0.6, 1.1, view(0).shape[1])[:, None])


@pytest.mark.parametrize(
    ("picture", "pans", "cause"),
    [
        (symmetric, range(-60, 61, 30), ""),
        (side_lit, range(-60, 61, 30), "light and shade are on the other side"),
        (symmetric, range(0, 61, 15), "the photos turn only one way, and these face the other"),
        (off_centre, range(-60, 61, 30), "the subject is off centre, so mirroring moves it"),
    ],
)
def test_the_cause_of_removed_flips_is_read_from_the_pixels(picture, pans, cause):
    photos = PhotoSet(tuple(Photo(str(pan), picture(pan)) for pan in pans))
    views = PosedPhotos(photos, Line(tuple(range(len(pans)))))
    samples = rigid_samples(views, Parameters(shifts=1, rotations=1), silent)
    assert mirror_cause(samples, np.flatnonzero(samples.kinds == Flip.kind)) == cause


@pytest.mark.parametrize(
    ("hot", "where"),
    [(np.s_[0], "at the top"), (np.s_[:, 2], "on the right"), (np.s_[1, 1], "in the middle")],
)
def test_a_region_is_named_only_if_the_residual_gathers_there(hot, where):
    heat = np.full((3, 3), 0.01, np.float32)
    assert concentration(resized(heat, (30, 30))) is None
    heat[hot] = 1
    assert concentration(np.kron(heat, np.ones((10, 10)))) == (where, pytest.approx(1, abs=0.1))
