"""The random user does no harm, and leaves nothing behind.

FACESYNTH_STRESS=5000 makes it that many steps long, with a new window and seed for each thousand.
"""

import gc
import os
import sys
import threading
from collections import Counter
from dataclasses import replace
from importlib import import_module

import joblib
import pytest
from PyQt6.QtCore import QEvent, QObject
from PyQt6.QtWidgets import QApplication

from facesynth.learning.model import Model
from facesynth_gui.dialogs import Button
from facesynth_gui.workspaces import Workspace
from tests.gui.random_user.files import Files
from tests.gui.random_user.monkey import Monkey

STEPS = int(os.environ.get("FACESYNTH_STRESS", "60"))
STEPS_A_WINDOW = 1000
ROUNDS = 4


def warm_up(monkey):
    """Bring in the libraries and views that come on first use, and are no leak."""
    for library in "sklearn.manifold", "skimage.metrics", "matplotlib.backends.backend_pdf":
        import_module(library)
    for space in Workspace:
        monkey.window.workspaces.go_to(space)
    assert monkey.window.workspaces.compare.evaluation.plots
    for name, switch in monkey.window.workspaces.compare.methods.switches.items():
        if name not in ("motion", "fade"):  # It switches others on again, a few at a time.
            switch.trigger()
    monkey.teach.start()
    monkey.window.exports.map()
    monkey.user.wait()


def take_stock(monkey, parameters):
    """Go back to the start, and count what is alive."""
    window, state = monkey.window, monkey.state
    if monkey.teach.lesson:
        monkey.teach.lesson.close()
    window.workspaces.go_to(Workspace.EXPLORE)
    monkey.open_and_wait(monkey.files.photos)
    state.choose("Reset", replace(state.choices, parameters=parameters))
    monkey.user.wait()
    assert state.is_final
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return Counter(
        models=sum(type(each) is Model for each in gc.get_objects()),
        widgets=len(QApplication.allWidgets()),
        objects=len(window.findChildren(QObject)),
        blocks=sys.getallocatedblocks(),
    )


@pytest.mark.parametrize("seed", range(-(-STEPS // STEPS_A_WINDOW)))
def test_no_order_of_actions_does_harm(
    user, teach, photos, database, tmp_path, monkeypatch, caplog, seed
):
    monkeypatch.setattr(joblib, "cpu_count", lambda **_: 1)  # A pool's threads outlive the window.
    files, parameters = Files(tmp_path, photos, database), user.window.state.choices.parameters
    monkey = Monkey(user, teach, files, seed, monkeypatch)
    warm_up(monkey)
    before, stocks = take_stock(monkey, parameters)["models"], []
    try:
        for _ in range(ROUNDS):
            for _ in range(min(STEPS, STEPS_A_WINDOW) // ROUNDS):
                monkey.act()
                assert not caplog.text
            stocks.append(take_stock(monkey, parameters))
            print(stocks[-1])
    finally:
        monkey.answers.resolved = Button.Discard
    assert stocks[-1]["models"] - before <= 12
    growth = stocks[-1] - stocks[1]
    assert growth["widgets"] <= 10
    assert growth["objects"] <= 40
    assert growth["blocks"] <= 0.05 * stocks[1]["blocks"]

    monkey.switch_method()
    teach.start()
    assert user.window.close()
    assert [each for each in threading.enumerate() if each.name.startswith("facesynth")] == []
    assert not any(files.recovery.glob("*"))
