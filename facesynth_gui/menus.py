"""Every command, in the menu bar."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject
from PyQt6.QtGui import QAction, QActionGroup, QKeySequence
from PyQt6.QtWidgets import QMainWindow, QMenu

from facesynth.teaching.examples import EXAMPLES
from facesynth_gui import dialogs
from facesynth_gui.bookmarks import LONGEST_NAME, Bookmarks
from facesynth_gui.documents import Documents
from facesynth_gui.exports import Exports
from facesynth_gui.icons import icon
from facesynth_gui.lesson.teach import Teach
from facesynth_gui.placing import Placing
from facesynth_gui.saving import Saving
from facesynth_gui.state import State
from facesynth_gui.theme import Theme
from facesynth_gui.views.face_panel import FacePanel
from facesynth_gui.views.filmstrip import Filmstrip
from facesynth_gui.views.keys import KeysDialog
from facesynth_gui.views.layout_menu import LayoutMenu
from facesynth_gui.views.map.panel import MapPanel
from facesynth_gui.views.parameters import ParameterDock
from facesynth_gui.views.parts import action
from facesynth_gui.views.pose_bar import PoseBar
from facesynth_gui.views.status import StatusBar
from facesynth_gui.workspaces import Workspace, Workspaces

_KEY = QKeySequence.StandardKey
_ABOUT = (
    "Learns a map of a turning head from a few photos, and makes the face at any point of it.\n\n"
    "After Xu and Zha, “Manifold based Face Synthesis from Sparse Samples”, ICCV 2013. "
    "Free software under the GNU GPL, version 3. Your photos never leave this computer."
)

Entry = QAction | QMenu | None


@dataclass(frozen=True, kw_only=True)
class Parts:
    """What the menus command, or take commands from."""

    documents: Documents
    saving: Saving
    placing: Placing
    exports: Exports
    bookmarks: Bookmarks
    teach: Teach
    workspaces: Workspaces
    map: MapPanel
    face: FacePanel
    turn: PoseBar
    filmstrip: Filmstrip
    parameters: ParameterDock
    status: StatusBar
    edit_crop: Callable[[], None]
    edit_clip: QAction
    theme: Theme
    """The one chosen at the start."""
    set_theme: Callable[[Theme], None]


class Menus(QObject):
    def __init__(self, state: State, parts: Parts, window: QMainWindow) -> None:
        super().__init__(window)
        self._state, self._parts, self._window = state, parts, window
        bar = window.menuBar()
        assert bar
        self._forces: list[QAction] = []
        self.file, self.edit, self.view = self._file(), self._edit(), self._view()
        about = action(self, "&About FaceSynth", self._about)
        self.teach = self._teach()
        for menu in (self.file, self.edit, self.view, self.teach):
            bar.addMenu(menu)
        bar.addMenu(self._menu("&Help", action(self, "&Keys", self._list_keys, "Ctrl+/"), about))
        self._state.origin_changed.connect(self._list_bookmarks)
        self._state.origin_changed.connect(self._enable)
        self._state.map_changed.connect(self._enable)
        self._state.task_queue.changed.connect(self._enable)
        self._state.probe.trail_changed.connect(self._enable)
        parts.workspaces.tabs.currentChanged.connect(self._offer_map)
        parts.workspaces.tabs.currentChanged.connect(self._offer_forces)
        self._list_bookmarks()
        self._enable()

    def _file(self) -> QMenu:
        documents, saving, exports = self._parts.documents, self._parts.saving, self._parts.exports
        self.recent = self._menu("Open &Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        self.download = action(self, "&Get the Paper’s Data Set…", documents.download)
        self.examples = self._menu(
            "E&xamples",
            *(action(self, each.title, partial(documents.open_example, each)) for each in EXAMPLES),
            None,
            self.download,
        )
        opens: list[Entry] = [
            action(self, "&Open Photos, Video or Project…", documents.choose_files, _KEY.Open),
            action(self, "Open &Folder…", documents.choose_folder, "Ctrl+Shift+O"),
            self.recent,
            self.examples,
        ]
        self.opens = self._menu("Open", *opens)
        self.save = action(self, "&Save Project", saving.save, _KEY.Save, "save")
        self.save.setIconText("Save")
        self.save_as = action(self, "Save Project &As…", saving.save_as, "Ctrl+Shift+S")
        self.add = action(self, "A&dd Photos…", documents.choose_more)
        self.place = self._parts.placing.choose
        self.keep_removed = action(
            self,
            "&Keep Removed Pixels in Project",
            lambda: self._state.keep_removed(self.keep_removed.isChecked()),
            checkable=True,
        )
        self.selected_samples = action(self, "S&elected Samples…", exports.selected_samples)
        self.selected_samples.setVisible(False)
        self.exports = self._menu(
            "&Export",
            action(self, "&Face…", exports.face, "Ctrl+E"),
            action(self, "&Animation…", exports.animation, "Ctrl+Shift+E"),
            action(self, "&Web Page…", exports.web_page),
            action(self, "&Contact Sheet…", exports.contact_sheet),
            None,
            action(self, "&Map Figure…", exports.map),
            action(self, "&Samples…", exports.samples),
            self.selected_samples,
            action(self, "&Report of Findings…", exports.report),
            action(self, "Copy C&ommand", exports.copy_command, "Ctrl+Shift+C"),
        )
        leave = action(self, "&Quit", self._window.close, "Ctrl+Q")
        saves = self.save, self.save_as, self.keep_removed, self.exports
        return self._menu("&File", *opens, None, self.add, self.place, None, *saves, None, leave)

    def _edit(self) -> QMenu:
        parts, stack = self._parts, self._state.undo
        undo, redo = stack.createUndoAction(self, "&Undo"), stack.createRedoAction(self, "&Redo")
        assert undo
        assert redo
        self.undo, self.redo = undo, redo
        for step, keys, name in ((undo, _KEY.Undo, "undo"), (redo, _KEY.Redo, "redo")):
            step.setShortcuts(keys)
            step.setIcon(icon(name))
            step.setIconVisibleInMenu(False)
        self.crop = action(self, "Cr&op and Alignment…", parts.edit_crop, "Ctrl+K", "crop")
        self.crop.setIconText("Crop")
        self.clear_trail = action(self, "Clear the &Drawn Path", self._state.probe.clear_trail)
        strip, self.layouts = parts.filmstrip, LayoutMenu(self._state, self._window)
        order = self._menu("Ord&er", strip.earlier, strip.later, strip.own_order, strip.found_order)
        return self._menu(
            "&Edit",
            *(undo, redo, None),
            *(self.crop, parts.edit_clip, order, self.layouts, self.clear_trail, None),
            *(strip.leave_out, strip.unmerge, strip.hide_photo, None),
            *(parts.status.relearn, parts.status.cancel),
        )

    def _view(self) -> QMenu:
        parts, group = self._parts, QActionGroup(self)
        self.themes = {}
        for theme in Theme:
            choice = action(group, f"&{theme}", partial(parts.set_theme, theme), checkable=True)
            choice.setChecked(theme is parts.theme)
            group.addAction(choice)
            self.themes[theme] = choice
        parameters = parts.parameters.toggleViewAction()
        assert parameters
        self.parameters = parameters
        parameters.setIcon(icon("parameters"))
        parameters.setIconVisibleInMenu(False)
        parameters.setShortcut("Ctrl+,")
        return self._menu(
            "&View",
            *(*parts.workspaces.commands.actions(), None),
            *(parts.turn.play, parts.turn.look_around, parts.face.motion, parts.face.depth_view),
            *(None, parameters),
            self._menu(
                "Ma&p", *parts.map.tools.values(), None, *parts.map.zooms, parts.map.thumbnails
            ),
            self._menu("&Theme", *self.themes.values()),
        )

    def _teach(self) -> QMenu:
        teach = self._parts.teach
        self.hand_out = action(self, "&Export the Lesson…", teach.export)
        self.bookmarks, self.removals = self._menu("&Bookmarks"), self._menu("&Remove")
        return self._menu(
            "&Teach",
            action(self, "&Lesson", teach.start, "F1"),
            action(self, "Lesson with My &Own Text…", teach.choose_text),
            action(self, "Save a &Copy of the Lesson’s Text…", teach.copy_text),
            self.hand_out,
            None,
            self.bookmarks,
        )

    def _menu(self, title: str, *entries: Entry) -> QMenu:
        menu = QMenu(title, self._window)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, QMenu):
                menu.addMenu(entry)
            else:
                menu.addAction(entry)
        return menu

    def _list_recent(self) -> None:
        documents = self._parts.documents
        self.recent.clear()
        for paths in documents.recent:
            more = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
            text = _as_entry(f"{Path(paths[0]).name}{more}")
            self.recent.addAction(action(self.recent, text, partial(documents.open_paths, paths)))
        self.recent.addSeparator()
        clear = action(self.recent, "&Clear Menu", documents.clear_recent)
        clear.setEnabled(bool(documents.recent))
        self.recent.addAction(clear)

    def _list_bookmarks(self) -> None:
        bookmarks, menu, removals = self._parts.bookmarks, self.bookmarks, self.removals
        menu.clear()
        removals.clear()
        menu.addAction(bookmarks.add)
        menu.addMenu(removals)
        menu.addSeparator()
        removals.setEnabled(bool(bookmarks.marks))
        for number, mark in enumerate(bookmarks.marks, start=1):
            text = _as_entry(mark.name[:LONGEST_NAME])
            keys = f"Ctrl+Alt+{number}" if number <= 9 else ""
            menu.addAction(action(menu, text, partial(bookmarks.go_to, mark), keys))
            removals.addAction(action(removals, text, partial(bookmarks.remove, mark)))

    def _enable(self) -> None:
        is_free = not self._state.task_queue.busy
        self.download.setEnabled(is_free)
        tasks = self.add, self.place, self.save, self.save_as, self.crop, self.hand_out
        for command in (*tasks, *self.exports.actions()):
            command.setEnabled(is_free and self._state.model is not None)
        self.keep_removed.setEnabled(self._state.model is not None)
        self.keep_removed.setChecked(self._state.origin.keeps_removed)
        self.clear_trail.setVisible(bool(self._state.probe.trail))

    def _offer_map(self, workspace: int) -> None:
        """The keys of Explore's map are free for the other workspaces while it is hidden."""
        panel = self._parts.map
        for command in (*panel.tools.values(), *panel.zooms, panel.thumbnails):
            command.setEnabled(workspace == Workspace.EXPLORE)

    def _offer_forces(self, workspace: int) -> None:
        """They act on Inspect's selection, so they are listed only while that is on show."""
        self.selected_samples.setVisible(workspace == Workspace.INSPECT)
        for command in self._forces:
            self.edit.removeAction(command)
        if workspace == Workspace.INSPECT:
            self._forces = [*self._parts.workspaces.inspect.selection.forces.values()]
            self.edit.insertActions(self.crop, self._forces)

    def _list_keys(self) -> None:
        bar, spaces = self._window.menuBar(), self._parts.workspaces
        assert bar
        groups = {menu.iconText(): [menu] for menu in bar.actions()}
        if self._state.result:
            groups["In Inspect"] = spaces.inspect.findChildren(QAction)
            groups["In Compare"] = spaces.compare.findChildren(QAction)
        dialogs.accepted(KeysDialog(groups, self._window))

    def _about(self) -> None:
        from importlib.metadata import version

        dialogs.ask(self._window, f"FaceSynth {version('facesynth')}", _ABOUT, dialogs.Button.Close)


def _as_entry(name: str) -> str:
    """A name stays text in a menu, where & marks a letter and a tab starts the keys."""
    return " ".join(name.replace("&", "&&").split())
