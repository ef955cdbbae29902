"""The list of keys, made from the commands that have them."""

from collections.abc import Iterable, Iterator, Mapping

from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QDialog, QDialogButtonBox, QTreeWidget, QTreeWidgetItem, QWidget

from facesynth_gui.views.parts import GAP, column, label, named

_ELSEWHERE = "Tab reaches every control. The arrows move on a map, and with Shift pan it."


class KeysDialog(QDialog):
    def __init__(self, groups: Mapping[str, Iterable[QAction]], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        tree = self.tree = named(QTreeWidget(), "Keys")
        tree.setHeaderLabels(["Command", "Key"])
        tree.setRootIsDecorated(False)
        tree.setItemsExpandable(False)
        tree.setAllColumnsShowFocus(True)
        bold = self.font()
        bold.setBold(True)
        for title, commands in groups.items():
            if rows := [QTreeWidgetItem(each) for each in dict.fromkeys(_listed(commands))]:
                heading = QTreeWidgetItem(tree, [title])
                heading.setFont(0, bold)
                heading.addChildren(rows)
        tree.expandAll()
        tree.resizeColumnToContents(0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(tree, label(_ELSEWHERE, "muted"), buttons, spacing=GAP))
        self.setContentsMargins(GAP, GAP, GAP, GAP)
        self.resize(520, 600)


def _listed(commands: Iterable[QAction]) -> Iterator[tuple[str, str]]:
    """The name and key of each that has one, in submenus too."""
    for command in commands:
        if menu := command.menu():
            yield from _listed(menu.actions())
        elif keys := command.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield "&".join(part.replace("&", "") for part in command.text().split("&&")), keys
