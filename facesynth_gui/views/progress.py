"""How far a job has got, with the way to stop it and the way to start it again."""

from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QProgressBar, QWidget

from facesynth_gui.views.parts import button, named, row
from facesynth_gui.worker import Worker


class Progress(QWidget):
    def __init__(self, cancel: QAction, resume: QAction) -> None:
        super().__init__()
        self.bar = named(QProgressBar(), "Progress")
        self.bar.setTextVisible(False)
        self.bar.setFixedWidth(180)
        self.cancel, self.resume = button(cancel), button(resume)
        self.cancel.setObjectName("link")
        self.resume.setObjectName("link")
        self.setLayout(row(self.bar, self.cancel, self.resume))

    def show_job(self, worker: Worker, is_unfinished: bool) -> None:
        self.bar.setValue(round(100 * worker.fraction))
        self.bar.setVisible(worker.busy)
        self.cancel.setVisible(worker.busy)
        self.resume.setVisible(is_unfinished and not worker.busy)
