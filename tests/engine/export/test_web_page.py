"""The page of a turn, as a browser shows it."""

import base64
import io
import json
import re
from dataclasses import replace

import numpy as np
import PIL.Image
import pytest

from facesynth.base.photos import Box, Loaded, Photo
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters
from facesynth.core.style import Marker
from facesynth.export.web_page import save_web_page
from facesynth.learning.job import Job, finish
from tests.engine.heads import CIRCLE, GRID, TURN, error, learned, view

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
FADE = Parameters(method="fade", align=False)


def decoded(address):
    with PIL.Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))) as picture:
        return np.array(picture)


def pose_on(page, poses, mark=False):
    """Which of these poses the page's face is most like."""
    face = decoded(page.get_attribute("#face", "src"))
    return min(poses, key=lambda pose: error(face, view(pose, mark)))


def place(page, selector, x=0.5, y=0.5):
    box = page.locator(selector).bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def written(model, folder, name="turn.html", **options):
    save_web_page(model, folder / name, **options)
    return folder / name


@pytest.fixture(scope="module")
def turn(tmp_path_factory):
    return written(learned()[0], tmp_path_factory.mktemp("page"), steps=2)


def test_the_head_follows_the_mouse_and_the_keys(open_page, turn):
    page = open_page(turn)
    assert pose_on(page, TURN) == 0
    drag(page, place(page, "#face"), place(page, "#face", 0.5 + 4 / 13))
    assert pose_on(page, TURN) == 60
    for key, pose in ("Home", -90), ("ArrowLeft", -90), ("End", 90):
        page.keyboard.press(key)
        assert pose_on(page, TURN) == pose
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#caption") == "Synthesized."
    page.keyboard.press("ArrowLeft")
    assert pose_on(page, TURN) == 60
    level = place(page, "#probe")
    page.keyboard.press("ArrowUp")
    assert place(page, "#probe")[1] < level[1]


def test_play_turns_the_head_until_it_is_taken_hold_of(open_page, turn):
    page = open_page(turn)
    page.click("#play")
    page.wait_for_selector("#face[aria-valuenow='8']")
    page.click("#face")
    assert page.get_attribute("#play", "aria-pressed") == "false"


@pytest.mark.parametrize(
    ("poses", "options"),
    [(TURN, {}), (TURN, {"method": "refined"}), (CIRCLE, {"mark": True}), (GRID, {})],
    ids=["line", "curve", "ring", "sheet"],
)
def test_each_photos_mark_on_the_map_shows_its_pose(open_page, tmp_path, poses, options):
    model, truth = learned(poses, **options)
    page = open_page(written(model, tmp_path, steps=4 if poses is GRID else 1))
    assert page.locator("#layer-1 use").count() == len(poses)
    for photo, pose in list(enumerate(truth))[::2]:
        page.mouse.click(*place(page, f"#layer-1 use >> nth={photo}"))
        assert pose_on(page, poses, options.get("mark", False)) == pose
    page.keyboard.press("End")
    last = place(page, "#probe")
    page.keyboard.press("ArrowRight")
    assert (place(page, "#probe") != last) == model.loops


def test_the_legend_counts_the_removed_samples_and_shows_them_on_request(open_page, turn):
    page, removed = open_page(turn), int((~learned()[0].state.kept).sum())
    crosses = page.locator("#map use[href='#cross']")
    assert crosses.count() == removed > 0
    assert not crosses.first.is_visible()
    page.get_by_label(f"Removed ({removed})").check()
    assert crosses.first.is_visible()
    page.get_by_label(f"Removed ({removed})").uncheck()
    assert not crosses.first.is_visible()


def test_every_marker_has_a_shape(turn):
    assert all(f'id="{marker}"' in turn.read_text("utf-8") for marker in Marker)


def test_it_fits_a_phone_and_follows_a_finger(open_page, turn):
    page = open_page(turn, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert place(page, "#map", 1, 1)[1] < PHONE["viewport"]["height"]
    screen = page.context.new_cdp_session(page)
    for kind, across in ("touchStart", 0.9), ("touchMove", 0.6), ("touchMove", 0.1):
        x, y = place(page, "#face", across)
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_selector("#face[aria-valuenow='0']")
    assert pose_on(page, TURN) == -90


def test_names_stay_text(open_page, tmp_path):
    name = "</script><img src=x onerror=alert(1)> & {{ 7 * 7 }} é"
    photos = [Photo(name if pan == 0 else str(pan), view(pan)) for pan in (-30, 0, 30)]
    _, model = finish(Job(Loaded(tuple(photos)), FADE))
    page = open_page(written(model, tmp_path, "A &amp; B's.html"))
    assert page.inner_text("h1") == "A &amp; B's"
    assert page.inner_text("#caption") == f"At the photo {name}."


def test_it_holds_nothing_that_was_removed(tmp_path):
    photos = [Photo(f"pan{pan}", view(pan).copy()) for pan in (-30, 0, 30)]
    for photo in photos:
        photo.pixels[:, :10] = 0, 255, 0
    secret = replace(photos[0], name="secret", pixels=view(60) // np.uint8([255, 1, 255]))
    edits = Edits(left_out=frozenset(["secret"]), crop=Box(0.2, 0, 1, 1))
    _, model = finish(Job(Loaded((*photos, secret)), FADE, edits))
    text = written(model, tmp_path).read_text("utf-8")
    assert "secret" not in text
    faces = np.array([decoded(each) for each in re.findall(r'data:image/webp[^"]*', text)], int)
    assert (faces[..., 1] - faces[..., 0]).max() < 60


def test_faces_that_do_not_compress_are_shrunk_to_fit_10_mb(tmp_path):
    noise = np.random.default_rng(0).integers(256, size=(3, 480, 640, 3), dtype=np.uint8)
    photos = tuple(Photo(str(i), pixels) for i, pixels in enumerate(noise))
    path = written(finish(Job(Loaded(photos), FADE))[1], tmp_path, steps=36)
    assert path.stat().st_size < 10e6
    lattice = json.loads(re.search('application/json">(.*)</script>', path.read_text("utf-8"))[1])
    assert len(decoded(lattice["pictures"][0])) < 480
