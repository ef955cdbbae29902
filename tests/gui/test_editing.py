"""Parameters, the filmstrip, the crop, and undoing them."""

import shutil
import threading

import PIL.Image
import pytest
from PyQt6.QtCore import Qt

from facesynth.core.parameters import Parameters, specs
from facesynth.methods import method_named, method_names
from facesynth_gui import dialogs, tasks
from facesynth_gui.workspaces import Workspace


def order(state):
    views = state.result.views
    return [views.photos.names[i] for i in views.layout.order]


def test_a_parameter_relearns_and_can_be_reset_and_undone(user, window, state):
    window.menus.parameters.trigger()
    field = window.parameters.fields["neighbours"]
    user.press(field.control, Qt.Key.Key_Down)
    user.wait()
    assert state.snapshot.neighbours.shape[1] == 15
    user.click(field.reset)
    assert field.control.value() == 16
    window.menus.undo.trigger()
    user.wait()
    assert field.control.value() == state.snapshot.parameters.neighbours == 15
    user.click(window.parameters.reset)
    assert state.choices.parameters == Parameters()


def test_the_form_and_the_methods_come_from_the_engine(user, window, state):
    assert list(window.parameters.fields) == [name for name, _ in specs()]
    titles = {window.method.itemText(i) for i in range(window.method.count())}
    assert titles == {method_named(name).title for name in method_names()}
    assert window.parameters.fields["patch"].isHidden()
    user.press(window.method, Qt.Key.Key_Down)
    user.wait()
    assert state.snapshot.parameters.method == "paper"
    assert not window.parameters.fields["patch"].isHidden()


def test_the_filmstrip_is_linked_both_ways(user, window, state):
    user.click_photo(1)
    assert state.probe.position == 1
    user.click_map(state.model.point_at(3.1))
    assert window.filmstrip.currentRow() == 3


def test_a_photo_is_left_out_and_one_click_brings_it_back(user, window, state):
    user.click_photo(1)
    user.press(window.filmstrip, Qt.Key.Key_Delete)
    user.wait()
    assert "1.png" not in order(state)
    assert "you left it out" in window.filmstrip.item(4).text()
    assert not window.grab().isNull()
    user.click_photo(4)
    user.wait()
    assert order(state) == [f"{i}.png" for i in range(5)]


def test_a_stray_is_announced_with_its_reason(newcomer, photos, tmp_path):
    PIL.Image.new("RGB", (115, 128), "grey").save(tmp_path / "wall.png")
    newcomer.open(photos, tmp_path / "wall.png")
    assert "Set aside wall.png: " in newcomer.window.banner.text.text()
    newcomer.click(newcomer.window.banner.why)
    newcomer.wait()
    assert newcomer.window.workspaces.inspect.inspector.finding.subject == "wall.png"
    assert newcomer.window.workspaces.inspect.isVisible()
    assert not newcomer.window.banner.why.isVisible()
    newcomer.click(newcomer.window.banner.dismiss)
    assert not newcomer.window.banner.isVisible()


def test_merged_duplicates_can_be_brought_back(newcomer, photos, tmp_path):
    PIL.Image.new("RGB", (8, 8)).save(tmp_path / "tiny.png")
    shutil.copy(photos / "2.png", tmp_path / "copy.png")
    newcomer.open(photos, tmp_path)
    strip = newcomer.window.filmstrip
    assert strip.count() == 5
    assert newcomer.window.banner.isVisible()
    assert not newcomer.window.banner.why.isVisible()
    strip.unmerge.trigger()
    newcomer.wait()
    assert strip.count() == 6
    assert not strip.unmerge.isEnabled()


def test_the_order_is_corrected_and_restored(user, window, state):
    user.click_photo(0)
    user.press(window.filmstrip, Qt.Key.Key_BracketRight, Qt.KeyboardModifier.ControlModifier)
    user.wait()
    assert order(state)[:3] == ["1.png", "0.png", "2.png"]
    assert window.filmstrip.currentItem().text() == "0.png"
    window.filmstrip.found_order.trigger()
    user.wait()
    assert order(state)[:3] == ["0.png", "1.png", "2.png"]


def test_quick_moves_all_act_on_the_same_photo(user, window, state):
    user.click_photo(0)
    for _ in range(2):
        window.filmstrip.later.trigger()
    user.wait()
    assert order(state)[:3] == ["1.png", "2.png", "0.png"]
    assert window.filmstrip.photo == "0.png"


def test_the_filmstrips_keys_work_only_while_it_is_on_show(user, window, state):
    user.click_photo(1)
    window.workspaces.go_to(Workspace.INSPECT)
    canvas = window.workspaces.inspect.map.canvas
    user.press(canvas, Qt.Key.Key_Delete)
    user.press(canvas, Qt.Key.Key_BracketRight, Qt.KeyboardModifier.ControlModifier)
    assert not state.undo.count()
    window.workspaces.go_to(Workspace.EXPLORE)
    user.press(window.map.canvas, Qt.Key.Key_Delete)
    assert state.choices.edits.left_out == {"1.png"}


def test_the_crop_is_dragged_and_edited_again_on_the_whole_frame(user, window, state, monkeypatch):
    def drag_corner(dialog):
        canvas = dialog.canvas
        user.drag(canvas, [canvas.pixel(1, 1).toPoint(), canvas.pixel(0.8, 0.75).toPoint()])

    user.next_dialog(monkeypatch, drag_corner)
    window.menus.crop.trigger()
    user.wait()
    assert state.choices.edits.crop == pytest.approx((0, 0, 0.8, 0.75), abs=0.01)
    assert state.model.views.photos.shape == pytest.approx((96, 92), abs=1)

    def check_onion_skin(dialog):
        assert dialog.canvas.picture.height() == 128
        assert dialog.edges["right"].value() == 80
        assert dialog.onion.value() == 0
        single = dialog.canvas.grab().toImage()
        dialog.onion.setValue(40)
        assert dialog.canvas.grab().toImage() != single
        dialog.edges["left"].setValue(99)

    user.next_dialog(monkeypatch, check_onion_skin)
    window.menus.crop.trigger()
    user.wait()
    assert state.choices.edits.crop.left == pytest.approx(0.7, abs=0.01)


def test_thumbnails_and_a_fitted_crop_show_a_small_subject(
    user, window, state, photos, tmp_path, monkeypatch
):
    for path in photos.glob("*.png"):
        wide = PIL.Image.new("RGB", (400, 200), "white")
        with PIL.Image.open(path) as picture:
            wide.paste(picture, (220, 40))
        wide.save(tmp_path / path.name)
    user.open(*sorted(tmp_path.glob("*.png")))
    assert (state.thumbnails["2.png"] == 255).mean() < 0.3

    user.next_dialog(monkeypatch, lambda dialog: user.click(dialog.fit))
    window.menus.crop.trigger()
    user.wait()
    assert state.choices.edits.crop == pytest.approx((0.58, 0.2, 0.82, 0.8), abs=0.08)


def test_a_crop_that_is_being_prepared_is_not_for_other_photos(
    user, window, state, photos, monkeypatch
):
    opened, uncropped = threading.Event(), tasks.uncropped
    state.opened.connect(lambda: opened.set())
    monkeypatch.setattr(tasks, "uncropped", lambda *given: opened.wait(30) and uncropped(*given))
    user.next_dialog(monkeypatch, lambda dialog: dialog.edges["left"].setValue(20))
    window.menus.crop.trigger()
    user.open(photos / "1.png", photos / "2.png")
    assert state.choices.edits.crop is None


def test_the_crop_dialog_closes_when_other_photos_open(user, window, photos, monkeypatch):
    is_shown = []

    def open_others(dialog):
        dialog.show()
        user.open(photos / "1.png", photos / "2.png")
        is_shown.append(dialog.isVisible())

    monkeypatch.setattr(dialogs, "accepted", open_others)
    window.menus.crop.trigger()
    user.wait()
    assert is_shown == [False]
