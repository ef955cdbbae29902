"""The rough face that new photos show while their motion is being estimated."""

import threading

from facesynth.inputs.source import Source
from facesynth.methods.motion import turns


def test_the_head_can_be_turned_at_once_and_keeps_its_pose_when_refined(
    newcomer, photos, qtbot, monkeypatch
):
    state = newcomer.window.state
    estimate, go_on = turns.estimate_motion, threading.Event()
    monkeypatch.setattr(turns, "estimate_motion", lambda *a: go_on.wait(60) and estimate(*a))
    state.open(Source((photos,)))
    try:
        qtbot.waitUntil(lambda: bool(state.probe.face and state.snapshot), timeout=60_000)
        assert not state.model
        newcomer.click_map(state.probe.model.point_at(0.75))
        qtbot.waitUntil(lambda: state.probe.face.ingredients[0].sample in (0, 1))
        position, rough = state.probe.position, state.probe.face
        assert 0.6 < position < 0.9
        newcomer.see_every_workspace()
    finally:
        go_on.set()
    newcomer.wait()
    assert state.probe.model is state.model
    assert state.probe.position == position
    assert state.probe.face is not rough
    assert not state.notices
