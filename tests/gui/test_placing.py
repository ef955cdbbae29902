"""Photos and clips that are dropped on a learned map."""

import PIL.Image
import pytest
from PyQt6.QtCore import QMimeData, QPointF, Qt, QUrl
from PyQt6.QtGui import QDropEvent

from facesynth_gui.dialogs import Button


def drop_on_map(user, answer, *paths):
    user.answer, window, data = answer, user.window, QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    at = QPointF(window.map.canvas.mapTo(window, window.map.canvas.rect().center()))
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, data, *keys))
    user.wait()


@pytest.fixture
def without_the_middle(newcomer, photos):
    newcomer.open(*(photos / f"{i}.png" for i in (0, 1, 3, 4)))
    return newcomer


def test_placed_photos_are_scored_and_lead_the_probe(without_the_middle, photos, tmp_path):
    user = without_the_middle
    state, dock, model = user.window.state, user.window.placed, user.window.state.model
    with PIL.Image.open(photos / "2.png") as photo:
        photo.rotate(180).save(tmp_path / "upside down.png")
    drop_on_map(user, Button.Yes, photos / "2.png", tmp_path / "upside down.png")
    assert state.model is model
    assert not state.has_unsaved_work
    (fits,) = dock.photos.findItems("2.png", Qt.MatchFlag.MatchContains)
    (odd,) = dock.photos.findItems("upside down.png", Qt.MatchFlag.MatchContains)
    assert fits.text().endswith("it fits")
    assert "an outlier" in odd.text()
    state.probe.go_to_position(0)
    user.click(dock.photos.viewport(), dock.photos.visualItemRect(fits).center())
    assert state.probe.position == pytest.approx(1.5, abs=0.2)

    state.leave_out("0.png")
    user.wait()
    assert dock.photos.item(0).text().endswith("Too few photos to score it by")
    user.click(dock.dismiss)
    state.undo.undo()
    user.wait()
    assert not dock.isVisible()


@pytest.mark.parametrize(
    ("answer", "count"), [(Button.Apply, 5), (Button.Open, 2), (Button.Cancel, 4)]
)
def test_the_other_answers_add_or_open(without_the_middle, photos, answer, count):
    drop_on_map(without_the_middle, answer, photos / "1.png", photos / "2.png")
    assert without_the_middle.window.filmstrip.count() == count


def test_a_clip_moves_the_probe_until_other_photos_open(user, state, photos, tmp_path, qtbot):
    frames = []
    for i in 4, 2, 0:
        with PIL.Image.open(photos / f"{i}.png") as photo:
            frames.append(photo.copy())
    frames[0].save(tmp_path / "clip.png", save_all=True, append_images=frames[1:], duration=200)
    drop_on_map(user, Button.Yes, tmp_path / "clip.png")
    player = user.window.placed.clip
    qtbot.waitUntil(lambda: state.probe.position == pytest.approx(2, abs=0.05), timeout=20_000)
    user.click(player.toggle)
    assert not player.is_playing
    user.press(player.slider, Qt.Key.Key_End)
    assert state.probe.position == pytest.approx(0, abs=0.05)
    user.click(player.toggle)
    user.open(photos / "0.png", photos / "1.png")
    assert not player.is_playing
    assert not player.isVisible()


def test_what_cannot_be_read_is_named_once(user, state, tmp_path):
    (tmp_path / "a.jpg").write_text("no picture")
    drop_on_map(user, Button.Yes, tmp_path / "a.jpg")
    assert "Cannot read a.jpg" in state.notices[0].text
    state.leave_out("0.png")
    user.wait()
    assert not any(notice.is_error for notice in state.notices)
