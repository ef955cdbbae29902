"""Notices, in a strip that can be dismissed."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFrame, QLabel, QSizePolicy

from facesynth.inspection.photos import strays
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
        self.why = button(action(self, "Show why", lambda: None))
        self.why.setObjectName("link")
        self._offers_why = True
        layout = row(self._sign, self.text, self.why, self.dismiss, spacing=10)
        layout.setStretch(1, 1)
        layout.setContentsMargins(14, 4, 6, 4)
        self.setLayout(layout)
        self.setObjectName("banner")
        state.notices_changed.connect(self._show)
        self.hide()

    def offer_why(self, offers: bool) -> None:
        """Whether to lead on from a notice to its finding, which is needless in Inspect itself."""
        self._offers_why = offers
        self._show()

    def _with_findings(self) -> set[str]:
        """The notices that Inspect has the evidence for."""
        if not (result := self._state.result):
            return set()
        from facesynth.inspection.gaps import unreliable_gaps

        return {*strays(result), *(unreliable_gaps(result.model.state) if result.model else ())}

    def _show(self) -> None:
        notices = self._state.notices
        self.setVisible(bool(notices))
        if not notices:
            return
        lines = [notice.text for notice in notices]
        self.why.setVisible(self._offers_why and not self._with_findings().isdisjoint(lines))
        self.setToolTip(as_tooltip("\n".join(lines[:_MOST_IN_TOOLTIP])))
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"And {len(lines) - _MOST_LINES + 1} more: hover to read."]
        self.text.setText("\n".join(lines))
        is_error = any(notice.is_error for notice in notices)
        self._sign.setPixmap(icon("warning" if is_error else "info").pixmap(18))
        self.setProperty("error", is_error)
        if style := self.style():
            style.polish(self)
