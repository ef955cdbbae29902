from importlib.resources import files

import numpy as np
import pytest
from PIL import Image

from facesynth import bust

HEIGHT = 120


def view(pan, tilt=0.0, *, mark=False):
    return bust.render(pan, tilt, height=HEIGHT, mark=mark).astype(float)


def rms(a, b):
    return np.sqrt(np.mean((a - b) ** 2))


def skin_of(picture):
    return (picture[..., 0] > 130) & (picture[..., 0] > picture[..., 2] + 30)


def test_a_view_is_a_colour_picture_of_the_size_asked_for():
    picture = bust.render(0, height=75)
    assert (picture.shape, picture.dtype) == ((75, 68, 3), np.uint8)


@pytest.mark.parametrize(("number", "pan"), [(1, -90), (7, 0), (10, 45)])
def test_shipped_views_match_the_renderer(number, pan):
    path = files("facesynth_resources") / "sample" / f"bust_{number:02}.jpg"
    with path.open("rb") as file:
        shipped = np.asarray(Image.open(file), float)
    assert rms(shipped, bust.render(pan)) < 2


@pytest.mark.parametrize("side", [-1, 1])
def test_in_profile_the_nose_leads_the_way_the_head_turned(side):
    rows, columns = np.nonzero(skin_of(view(90 * side)))
    reach = side * (columns / (0.9 * HEIGHT) - 0.5)
    assert reach.max() > 0.33
    assert 0.47 < rows[reach.argmax()] / HEIGHT < 0.58


def test_a_positive_tilt_raises_the_face():
    up, level, down = (bust.mark_position(0, tilt)[1] for tilt in (20, 0, -20))
    assert up < level < down


def test_the_mirror_of_a_view_is_not_the_opposite_view():
    left = view(-30)
    assert rms(view(30)[:, ::-1], left) > 2 * rms(view(-31), left)


def test_the_turn_closes_smoothly_at_the_back_of_the_head():
    assert rms(view(180), view(-180)) < 0.5
    assert rms(view(179), view(-179)) < rms(view(175), view(179))


def test_the_shoulder_on_the_lit_side_stays_still():
    shoulder = np.s_[-HEIGHT // 8 :, : HEIGHT // 5]
    assert rms(view(0)[shoulder], view(90)[shoulder]) < 1


@pytest.mark.parametrize(("pan", "tilt"), [(0, 0), (-45, 0), (-90, 0), (15, 20), (-30, -25)])
def test_the_mark_is_where_mark_position_says(pan, tilt):
    darkening = (view(pan, tilt) - view(pan, tilt, mark=True)).mean(axis=2)
    rows, columns = np.nonzero(darkening > 30)
    centre = (columns.mean() + 0.5) / darkening.shape[1], (rows.mean() + 0.5) / HEIGHT
    assert centre == pytest.approx(bust.mark_position(pan, tilt), abs=0.01)


@pytest.mark.parametrize("pan", [90, 135, 180])
def test_a_mark_that_is_out_of_sight_has_no_position(pan):
    assert bust.mark_position(pan) is None
    assert np.array_equal(view(pan), view(pan, mark=True))
