"""A saved project holds no pixel that its user removed, and photos can be added to it again."""

import io
from dataclasses import replace
from zipfile import ZipFile

import cv2
import numpy as np
import PIL.Image
import pytest

from facesynth import FaceSynthError
from facesynth.base.imaging import resized
from facesynth.base.photos import Box, Loaded, Photo
from facesynth.core.edits import Edits
from facesynth.core.recipes import Recipe
from facesynth.core.transformations.flip import Flip
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish
from facesynth.project import open_project, save_project
from facesynth.project.adding import with_photos_added
from tests.engine.project import version_1
from tests.engine.project.small import QUICK, assert_same_faces, learned, small_photos

CROP = Box(0.0, 0.0, 1.0, 0.8)
LAST = "bust_09.jpg"
SECRET = np.array([0, 255, 0])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.facesynth"


def marked(photo, seed):
    """With a secret of its own in the rows that `CROP` removes."""
    pixels = photo.pixels.copy()
    pixels[-12:] = np.random.default_rng(seed).integers(0, 256, pixels[-12:].shape)
    return replace(photo, pixels=pixels)


def pictures_in(path):
    with ZipFile(path) as archive:
        members = [name for name in archive.namelist() if name.endswith(".png")]
        return [np.asarray(PIL.Image.open(io.BytesIO(archive.read(name)))) for name in members]


def names_in(job):
    return [photo.name for photo in job.loaded.photos]


def write(folder, photos):
    folder.mkdir()
    for number, photo in enumerate(photos):
        PIL.Image.fromarray(photo.pixels).save(folder / f"{number}.png")
    return Source((folder,))


@pytest.mark.parametrize("method", ["motion", "paper"])
@pytest.mark.parametrize("crop", [None, CROP])
def test_the_file_is_the_same_whatever_was_removed(method, crop, path):
    """So nothing of it is in any picture, patch centre, field of motion or snapshot."""

    def saved(seed, keep_removed=None):
        *kept, last = small_photos().photos
        photos = (*(marked(p, seed) if crop else p for p in kept), marked(last, seed))
        edits = Edits(crop, frozenset({LAST}), forced_in=frozenset({Recipe(LAST, Flip(True))}))
        parameters = replace(QUICK, method=method, keep_all=True)
        result, _ = finish(Job(Loaded(photos), parameters, edits))
        save_project(result, path, overwrite=True, keep_removed=keep_removed)
        return path.read_bytes()

    first = saved(1)
    assert first == saved(2)
    assert not open_project(path).job.edits.forced_in
    assert saved(1, keep_removed=True) != saved(2, keep_removed=True)


@pytest.mark.parametrize("crop", [None, CROP])
def test_copies_of_a_left_out_photo_go_with_it(crop, path):
    *others, last = small_photos().photos
    copies = Photo("copy", last.pixels.copy()), Photo("larger", resized(last.pixels, (142, 126)))
    loaded = Loaded((*others, last, *copies))
    for name in LAST, "copy":
        result, _ = finish(Job(loaded, QUICK, Edits(crop, frozenset({name}))))
        save_project(result, path, overwrite=True)
        assert names_in(open_project(path).job) == [photo.name for photo in others]
        assert len(pictures_in(path)) == 4
    wanted = Edits(crop, frozenset({LAST}), brought_back=frozenset({"copy"}))
    assert "copy" in finish(Job(loaded, QUICK, wanted))[1].views.index


def test_photos_that_were_set_aside_do_not_escape_the_crop(path):
    photos = [*load(Source()).photos[2:11]]
    photos[4] = replace(photos[4], pixels=photos[4].pixels[::-1])
    photos.append(Photo("blank", np.zeros_like(photos[0].pixels)))
    loaded = Loaded(tuple(replace(p, pixels=resized(p.pixels, (100, 90))) for p in photos))
    result, model = finish(Job(loaded, QUICK, Edits(CROP)))
    assert len(result.views.photos.set_aside) == 2
    save_project(result, path)
    assert {picture.shape for picture in pictures_in(path)} == {(80, 90, 3)}
    assert_same_faces(finish(open_project(path).job)[1], model)


@pytest.mark.parametrize("hand_held", [False, True])
def test_a_removed_photo_of_another_shape_gets_the_crop_of_the_rest(hand_held, path):
    """While it is among them, the frame that all cover is smaller, and so is the crop's place."""
    photos = []
    for number, photo in enumerate(load(Source()).photos[2:11]):
        pixels = resized(photo.pixels, (240, 216))
        if number == 4:
            pixels = cv2.blur(pixels, (13, 13))[50:-50]
            pixels[44:48, 100:110] = SECRET
        elif hand_held:
            slip = np.array([[1, 0, 8 * np.sin(2 * number)], [0, 1, 8 * np.cos(3 * number)]])
            pixels = cv2.warpAffine(pixels, slip, (216, 240), borderMode=cv2.BORDER_REPLICATE)
        photos.append(replace(photo, pixels=pixels))
    job = Job(Loaded(tuple(photos)), replace(QUICK, align=hand_held), Edits(Box(0, 0, 1, 0.35)))
    result, _ = finish(job)
    assert photos[4].name in [photo.name for photo in result.views.outliers]
    save_project(result, path)
    for picture in pictures_in(path):
        assert np.abs(picture - SECRET).max(axis=2).min() > 100


def test_what_the_program_set_aside_can_still_be_brought_back(path):
    blank = Photo("blank", np.zeros((71, 63, 3), np.uint8))
    job = Job(Loaded((*small_photos().photos, blank)), QUICK, Edits(left_out=frozenset({LAST})))
    save_project(finish(job)[0], path)
    assert [each.photo.name for each in open_project(path).views.photos.set_aside] == ["blank"]


def shaken():
    shifts = (0, 0), (9, -6), (-8, 5), (4, 9), (-6, -7), (7, 3), (-3, 8)
    photos = load(Source()).photos[3:10]
    small = [resized(photo.pixels, (240, 214)) for photo in photos]
    cuts = [p[10 + y : 230 + y, 10 + x : 204 + x] for p, (x, y) in zip(small, shifts, strict=True)]
    return [replace(p, pixels=cut.copy()) for p, cut in zip(photos, cuts, strict=True)]


@pytest.mark.parametrize("crop", [None, Box(0.1, 0.05, 0.9, 0.8)])
def test_relearning_steadied_photos_gives_the_same_faces(crop, path):
    edits = Edits(crop, frozenset({LAST}))
    result, model = finish(Job(Loaded(tuple(shaken())), replace(QUICK, align=True), edits))
    assert "steadied" in result.views.photos.notices[-1]
    save_project(result, path)
    opened = open_project(path)
    assert_same_faces(opened.model, model)
    assert_same_faces(finish(opened.job)[1], model)


def test_a_project_that_holds_removed_pixels_keeps_them_until_told(path):
    opened = open_project(version_1.FOLDER / "version-1-paper.facesynth")
    relearned, _ = finish(replace(opened.job, parameters=QUICK), earlier=opened)
    save_project(relearned, path)
    again = open_project(path)
    assert again.job.edits == version_1.EDITS
    assert LAST in names_in(again.job)
    save_project(again, path, overwrite=True, keep_removed=False)
    assert [picture.shape for picture in pictures_in(path)] == 4 * [(58, 58, 3)]


def test_saving_leaves_the_result_whole(path):
    result, _ = learned("motion", Edits(CROP, frozenset({LAST})))
    save_project(result, path)
    assert_same_faces(finish(replace(result.job, edits=Edits()))[1], learned()[1])


@pytest.mark.parametrize("crop", [None, CROP])
def test_a_removed_photo_can_be_added_again(crop, tmp_path, path):
    source = write(tmp_path / "photos", small_photos().photos)
    whole = Job(load(source), QUICK, Edits(crop))
    save_project(finish(replace(whole, edits=Edits(crop, frozenset({"2.png"}))))[0], path)
    job = with_photos_added(open_project(path).job, Source((source.paths[0] / "2.png",)))
    assert names_in(job) == names_in(whole)
    assert_same_faces(finish(job)[1], finish(whole)[1])


def test_adding_all_the_originals_makes_a_crop_an_edit_again(tmp_path, path):
    source = write(tmp_path / "photos", shaken())
    result, model = finish(Job(load(source), replace(QUICK, align=True), Edits(CROP)))
    save_project(result, path)
    job = with_photos_added(open_project(path).job, source)
    assert (job.edits.crop, job.parameters) == (CROP, result.job.parameters)
    assert_same_faces(finish(job)[1], model)


def test_only_another_picture_is_added_under_a_name_that_is_taken(tmp_path):
    first = write(tmp_path / "first", small_photos().photos[:3])
    second = write(tmp_path / "second", small_photos().photos[::3])
    job = Job(load(first), QUICK, Edits(left_out=frozenset({"0.png", "1.png"})))
    job = with_photos_added(job, second)
    assert sorted(names_in(job)) == ["0.png", "1.png", "1.png (2)", "2.png"]
    assert job.edits.left_out == {"1.png"}


def test_a_project_cannot_be_added(path):
    with pytest.raises(FaceSynthError, match="add photos or a video"):
        with_photos_added(Job(small_photos()), Source((path,)))
