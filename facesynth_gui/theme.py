"""Light and dark colours, and the style sheet that is filled in with them."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from string import Template

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QPalette
from PyQt6.QtWidgets import QApplication

_ASSETS = Path(__file__).parent / "assets"


class Theme(StrEnum):
    SYSTEM = "Follow System"
    LIGHT = "Light"
    DARK = "Dark"


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    raised: str
    border: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    tint: str
    warning: str
    warning_tint: str


LIGHT = Colours(
    window="#f2f3f5",
    card="#ffffff",
    raised="#e7e9ed",
    border="#d9dce2",
    text="#1d2129",
    muted="#626a78",
    disabled="#a5abb6",
    accent="#4355d6",
    on_accent="#ffffff",
    tint="#e6e9fb",
    warning="#b3420a",
    warning_tint="#fdece0",
)
DARK = Colours(
    window="#16181c",
    card="#202329",
    raised="#2f333b",
    border="#353a43",
    text="#e6e8ec",
    muted="#9ba3b0",
    disabled="#5d6470",
    accent="#8e9bff",
    on_accent="#12142b",
    tint="#2b3050",
    warning="#ffa96e",
    warning_tint="#43291a",
)


def colours() -> Colours:
    """Those in force. Views that paint themselves ask each time."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def apply(theme: Theme) -> None:
    app, hints = QApplication.instance(), QApplication.styleHints()
    assert isinstance(app, QApplication)
    assert hints
    system_is_dark = hints.colorScheme() is Qt.ColorScheme.Dark
    is_dark = theme is Theme.DARK or (theme is Theme.SYSTEM and system_is_dark)
    chosen = DARK if is_dark else LIGHT
    app.setPalette(_palette(chosen))
    sheet = Template((_ASSETS / "style.qss").read_text("utf-8"))
    app.setStyleSheet(sheet.substitute(asdict(chosen), assets=_ASSETS.as_posix()))


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.card), QColor(c.window))
    inks = role.WindowText, role.Text, role.ButtonText, role.ToolTipText
    for colour, roles in (
        (c.text, inks),
        (c.card, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Highlight, role.Accent, role.Link)),
        (c.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for ink in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, ink, QColor(c.disabled))
    return palette
