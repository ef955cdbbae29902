"""Whatever the window asks gets an answer at random."""

from collections.abc import Mapping

from PyQt6.QtWidgets import QFileDialog, QInputDialog

from facesynth_gui import dialogs
from facesynth_gui.saving import PROJECT_SUFFIX
from facesynth_gui.views.animation import AnimationDialog


class Answers:
    def __init__(self, hands, files, monkeypatch):
        self.hands, self.files, self.pick = hands, files, hands.pick
        self.resolved = None
        """The answer to every question, instead of one at random."""
        self.exporting = []
        """The files of exports that were asked for and not cancelled."""
        for owner, name, answer in (
            (dialogs, "accepted", self.work_dialog),
            (dialogs, "ask", self.press_button),
            (dialogs, "ask_destination", self.destination),
            (QFileDialog, "getExistingDirectory", self.folder),
            (QFileDialog, "getOpenFileName", self.file),
            (QFileDialog, "getOpenFileNames", lambda *_: (self.pick(files.inputs), "")),
            (QInputDialog, "getItem", lambda *asked: (self.pick(list(asked[3])), True)),
        ):
            monkeypatch.setattr(owner, name, answer)

    def work_dialog(self, dialog):
        print(f"[{dialog.windowTitle()}:", end=" ")
        dialog.show()
        for _ in range(self.pick([0, 3, 8])):
            if dialog.isVisible():  # It closes itself if other photos open.
                self.hands.do_anything(dialog)
                self.hands.user.qtbot.wait(self.pick([1, 30]))
        print("]", end=" ")
        if isinstance(dialog, AnimationDialog):
            dialog.fps.setValue(3)
        is_accepted = dialog.isVisible() and self.hands.random.random() < 0.8
        dialog.done(is_accepted)
        dialog.deleteLater()
        return is_accepted

    def press_button(self, parent, question, detail, buttons):
        if question.startswith("Download"):  # Tests use no network.
            return dialogs.Button.Cancel
        offered = (
            buttons if isinstance(buttons, Mapping) else [b for b in dialogs.Button if b & buttons]
        )
        return self.resolved or self.pick(list(offered))

    def destination(self, parent, title, suggestion, formats):
        if PROJECT_SUFFIX in formats:
            return self.files.project
        path = self.files.exports / f"{title} {self.hands.random.getrandbits(32)}"
        self.exporting.append(path.with_suffix(self.pick(list(formats))))
        return self.exporting[-1]

    def folder(self, parent, title, *_):
        return str(self.files.spoiled if title.startswith("Open") else self.files.exports)

    def file(self, parent, title, *_):
        """Mostly one of the kind that is wanted."""
        files = self.files
        kinds = {"Read Labels": [files.labels], "Lesson Text": [files.lesson_text]}
        return str(self.pick([*3 * kinds.get(title, files.clips), files.photos / "0.png"])), ""
