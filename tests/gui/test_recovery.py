"""Unsaved work outlives a window that dies, and no copy outlives one that is closed."""

import shutil
import subprocess
import sys

import numpy as np
import pytest

from facesynth.base.photos import Box
from facesynth_gui.dialogs import Button
from facesynth_gui.recovery.keeper import Keeper
from tests.engine.project.version_1 import BOOKMARK


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "recovery"


@pytest.fixture
def keeper(newcomer, folder):
    return Keeper(newcomer.window.state, folder)


def settle(user):
    """The keeper acts a turn of the event loop after each change, its own included."""
    for _ in range(3):
        user.wait()


def copies_in(folder):
    return sorted(folder.glob("*/changes.json"))


def as_after_a_crash(user, folder, photos):
    """Leave the present copy behind with no lock on it, and start afresh."""
    settle(user)
    [copy] = copies_in(folder)
    left = shutil.copytree(copy.parent, folder / "work-left")
    user.answer = Button.Discard
    user.open(photos / "0.png", photos / "1.png")
    settle(user)
    user.questions.clear()
    return left


def test_there_is_a_private_copy_only_while_work_is_unsaved(keeper, user, window, state, folder):
    settle(user)
    assert not folder.exists()
    state.leave_out("4.png")
    settle(user)
    [copy] = copies_in(folder)
    if sys.platform != "win32":
        assert not any(p.stat().st_mode & 0o077 for p in (folder, copy.parent, *folder.glob("*/*")))
    written = copy.with_name("photos.facesynth").stat().st_mtime_ns
    state.leave_out("3.png")
    settle(user)
    assert "3.png" in copy.read_text()
    assert copy.with_name("photos.facesynth").stat().st_mtime_ns == written
    user.destination = folder.with_name("work.facesynth")
    window.menus.save.trigger()
    settle(user)
    assert not list(folder.iterdir())
    state.undo.undo()
    settle(user)
    assert copies_in(folder)
    window.close()
    assert not list(folder.iterdir())


def test_all_the_work_comes_back_and_is_still_unsaved(keeper, user, window, state, folder, photos):
    project = user.destination = folder.with_name("work.facesynth")
    window.menus.save.trigger()
    user.wait()
    state.set_edits("Crop", crop=Box(0.1, 0, 0.9, 1), left_out=frozenset({"4.png"}))
    settle(user)
    state.set_parameters("Change", threshold=1.7)
    state.set_bookmarks("Add", (BOOKMARK,))
    user.wait()
    choices, face = state.choices, state.model.face(state.model.point_at(1.4)).image
    left = as_after_a_crash(user, folder, photos)

    user.answer = Button.Open
    assert keeper.offer(window)
    settle(user)
    assert "work.facesynth" in user.questions[0]
    assert (state.choices.parameters, state.choices.edits) == (choices.parameters, choices.edits)
    assert state.origin.bookmarks == (BOOKMARK,)
    assert np.array_equal(state.model.face(state.model.point_at(1.4)).image, face)
    assert window.isWindowModified()
    assert copies_in(folder)
    assert not left.exists()
    user.destination = photos / "4.png"
    window.exports.face()
    user.wait()
    assert "overwrite an input" in window.banner.text.text()
    window.menus.save.trigger()
    user.wait()
    assert (state.origin.project, len(user.questions)) == (project, 1)
    assert not state.has_unsaved_work


def test_choices_that_cannot_be_learned_come_back_too(keeper, user, window, state, folder, photos):
    state.set_edits("Leave Out", left_out=frozenset(state.model.views.index))
    as_after_a_crash(user, folder, photos)
    user.answer = Button.Open
    keeper.offer(window)
    settle(user)
    assert len(state.choices.edits.left_out) == 5
    state.undo.undo()
    user.wait()
    assert state.is_final


@pytest.mark.parametrize(("answer", "stays"), [(Button.Cancel, True), (Button.Discard, False)])
def test_a_copy_can_wait_or_be_given_up(answer, stays, keeper, user, window, state, folder, photos):
    state.leave_out("4.png")
    left = as_after_a_crash(user, folder, photos)
    user.answer = answer
    assert not keeper.offer(window)
    window.close()
    assert left.exists() == stays


@pytest.mark.parametrize("name", ["changes.json", "photos.facesynth"])
def test_a_damaged_copy_is_named_and_kept(name, keeper, user, window, state, folder, photos):
    state.leave_out("4.png")
    left = as_after_a_crash(user, folder, photos)
    (left / name).write_text("[")
    user.answer = Button.Open
    keeper.offer(window)
    settle(user)
    assert "damaged" in window.banner.text.text()
    window.close()
    assert left.exists()


def test_a_running_process_keeps_its_copy_and_a_killed_one_leaves_it(keeper, newcomer, folder):
    code = (
        "import pathlib, sys; from facesynth_gui.recovery.copies import Copy\n"
        "copies = [Copy.new_in(pathlib.Path(sys.argv[1])) for _ in range(2)]\n"
        "for copy in copies: copy.create()\n"
        "copy.changes.write_text('{}'); print(flush=True); input()"
    )
    words = sys.executable, "-c", code, folder
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        keeper.offer(newcomer.window)
        assert (newcomer.questions, len(list(folder.glob("*/")))) == ([], 2)
        other.kill()
    keeper.offer(newcomer.window)
    assert len(newcomer.questions) == 1
    assert not list(folder.iterdir())


def test_a_copy_that_cannot_be_written_is_said_once(keeper, user, window, state, folder):
    folder.touch()
    state.set_bookmarks("Add", (BOOKMARK,))
    settle(user)
    [notice] = state.notices
    assert "no recovery copy" in notice.text
