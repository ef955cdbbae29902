"""Choosing how much of Pointing'04's photos to keep."""

from PyQt6.QtCore import Qt


def test_the_frame_is_chosen_in_the_top_row(newcomer, pointing04):
    window = newcomer.window
    window.state.set_parameters("Change", method="fade")
    newcomer.open(pointing04 / "Person01")
    assert window.source.frame.currentText() == "Head crop"
    newcomer.press(window.source.frame, Qt.Key.Key_Up)
    newcomer.wait()
    assert window.source.frame.currentText() == "Face crop"
    assert window.state.model.views.photos.shape == (167, 150)
