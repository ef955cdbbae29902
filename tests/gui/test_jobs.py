"""Jobs that are replaced, cancelled, closed on or broken."""

import threading

import pytest
from PyQt6.QtCore import Qt

from facesynth.base.errors import FaceSynthError
from facesynth.export import pictures
from facesynth.learning import job
from facesynth_gui import dialogs
from facesynth_gui.worker import Worker


@pytest.fixture
def stuck(state, monkeypatch, qtbot):
    """Learning with 7 neighbours goes on until it is cancelled. Calling this starts that."""
    learn, started = job.learn, threading.Event()

    def endless(samples, parameters, edits, report):
        while parameters.neighbours == 7:
            started.set()
            report("Going round", 0.5)
            threading.Event().wait(0.002)
        return learn(samples, parameters, edits, report)

    def start():
        state.set_parameters("Change Neighbours", neighbours=7)
        qtbot.waitUntil(started.is_set, timeout=30_000)

    monkeypatch.setattr(job, "learn", endless)
    return start


def test_relearning_mid_run_shows_only_the_newest(user, state, stuck):
    stuck()
    state.set_parameters("Change Neighbours", neighbours=9)
    user.wait()
    assert state.is_final
    assert state.snapshot.parameters.neighbours == 9


def test_cancelling_keeps_the_last_map(user, window, state, stuck):
    model = state.model
    stuck()
    user.press(window.map.canvas, Qt.Key.Key_Escape)
    assert not state.learner.busy
    assert state.model is model
    assert window.status.job.resume.isVisible()


def test_closing_mid_run_ends_the_thread(window, stuck):
    stuck()
    assert window.close()
    assert not any(thread.name.startswith("facesynth") for thread in threading.enumerate())


def test_an_error_in_the_worker_is_shown_and_survived(user, window, state, monkeypatch):
    def broken(*_):
        raise RuntimeError("out of luck")

    with monkeypatch.context() as patch:
        patch.setattr(job, "learn", broken)
        state.set_parameters("Change Neighbours", neighbours=9)
        user.wait()
    assert "out of luck" in window.banner.text.text()
    assert window.face.view.face
    user.click(window.status.job.resume)
    user.wait()
    assert state.snapshot.parameters.neighbours == 9
    assert not window.banner.isVisible()


def test_what_a_replaced_job_already_sent_is_dropped(qtbot):
    worker, taken, sent = Worker(), [], threading.Event()

    def old(report):
        yield "old"
        sent.set()

    worker.stream("Old", old, taken.append)
    assert sent.wait(30)
    worker.call("New", lambda report: "new", taken.append)
    qtbot.waitUntil(lambda: not worker.busy)
    worker.close()
    assert taken == ["new"]


@pytest.fixture
def save_behind_export(user, window, state, photos, tmp_path, monkeypatch):
    """Export a sheet made by this function, then save and open. The export waits for the event."""

    def start(make_sheet):
        go_on = threading.Event()

        def held_up(frames, report):
            assert go_on.wait(30)
            return make_sheet(frames, report=report)

        monkeypatch.setattr(pictures, "contact_sheet", held_up)
        state.leave_out("4.png")
        user.destination = tmp_path / "sheet.png"
        window.exports.contact_sheet()
        user.answer, user.destination = dialogs.Button.Save, tmp_path / "work.facesynth"
        window.documents.open_paths([photos])
        return go_on

    return start


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_a_save_waits_for_an_export(user, window, tmp_path, save_behind_export, is_cancelled):
    go_on = save_behind_export(pictures.contact_sheet)
    if is_cancelled:
        window.status.cancel.trigger()
    go_on.set()
    user.wait()
    assert (tmp_path / "sheet.png").exists() != is_cancelled
    assert user.destination.exists()


def test_an_export_that_fails_ahead_of_a_save_keeps_its_photos_open(
    user, window, state, save_behind_export
):
    def failing_sheet(frames, report):
        raise FaceSynthError("The disk is full.")

    save_behind_export(failing_sheet).set()
    user.wait()
    assert user.destination.exists()
    assert "The disk is full." in window.banner.text.text()
    assert state.choices.edits.left_out == {"4.png"}


def test_the_status_says_whose_map_is_shown_while_others_open(user, window, photos):
    window.documents.open_paths([photos])
    assert "earlier photos are shown" in window.status.text.text()
    window.status.cancel.trigger()
    user.wait()
    assert window.status.text.text().startswith("Stopped opening")


def test_a_paced_job_waits_for_the_window_and_can_be_closed_meanwhile(qtbot):
    events, worker = [], Worker()

    def task(report):
        for item in range(100):
            events.append(f"made {item}")
            yield item

    def take(item):
        threading.Event().wait(0.02)
        events.append(f"drew {item}")
        if item == 1:
            worker.close()

    worker.stream_paced("", task, take)
    qtbot.waitUntil(lambda: not worker.busy)
    assert events == ["made 0", "drew 0", "made 1", "drew 1"]
