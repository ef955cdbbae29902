"""Number fields that read 1.7 and 1,7 alike, in every locale.

Qt's own drop whichever mark is not the locale's decimal one, and so store 17.
"""

import re

from PyQt6.QtGui import QValidator
from PyQt6.QtWidgets import QDoubleSpinBox, QSpinBox

_MARK = "[.,\u066b]"
"""A point, a comma or Arabic's decimal separator."""
_BEING_TYPED = re.compile(rf"-?(\d|{_MARK})*")
_IN_THOUSANDS = re.compile(rf"-?[1-9]\d{{0,2}}({_MARK}\d{{3}})+")


class NumberField(QDoubleSpinBox):
    def validate(self, text: str | None, pos: int) -> tuple[QValidator.State, str, int]:
        return _verdict(self, text or "", self.decimals()), text or "", pos

    def valueFromText(self, text: str | None) -> float:
        return _number(_bare(self, text or ""), self.decimals()) or 0.0

    def fixup(self, text: str | None) -> str:
        return text or ""


class WholeNumberField(QSpinBox):
    """A fraction is rounded, and a mark before three digits separates thousands."""

    def validate(self, text: str | None, pos: int) -> tuple[QValidator.State, str, int]:
        return _verdict(self, text or "", 0), text or "", pos

    def valueFromText(self, text: str | None) -> int:
        number = _number(_bare(self, text or ""), 0) or 0
        return int(min(max(number, self.minimum()), self.maximum()))

    def fixup(self, text: str | None) -> str:
        return text or ""


def _verdict(field: QSpinBox | QDoubleSpinBox, text: str, decimals: int) -> QValidator.State:
    """No digit or mark is refused as it is typed, since that would leave another number."""
    bare = _bare(field, text)
    if not _BEING_TYPED.fullmatch(bare):
        return QValidator.State.Invalid
    number = _number(bare, decimals)
    fits = number is not None and field.minimum() <= number <= field.maximum()
    return QValidator.State.Acceptable if fits else QValidator.State.Intermediate


def _bare(field: QSpinBox | QDoubleSpinBox, text: str) -> str:
    return "".join(text.removeprefix(field.prefix()).removesuffix(field.suffix()).split())


def _number(text: str, decimals: int) -> float | None:
    in_thousands = not decimals and _IN_THOUSANDS.fullmatch(text)
    try:
        return round(float(re.sub(_MARK, "" if in_thousands else ".", text)), decimals)
    except ValueError:
        return None
