"""The few questions that must be answered before work can go on."""

from collections.abc import Mapping
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

Button = QMessageBox.StandardButton


def accepted(dialog: QDialog) -> bool:
    """Run a dialog. It can be read until control returns to the event loop."""
    outcome = dialog.exec()
    dialog.deleteLater()
    return bool(outcome)


def ask(parent: QWidget, question: str, detail: str, buttons: Button) -> Button:
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, "FaceSynth", f"{question}\n\n{detail}", buttons, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    accepted(box)
    return box.standardButton(box.clickedButton())


def ask_destination(
    parent: QWidget, title: str, suggestion: Path, formats: Mapping[str, str]
) -> Path | None:
    """`formats` names each suffix. The dialog completes a bare name, and asks before replacing."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in formats.items()}
    dialog = QFileDialog(parent, title, str(suggestion.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(suffixes)
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.selectFile(suggestion.name + next(iter(formats)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    return Path(dialog.selectedFiles()[0]) if accepted(dialog) else None
