"""The face at the probe, and what it was made from."""

from PyQt6.QtGui import QResizeEvent

from facesynth_gui.state import State
from facesynth_gui.views.draggable_face import DraggableFace
from facesynth_gui.views.ingredients import Ingredients
from facesynth_gui.views.map.axes import degrees
from facesynth_gui.views.parts import STRETCH, Card, action, button, label, note, row


class FacePanel(Card):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._probe = state.probe
        self.view = DraggableFace(state.probe)
        self.ingredients = Ingredients(state)
        self.motion = action(self, "Show &Motion", self._switch, "Ctrl+Shift+M", "motion", True)
        self.motion.setIconText("Show motion")
        self.depth_view = action(self, "Sho&w Depth", self._switch, "Ctrl+Shift+D", "depth", True)
        self.depth_view.setIconText("Show depth")
        self.pose = note()
        self.pose.setContentsMargins(3, 0, 0, 0)
        made_from = label("Made from", "muted")
        made_from.setContentsMargins(3, 6, 0, 0)
        self.fill(
            row(
                label("Face", "heading"),
                STRETCH,
                *(button(each, with_text=True) for each in (self.motion, self.depth_view)),
            ),
            self.view,
            self.pose,
            made_from,
            self.ingredients,
        )
        self.setMinimumWidth(280)
        state.probe.moved.connect(self._show)
        self._show()

    def _switch(self) -> None:
        self.view.show_motion(self.motion.isChecked())
        self._show()

    def _show(self) -> None:
        face = self._probe.face
        model = self._probe.model
        self.view.show_face(
            face, model.views.photos.focus if model and self.depth_view.isChecked() else None
        )
        self.depth_view.setEnabled(face is not None and face.depth is not None)
        pose = "Pan {}, tilt {}. ".format(*map(degrees, face.pose)) if face and face.pose else ""
        self.pose.setText(f"{pose}Drag the face to move it." if face else "")
        self.motion.setEnabled(face is not None and face.arrows is not None)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._probe.set_height(round(self.view.height() * self.devicePixelRatioF()))
