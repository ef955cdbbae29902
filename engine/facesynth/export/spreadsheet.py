"""CSV that a spreadsheet opens safely."""

import csv
import io
import math
import re
from collections.abc import Iterable
from pathlib import Path

_FORMULA = re.compile(r"\s*[-+=@]")
_SIGNED_NAME = re.compile(r"[-+]\d[\w+-]*\.\w+")
"""Such as -15.jpg: it has nothing with which to call a function or a program."""
_AFTER_SEPARATOR = re.compile(r"(?<=[;\t])(?=[\s\"]*[-+=@])")
"""In many countries a spreadsheet starts a new cell at a semicolon."""


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Write UTF-8, with a byte order mark if there are accents, which Excel would garble."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_cell, row) for row in rows)
    text = buffer.getvalue()
    path.write_text(text, "utf-8" if text.isascii() else "utf-8-sig", newline="")


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str):
        is_risky = _FORMULA.match(value) and not _SIGNED_NAME.fullmatch(value)
        return ("'" if is_risky else "") + _AFTER_SEPARATOR.sub("'", value)
    return "" if isinstance(value, float) and math.isnan(value) else value
