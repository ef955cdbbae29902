"""The map that new photos show before they have a model, and what opening them carries over."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import Qt

from facesynth.base.photos import Box
from facesynth.core.snapshot import Stage
from facesynth.inputs.source import Source
from facesynth.learning import job
from facesynth_gui.views.map import work


@pytest.mark.parametrize("method", ["motion", "paper"])
def test_a_map_shows_before_judging_and_bears_being_used(
    newcomer, photos, qtbot, monkeypatch, method
):
    window, state = newcomer.window, newcomer.window.state
    learn, go_on = job.learn, threading.Event()

    def held_after_the_map(*arguments):
        for snapshot in learn(*arguments):
            yield snapshot
            if snapshot.stage is Stage.MAP:
                go_on.wait(60)

    monkeypatch.setattr(job, "learn", held_after_the_map)
    state.choices = replace(
        state.choices, parameters=replace(state.choices.parameters, method=method)
    )
    state.open(Source((photos,)))
    qtbot.waitUntil(lambda: state.snapshot is not None, timeout=60_000)
    sketch = state.snapshot
    try:
        assert not state.model
        assert sum(len(item.data) for item in window.map.canvas.layers.items.values()) == 90
        qtbot.mouseMove(window.map.canvas.viewport(), newcomer.pixel(sketch.embedding[20]))
        newcomer.click_map(sketch.embedding[20])
        window.workspaces.inspect.map.tiles.trigger()
        newcomer.see_every_workspace()
    finally:
        go_on.set()
    newcomer.wait()
    assert state.snapshot is state.model.state
    assert not state.notices
    along = [each.embedding[:5, 0] for each in (sketch, state.snapshot)]
    assert np.corrcoef(along)[0, 1] > 0.95


def test_other_photos_start_without_the_crop(newcomer, state, photos):
    state.set_edits("Crop", crop=Box(0.1, 0.1, 0.9, 0.8))
    newcomer.wait()
    newcomer.open(*sorted(photos.iterdir())[:4])
    assert state.result.job.edits.crop is None
    assert not state.has_unsaved_work


def test_a_map_that_was_stopped_says_how_to_go_on(newcomer, photos, monkeypatch):
    window, state, said = newcomer.window, newcomer.window.state, []
    monkeypatch.setattr(work, "draw_paragraph", lambda painter, text, *_: said.append(text))
    state.opened.connect(state.cancel)
    newcomer.open(photos)
    window.map.canvas.grab()
    assert "Ctrl+R" in said[-1]
    newcomer.press(window.map.canvas, Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier)
    newcomer.wait()
    assert state.is_final
