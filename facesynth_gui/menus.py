"""Every command, in the menu bar, and the commonest of them in a row beneath it."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject
from PyQt6.QtGui import QAction, QActionGroup, QKeySequence
from PyQt6.QtWidgets import QBoxLayout, QMenu, QToolButton

from facesynth.inputs.source import Source
from facesynth_gui import dialogs
from facesynth_gui.bookmarks import LONGEST_NAME
from facesynth_gui.icons import icon
from facesynth_gui.theme import Theme
from facesynth_gui.views.keys import KeysDialog
from facesynth_gui.views.parts import STRETCH, action, button, label, row
from facesynth_gui.workspaces import Workspace

if TYPE_CHECKING:
    from facesynth_gui.window import Window

_KEY = QKeySequence.StandardKey
_ABOUT = (
    "Learns a map of a turning head from a few photos, and makes the face at any point of it.\n\n"
    "After Xu and Zha, “Manifold based Face Synthesis from Sparse Samples”, ICCV 2013. "
    "Free software under the GNU GPL, version 3. Your photos never leave this computer."
)

Entry = QAction | QMenu | None


class Menus(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._state = window, window.state
        bar = window.menuBar()
        assert bar
        self._forces: list[QAction] = []
        self.file, self.edit, self.view = self._file(), self._edit(), self._view()
        about = action(self, "&About FaceSynth", self._about)
        self.bookmarks, self.removals = self._menu("&Bookmarks"), self._menu("&Remove")
        for menu in (self.file, self.edit, self.view, self.bookmarks, self._teach()):
            bar.addMenu(menu)
        bar.addMenu(self._menu("&Help", action(self, "&Keys", self._list_keys, "Ctrl+/"), about))
        self._state.origin_changed.connect(self._list_bookmarks)
        self._state.map_changed.connect(self._enable)
        self._state.writer.changed.connect(self._enable)
        self._state.probe.trail_changed.connect(self._enable)
        window.workspaces.tabs.currentChanged.connect(self._offer_map)
        window.workspaces.tabs.currentChanged.connect(self._offer_forces)
        self._list_bookmarks()
        self._enable()

    def tool_row(self) -> QBoxLayout:
        window = self._window
        return row(
            self._drop_down("Open", "open", self._opens),
            button(self.save, with_text=True),
            self._drop_down("Export", "export", self.exports),
            button(self.crop, with_text=True),
            button(self.undo),
            button(self.redo),
            STRETCH,
            window.workspaces.tabs,
            STRETCH,
            window.source,
            STRETCH,
            label("Method", "muted"),
            window.method,
            button(self.parameters, with_text=True),
            window.teach.button,
        )

    def _file(self) -> QMenu:
        documents, exports = self._window.documents, self._window.exports
        self.recent = self._menu("Open &Recent")
        self.recent.aboutToShow.connect(self._list_recent)
        self.download = action(self, "&Get the Paper’s Data Set…", documents.download)
        opens: list[Entry] = [
            action(self, "&Open Photos, Video or Project…", documents.choose_files, _KEY.Open),
            action(self, "Open &Folder…", documents.choose_folder, "Ctrl+Shift+O"),
            self.recent,
            action(self, "Open the &Built-in Sample", lambda: documents.open(Source())),
            None,
            self.download,
            action(self, "Open a Data Set Arc&hive…", documents.choose_archive),
        ]
        self._opens = self._menu("Open", *opens)
        self.save = action(self, "&Save Project", documents.save, _KEY.Save, "save")
        self.save.setIconText("Save")
        self.save_as = action(self, "Save Project &As…", documents.save_as, "Ctrl+Shift+S")
        self.exports = self._menu(
            "&Export",
            action(self, "&Face…", exports.face, "Ctrl+E"),
            action(self, "&Animation…", exports.animation, "Ctrl+Shift+E"),
            action(self, "&Contact Sheet…", exports.contact_sheet),
            action(self, "&Map Figure…", exports.map),
            action(self, "&Samples…", exports.samples),
            None,
            action(self, "Copy C&ommand", exports.copy_command, "Ctrl+Shift+C"),
        )
        leave = action(self, "&Quit", self._window.close, "Ctrl+Q")
        return self._menu("&File", *opens, None, self.save, self.save_as, self.exports, None, leave)

    def _edit(self) -> QMenu:
        window, stack = self._window, self._state.undo
        undo, redo = stack.createUndoAction(self, "&Undo"), stack.createRedoAction(self, "&Redo")
        assert undo
        assert redo
        self.undo, self.redo = undo, redo
        for step, keys, name in ((undo, _KEY.Undo, "undo"), (redo, _KEY.Redo, "redo")):
            step.setShortcuts(keys)
            step.setIcon(icon(name))
            step.setIconVisibleInMenu(False)
        self.crop = action(self, "Cr&op and Alignment…", window.edit_crop, "Ctrl+K", "crop")
        self.crop.setIconText("Crop")
        self.clear_trail = action(self, "Clear the &Drawn Path", self._state.probe.clear_trail)
        return self._menu(
            "&Edit",
            *(undo, redo, None),
            *(self.crop, *window.filmstrip.actions(), None),
            *(self.clear_trail, None),
            *(window.status.relearn, window.status.cancel),
        )

    def _view(self) -> QMenu:
        window, group = self._window, QActionGroup(self)
        self.themes = {}
        for theme in Theme:
            choice = action(group, f"&{theme}", partial(window.set_theme, theme), checkable=True)
            choice.setChecked(theme is window.theme)
            group.addAction(choice)
            self.themes[theme] = choice
        parameters = window.parameters.toggleViewAction()
        assert parameters
        self.parameters = parameters
        parameters.setIcon(icon("parameters"))
        parameters.setIconVisibleInMenu(False)
        parameters.setShortcut("Ctrl+,")
        return self._menu(
            "&View",
            *(*window.workspaces.commands.actions(), None),
            *(*window.map.tools.values(), None),
            *(*window.map.zooms, None),
            *(window.turn.play, window.map.thumbnails, window.face.motion, parameters, None),
            self._menu("&Theme", *self.themes.values()),
        )

    def _teach(self) -> QMenu:
        teach = self._window.teach
        return self._menu(
            "&Teach",
            action(self, "&Lesson", teach.start, "F1"),
            action(self, "&Playground", teach.play),
            action(self, "Lesson with My &Own Text…", teach.choose_text),
            action(self, "Save a &Copy of the Lesson’s Text…", teach.copy_text),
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

    def _drop_down(self, text: str, picture: str, menu: QMenu) -> QToolButton:
        made = button(action(self, text, lambda: None, picture=picture), with_text=True)
        made.setMenu(menu)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return made

    def _list_recent(self) -> None:
        documents = self._window.documents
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
        bookmarks, menu, removals = self._window.bookmarks, self.bookmarks, self.removals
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
        is_free = not self._state.writer.busy
        self.download.setEnabled(is_free)
        for command in (self.save, self.save_as, self.crop, *self.exports.actions()):
            command.setEnabled(is_free and self._state.model is not None)
        self.clear_trail.setEnabled(bool(self._state.probe.trail))

    def _offer_map(self, workspace: int) -> None:
        """The keys of Explore's map are free for the other workspaces while it is hidden."""
        panel = self._window.map
        for command in (*panel.tools.values(), *panel.zooms, panel.thumbnails):
            command.setEnabled(workspace == Workspace.EXPLORE)

    def _offer_forces(self, workspace: int) -> None:
        """They act on Inspect's selection, so they are listed only while that is on show."""
        for command in self._forces:
            self.edit.removeAction(command)
        if workspace == Workspace.INSPECT:
            self._forces = [*self._window.workspaces.inspect.selection.forces.values()]
            self.edit.insertActions(self.crop, self._forces)

    def _list_keys(self) -> None:
        bar, spaces = self._window.menuBar(), self._window.workspaces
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
