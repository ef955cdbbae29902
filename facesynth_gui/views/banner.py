"""Notices, in a strip that can be dismissed."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFrame, QLabel, QSizePolicy

from facesynth_gui.icons import icon
from facesynth_gui.state import State
from facesynth_gui.views.parts import action, as_tooltip, button, label, row

_MOST_LINES = 3
_MOST_IN_TOOLTIP = 40


class Banner(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._sign = QLabel()
        self.text = label()
        self.text.setWordWrap(True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.dismiss = button(action(self, "Dismiss", state.dismiss_notices, picture="close"))
        layout = row(self._sign, self.text, self.dismiss, spacing=10)
        layout.setStretch(1, 1)
        layout.setContentsMargins(14, 4, 6, 4)
        self.setLayout(layout)
        self.setObjectName("banner")
        state.notices_changed.connect(self._show)
        self.hide()

    def _show(self) -> None:
        notices = self._state.notices
        self.setVisible(bool(notices))
        if not notices:
            return
        lines = [notice.text for notice in notices]
        self.setToolTip(as_tooltip("\n".join(lines[:_MOST_IN_TOOLTIP])))
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"And {len(lines) - _MOST_LINES + 1} more: hover to read."]
        self.text.setText("\n".join(lines))
        is_error = any(notice.is_error for notice in notices)
        self._sign.setPixmap(icon("warning" if is_error else "info").pixmap(18))
        self.setProperty("error", is_error)
        if style := self.style():
            style.polish(self)
