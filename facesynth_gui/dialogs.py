"""The few questions that must be answered before work can go on."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from pathlib import Path

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

Button = QMessageBox.StandardButton


def accepted(dialog: QDialog) -> bool:
    """Run a dialog. It can be read until control returns to the event loop."""
    outcome = dialog.exec()
    dialog.deleteLater()
    return bool(outcome)


def ask(
    parent: QWidget, question: str, detail: str, buttons: Button | Mapping[Button, str]
) -> Button:
    """A mapping gives the buttons other words, and its first is the default."""
    labels = buttons if isinstance(buttons, Mapping) else {}
    shown = reduce(or_, buttons) if isinstance(buttons, Mapping) else buttons
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, "FaceSynth", f"{question}\n\n{detail}", shown, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    for kind, text in labels.items():
        if button := box.button(kind):
            button.setText(text)
    if labels:
        box.setDefaultButton(next(iter(labels)))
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
