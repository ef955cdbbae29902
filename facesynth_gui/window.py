"""The main window: it lays out the views and remembers how they were left."""

from functools import partial
from importlib import resources

from PyQt6.QtCore import QByteArray, QSettings, Qt, QTimer
from PyQt6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QResizeEvent
from PyQt6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QMainWindow,
    QMenu,
    QSplitter,
    QToolBar,
    QToolButton,
    QWidget,
)

from facesynth.base.photos import Loaded
from facesynth_gui import dialogs, tasks, theme
from facesynth_gui.bookmarks import Bookmarks
from facesynth_gui.clips import Clips
from facesynth_gui.documents import Documents
from facesynth_gui.exports import Exports
from facesynth_gui.lesson.teach import Teach
from facesynth_gui.menus import Menus, Parts
from facesynth_gui.placing import Placing
from facesynth_gui.saving import Saving
from facesynth_gui.state import State
from facesynth_gui.theme import Theme
from facesynth_gui.views.banner import Banner
from facesynth_gui.views.crop import CropDialog
from facesynth_gui.views.face_panel import FacePanel
from facesynth_gui.views.filmstrip import Filmstrip
from facesynth_gui.views.map.panel import MapPanel
from facesynth_gui.views.parameters import MethodChoice, ParameterDock
from facesynth_gui.views.parts import GAP, STRETCH, Card, action, button, column, label, row
from facesynth_gui.views.placed import PlacedDock
from facesynth_gui.views.pose_bar import PoseBar
from facesynth_gui.views.reading import ReadingStrip
from facesynth_gui.views.source import SourceBar
from facesynth_gui.views.status import StatusBar
from facesynth_gui.workspaces import Workspace, Workspaces

_WIDE = 1120
"""With less room than this beside the source's controls, the tools drop their labels."""
_LABELLED_TOOL = 80


class Window(QMainWindow):
    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self._may_close = False
        self.theme = Theme.__members__.get(settings.value("theme", "", str), Theme.SYSTEM)
        self._apply_theme()

        state = self.state = State(self)
        self.saving = Saving(state, self)
        self.documents = Documents(state, self.saving, settings, self)
        self.exports = Exports(state, self)
        self.clips = Clips(state, self)
        self.source = SourceBar(state)
        self.reading = ReadingStrip(state)
        self.method = MethodChoice(state)
        self.banner = Banner(state)
        self.map = MapPanel(state)
        self.face = FacePanel(state)
        self.pose_bar = PoseBar(state, "Ctrl+P")
        self.filmstrip = Filmstrip(state)
        self.parameters = ParameterDock(state)
        self.placed = PlacedDock(state, self.map.canvas)
        self.placing = Placing(state, self.documents, self.placed, self)
        self.status = StatusBar(state)
        self._splitter = self._explore()
        self.workspaces = Workspaces(state, self.exports, self._splitter)
        self.bookmarks = Bookmarks(state, self.workspaces, self.map.canvas, self)
        self.teach = Teach(state, self.documents, self.exports, self)
        self.menus = Menus(state, self._parts(), self)
        self._lay_out()
        self._restore()

        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(resources.files("facesynth_resources") / "icon.png")))
        self.source.wanted.connect(self.documents.open)
        self.parameters.switched.connect(self._follow_parameters)
        self.saving.declined.connect(self.source.show_origin)
        self.saving.saved.connect(lambda path: self.status.flash(f"Saved {path.name}"))
        self.teach.done.connect(self.status.flash)
        self.filmstrip.hiding_wanted.connect(self.workspaces.hide_photo)
        self.banner.why.clicked.connect(lambda: self.workspaces.go_to(Workspace.INSPECT))
        self.workspaces.tabs.currentChanged.connect(
            lambda space: self.banner.offer_why(space != Workspace.INSPECT)
        )
        self.exports.done.connect(self.status.flash)
        state.origin_changed.connect(self._show_title)
        state.origin_changed.connect(self._label_tools)
        self.clips.edit.visibleChanged.connect(self._label_tools)
        state.map_changed.connect(self._show_title)
        state.undo.cleanChanged.connect(self._show_title)
        if hints := QApplication.styleHints():
            hints.colorSchemeChanged.connect(self._apply_theme)
        self._show_title()
        self.map.canvas.setFocus()

    def set_theme(self, chosen: Theme) -> None:
        self.theme = chosen
        self._settings.setValue("theme", chosen.name)
        self._apply_theme()

    def edit_crop(self) -> None:
        result = self.state.result
        assert result
        task, show = partial(tasks.uncropped, result), partial(self._show_crop, result.job.loaded)
        self.state.task_queue.call("Preparing the photos", task, show)

    def _show_crop(self, loaded: Loaded, whole: tasks.Uncropped) -> None:
        """A crop is for these photos alone, so it is given up once others have opened."""
        if not self.state.result or self.state.result.job.loaded is not loaded:
            return
        dialog = CropDialog(whole.photos, self.state.choices.edits.crop, whole.subject, self)
        self.state.opened.connect(dialog.reject)
        if dialogs.accepted(dialog):
            self.state.set_edits("Crop", crop=dialog.crop)

    def _parts(self) -> Parts:
        return Parts(
            documents=self.documents,
            saving=self.saving,
            placing=self.placing,
            exports=self.exports,
            bookmarks=self.bookmarks,
            teach=self.teach,
            workspaces=self.workspaces,
            map=self.map,
            face=self.face,
            turn=self.pose_bar,
            filmstrip=self.filmstrip,
            parameters=self.parameters,
            status=self.status,
            edit_crop=self.edit_crop,
            edit_clip=self.clips.edit,
            theme=self.theme,
            set_theme=self.set_theme,
        )

    def _tool_row(self) -> QBoxLayout:
        """The commonest commands."""
        menus = self.menus
        return row(
            self._drop_down("Open", "open", menus.opens),
            button(menus.save, with_text=True),
            self._drop_down("Export", "export", menus.exports),
            button(menus.crop, with_text=True),
            self.clips.button,
            button(menus.undo),
            button(menus.redo),
            STRETCH,
            self.workspaces.tabs,
            STRETCH,
            self.source,
            STRETCH,
            label("Method", "muted"),
            self.method,
            button(menus.parameters, with_text=True),
            self.teach.button,
        )

    def _drop_down(self, text: str, picture: str, menu: QMenu) -> QToolButton:
        made = button(action(self, text, lambda: None, picture=picture), with_text=True)
        made.setMenu(menu)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return made

    def _explore(self) -> QSplitter:
        strip = Card()
        strip.fill(self.pose_bar, self.filmstrip)
        left = QWidget()
        stack = column(self.map, strip, spacing=GAP)
        stack.setStretch(0, 1)
        left.setLayout(stack)
        splitter = QSplitter()
        splitter.setChildrenCollapsible(False)
        splitter.setHandleWidth(GAP)
        splitter.addWidget(left)
        splitter.addWidget(self.face)
        splitter.setSizes([6800, 3200])
        return splitter

    def _lay_out(self) -> None:
        tools = QWidget()
        tools.setLayout(self._tool_row())
        bare = Qt.ToolButtonStyle.ToolButtonIconOnly
        self._labelled = [b for b in tools.findChildren(QToolButton) if b.toolButtonStyle() != bare]
        tools.setContentsMargins(GAP, 2, GAP, 6)
        tools.setMinimumWidth(640)  # Squeezed, rather than hidden for want of room.
        bar = QToolBar("Tools")
        bar.setObjectName("bare")
        bar.setMovable(False)
        bar.addWidget(tools)
        self.addToolBar(bar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

        body = column(self.banner, self.reading, self.workspaces, spacing=GAP)
        body.setStretch(2, 1)
        body.setContentsMargins(GAP, 0, GAP, 0)
        centre = QWidget()
        centre.setLayout(body)
        self.setCentralWidget(centre)
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.parameters)
        self.parameters.hide()
        self.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.placed)
        self.setStatusBar(self.status)

    def _restore(self) -> None:
        def saved(name: str) -> QByteArray:
            return QByteArray(self._settings.value(name, QByteArray(), QByteArray))

        screen = self.screen()
        assert screen
        room = screen.availableSize()
        self.resize(min(1366, room.width()), min(820, room.height() - 32))
        self.restoreGeometry(saved("geometry"))
        self.restoreState(saved("docks"))
        self.placed.hide()
        self._splitter.restoreState(saved("splitter"))

    def _follow_parameters(self, are_open: bool) -> None:
        if are_open:
            self.parameters.take_focus()
        else:
            self.workspaces.focus_map()

    def _apply_theme(self) -> None:
        theme.apply(self.theme)

    def _show_title(self) -> None:
        name = self.state.origin.title.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – FaceSynth" if self.state.result else "FaceSynth[*]")
        self.setWindowModified(self.state.has_unsaved_work)

    def _may_interrupt(self) -> bool:
        if not self.state.task_queue.busy:
            return True
        buttons = dialogs.Button.Close | dialogs.Button.Cancel
        question, detail = "Close before this is finished?", f"{self.state.task_queue.doing}…"
        return dialogs.ask(self, question, detail, buttons) == dialogs.Button.Close

    def _allow_closing(self) -> None:
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        assert event
        if not self._may_close and self._may_interrupt():
            self.saving.when_safe(self._allow_closing)
        event.setAccepted(self._may_close)
        if self._may_close:
            self._settings.setValue("geometry", self.saveGeometry())
            self._settings.setValue("docks", self.saveState())
            self._settings.setValue("splitter", self._splitter.saveState())
            self.state.close()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._label_tools()

    def _label_tools(self) -> None:
        style = Qt.ToolButtonStyle
        trim = _LABELLED_TOOL * self.clips.edit.isVisible()
        is_wide = self.width() - self.source.sizeHint().width() - trim >= _WIDE
        for tool in self._labelled:
            tool.setToolButtonStyle(
                style.ToolButtonTextBesideIcon if is_wide else style.ToolButtonIconOnly
            )

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        if event and event.key() == Qt.Key.Key_Space:
            self.pose_bar.play.trigger()

    def dragEnterEvent(self, event: QDragEnterEvent | None) -> None:
        if event and _dropped(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent | None) -> None:
        if event and (paths := _dropped(event)):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            canvas = self.map.canvas
            on_map = canvas.rect().contains(canvas.mapFrom(self, event.position().toPoint()))
            take = (
                self.placing.take_drop
                if on_map and canvas.isVisible()
                else self.documents.open_paths
            )
            # Later, so that a question about unsaved work does not hold up the file manager.
            QTimer.singleShot(0, partial(take, paths))


def _dropped(event: QDropEvent) -> list[str]:
    data = event.mimeData()
    return [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
