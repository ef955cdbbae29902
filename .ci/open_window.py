"""Start the installed window as its command does, and fail unless it comes to show a face."""

import sys

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication

from facesynth_gui.app import main
from facesynth_gui.window import Window


def watched_exec(_: QApplication, run=QApplication.exec) -> int:
    (window,) = (w for w in QApplication.topLevelWidgets() if isinstance(w, Window))
    state = window.state
    state.learner.changed.connect(
        lambda: state.learner.busy or QTimer.singleShot(500, window.close)
    )
    run()
    print("The installed window shows a face." if state.probe.face else state.notices)
    return 0 if state.probe.face else 1


QApplication.exec = watched_exec
sys.exit(main([]))
