"""Line icons on a grid of 24, in colours that read on both themes."""

from functools import cache

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon, QPainter, QPixmap
from PyQt6.QtSvg import QSvgRenderer

_PATHS = {
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
    "export": "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
    "undo": "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
    "redo": "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
    "crop": "M7 3v14h14M3 7h14v14",
    "trim": "M6 4a3 3 0 1 0 .01 0M6 14a3 3 0 1 0 .01 0M8.5 8.7 21 18M8.5 15.3 21 6",
    "parameters": "M4 7h8M18 7h2M4 17h2M12 17h8M15 4a3 3 0 1 0 .01 0M9 14a3 3 0 1 0 .01 0",
    "probe": "M12 6a6 6 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
    "pan": "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
    "draw": "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
    "box": "M4 8V4h4M11 4h2M16 4h4v4M20 11v2M20 16v4h-4M13 20h-2M8 20H4v-4M4 13v-2",
    "lasso": "M7 15C1 12 3 4 12 4s12 9 2 11.5H9M7 14a2 2 0 1 0 .01 0M7 18c0 2-1 3-3 3",
    "zoom in": "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20M8 10.5h5M10.5 8v5",
    "zoom out": "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20M8 10.5h5",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "picture": "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.1",
    "tiles": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
    "motion": "M3 8h12M12 5l3 3-3 3M8 16h13M18 13l3 3-3 3",
    "depth": "M12 3 4 7.5v9L12 21l8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
    "look around": "M14 18.4A9 6.5 0 1 1 19 16M11.5 15.5l3 2.8-2.7 3",
    "play": "M7 4.5v15L19.5 12z",
    "pause": "M8 5v14M16 5v14",
    "close": "M6 6l12 12M18 6 6 18",
    "reset": "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
    "info": "M12 3a9 9 0 1 0 .01 0M12 11v5M12 8h.01",
    "warning": "M12 4 2.5 20h19zM12 10v4.5M12 17.2h.01",
}
_SIDE = 72


@cache
def icon(name: str) -> QIcon:
    made = QIcon(_drawn(name, "#788191"))
    made.addPixmap(_drawn(name, "#6677ee"), QIcon.Mode.Normal, QIcon.State.On)
    made.addPixmap(_drawn(name, "#788191", opacity=0.35), QIcon.Mode.Disabled)
    return made


def _drawn(name: str, colour: str, opacity: float = 1.0) -> QPixmap:
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none" stroke="{colour}" '
        f'opacity="{opacity}" stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/>'
        "</svg>"
    )
    pixmap = QPixmap(_SIDE, _SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(svg.encode()).render(painter)
    return pixmap
