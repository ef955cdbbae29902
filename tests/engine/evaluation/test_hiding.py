from dataclasses import replace

import cv2
import numpy as np
import pytest

from facesynth.base.errors import FaceSynthError
from facesynth.base.photos import Loaded, Photo
from facesynth.evaluation.hiding import hide, inner_photos, learn_places
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.reframing import reframed
from facesynth.evaluation.scores import scored
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job
from facesynth.methods import method_names
from facesynth.pose.posed_photos import PosedPhotos
from tests.engine.methods.paper.blobs import error, line, ring, sheet, small, spots


def job_of(views, **changes):
    return Job(Loaded(views.photos.photos), small(**changes))


def scribbled(photos, name):
    """The photos, with one of them much changed."""
    return tuple(replace(p, pixels=255 - p.pixels[::-1]) if p.name == name else p for p in photos)


@pytest.fixture(scope="module")
def bust():
    photos = load(Source()).photos[4:9]
    return tuple(Photo(p.name, cv2.resize(p.pixels, None, fx=0.25, fy=0.25)) for p in photos)


@pytest.fixture(scope="module")
def known(bust):
    return learn_places(Job(Loaded(bust), small(shifts=3)))


@pytest.fixture(scope="module")
def trials(known, bust):
    return hide(known, bust[2].name)


def test_which_photos_can_be_hidden():
    assert inner_photos(line(4)) == {"1": ("0", "2"), "2": ("1", "3")}
    assert len(inner_photos(ring(10))) == 10
    between = {name: set(pair) for name, pair in inner_photos(sheet()).items()}
    assert between["1"] == {"0", "2"}
    assert sum(map(int, between["4"])) == 8
    assert not {"0", "2", "6", "8"} & set(between)


def test_an_end_photo_and_a_pair_are_refused(known, bust):
    with pytest.raises(FaceSynthError, match="does not lie between"):
        hide(known, bust[0].name)
    with pytest.raises(FaceSynthError, match="at least three"):
        learn_places(job_of(line(2)))


def test_every_method_guesses_under_both_protocols(trials, bust):
    assert list(trials) == [Protocol.PAPER, Protocol.BLIND]
    for trial in trials.values():
        assert set(trial.guesses) == set(method_names())
        assert set(trial.between) == {bust[1].name, bust[3].name}
        np.testing.assert_array_equal(trial.truth, bust[2].pixels)
        assert all(guess.mse > 1 for guess in trial.guesses.values())
    fade = (bust[1].pixels / 2 + bust[3].pixels / 2).round()
    np.testing.assert_allclose(trials[Protocol.BLIND].guesses["fade"].image, fade, atol=1)


def test_changing_the_hidden_photo_changes_no_blind_guess(bust, trials):
    changed = bust[2].pixels.copy()
    changed[50:60, 45:55] = 255
    photos = (*bust[:2], Photo(bust[2].name, changed), *bust[3:])
    job = Job(Loaded(photos), small(shifts=3))
    again = hide(learn_places(job, protocols=[Protocol.BLIND]), bust[2].name)[Protocol.BLIND]
    for method, guess in trials[Protocol.BLIND].guesses.items():
        np.testing.assert_array_equal(again.guesses[method].image, guess.image, method)
        assert again.guesses[method].mse != guess.mse


def test_the_papers_protocol_keeps_only_the_map_of_the_hidden_photo(known, bust, trials):
    name, prepared = bust[2].name, known.views.photos
    views = PosedPhotos(
        replace(prepared, photos=scribbled(prepared.photos, name)), known.views.layout
    )
    job = replace(known.job, loaded=Loaded(scribbled(bust, name)))
    again = hide(replace(known, job=job, views=views, protocols=[Protocol.PAPER]), name)
    for method, guess in trials[Protocol.PAPER].guesses.items():
        np.testing.assert_array_equal(again[Protocol.PAPER].guesses[method].image, guess.image)


def test_a_duplicate_does_not_bring_the_hidden_photo_back(bust, trials):
    job = Job(Loaded((*bust, Photo("copy", bust[2].pixels))), small())
    known = learn_places(job, ["fade"], [Protocol.BLIND])
    name = next(name for name in ("copy", bust[2].name) if name in known.views.index)
    found = hide(known, name)[Protocol.BLIND].guesses["fade"]
    assert found.mse == trials[Protocol.BLIND].guesses["fade"].mse


def test_only_the_papers_protocol_knows_an_uneven_pose():
    photos = tuple(Photo(str(i), spots(x)) for i, x in enumerate([-0.6, -0.3, -0.23, 0.1, 0.4]))
    trials = hide(
        learn_places(Job(Loaded(photos), small(align=False, keep_all=True)), ["fade"]), "2"
    )
    assert (
        trials[Protocol.PAPER].guesses["fade"].mse < trials[Protocol.BLIND].guesses["fade"].mse / 4
    )


@pytest.mark.parametrize(("layout", "name"), [(ring, "0"), (sheet, "4")])
def test_photos_of_a_ring_and_a_sheet_can_be_hidden(layout, name):
    views = layout()
    trial = hide(learn_places(job_of(views), protocols=[Protocol.PAPER], views=views), name)
    usual = np.mean(
        [scored(p.pixels, views.photo(name).pixels, 576).mse for p in views.photos.photos]
    )
    errors = {method: guess.mse for method, guess in trial[Protocol.PAPER].guesses.items()}
    assert max(errors.values()) < usual, errors


def test_the_truth_follows_the_others_into_a_new_frame_and_exposure(bust):
    def other_frame(image):
        matrix = cv2.getRotationMatrix2D((50, 60), 2, 1.04)
        size = image.shape[1] - 6, image.shape[0] - 3
        moved = cv2.warpAffine(image, matrix, size, None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
        return cv2.convertScaleAbs(moved, alpha=0.9)

    guides = [(photo.pixels, other_frame(photo.pixels)) for photo in (bust[1], bust[3])]
    assert error(reframed(bust[2].pixels, guides), other_frame(bust[2].pixels)) < 2


def test_scores_of_a_known_difference():
    truth = spots(0)
    guess, perfect = scored(truth + 10, truth, 576), scored(truth, truth, 576)
    np.testing.assert_allclose(guess.difference, np.full((24, 24), 10), atol=0.01)
    assert (guess.mse, guess.psnr) == pytest.approx((100, 28.13), abs=0.01)
    assert 0.8 < guess.ssim < perfect.ssim == 1
    assert np.isfinite(perfect.psnr)
