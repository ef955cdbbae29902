"""Reading labels from a table as spreadsheets save it: a row for each photo, in any order.

The photos' names are known, and tell which separator is in use and which column holds them.
"""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from facesynth.base.errors import FaceSynthError
from facesynth.inputs.names import printable
from facesynth.inspection.labels import Label

MOST_BYTES = 5_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Those that spreadsheets write."""
_SEPARATORS = ",;\t|"
_MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "\\n"}
_SUFFIX = re.compile(r"\.[a-z]\w{1,3}$")
_NOT_OF_A_NUMBER = re.compile(r"[\s'’°%]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_MOSTLY = 0.75
"""A column is one of numbers if more than this share are. The rest, such as #DIV/0!, have none."""
_THOUSANDS_MARKS = {".": ",", ",": "."}
"""By decimal mark."""


class _Table(NamedTuple):
    separator: str
    rows: list[list[str]]
    key: int
    """The column of names."""
    photos: dict[int, str]
    """The photo that each row is about, for those that are about one."""


def read_labels(path: Path, names: Collection[str]) -> list[Label]:
    """A label for each column that says something about these photos."""
    try:
        table = _table(_text(path), names)
        labels = [_label(table, column, title) for column, title in _titles(table).items()]
        if not any(label.texts for label in labels):
            raise FaceSynthError("it has the photos' names, but no column of labels beside them")
    except (FaceSynthError, OSError, csv.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise FaceSynthError(f"Cannot read labels from {printable(path.name)}: {cause}.") from error
    return [label for label in labels if label.texts]


def _text(path: Path) -> str:
    from charset_normalizer import from_bytes

    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise FaceSynthError(f"it is larger than {MOST_BYTES / 1e6:g} MB")
    text = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise FaceSynthError("it is not text. In the spreadsheet, save it as CSV UTF-8")
    return str(text)


def _tidied(text: str) -> str:
    """With one spelling for letters that look alike, single spaces and no control characters."""
    return " ".join(_CONTROL.sub(" ", unicodedata.normalize("NFKC", text)).split())


def _table(text: str, names: Collection[str]) -> _Table:
    """The reading that names the most photos. A column of counts may pass for 1.jpg, 2.jpg…"""
    spellings, tables = _spellings(names), []
    for separator in _SEPARATORS:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        rows = [[_tidied(cell) for cell in row] for row in reader]
        photos: dict[int, dict[int, str]] = defaultdict(dict)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                known = (spellings[form] for form in _forms(cell) if form in spellings)
                if photo := next(known, None):
                    photos[column][number] = photo
        tables += [_Table(separator, rows, key, found) for key, found in sorted(photos.items())]
    if not tables:
        raise FaceSynthError(f"no column holds the photos' names, such as {min(names)}")

    def evidence(table: _Table) -> tuple[int, int, int]:
        rows = [table.rows[number] for number in table.photos]
        in_words = sum(not row[table.key].isdigit() for row in rows)
        return len(set(table.photos.values())), in_words, min(map(len, rows))

    return max(tables, key=evidence)


def _forms(name: str) -> list[str]:
    """Whole, then with fewer and fewer folders, and last without its suffix or leading zeros."""
    parts = name.casefold().lstrip("'").replace("\\", "/").split("/")
    stem = _SUFFIX.sub("", parts[-1])
    tails = ["/".join(parts[first:]) for first in range(len(parts))]
    return [*tails, stem.lstrip("0") or "0" if stem.isdigit() else stem]


def _spellings(names: Collection[str]) -> dict[str, str]:
    """The photo that each form stands for, where only one can be meant."""
    meant = defaultdict(set)
    for name in names:
        for form in _forms(_tidied(name)):
            meant[form].add(name)
    return {form: min(photos) for form, photos in meant.items() if form and len(photos) == 1}


def _titles(table: _Table) -> dict[int, str]:
    """By column, from the fullest row above the photos' that is not about some other file."""
    above = (dict(enumerate(row)) for row in table.rows[: min(table.photos)])
    candidates = (row for row in above if not _SUFFIX.search(row.get(table.key, "").casefold()))
    headings = max(candidates, key=lambda row: sum(map(bool, row.values())), default={})
    columns = range(max(len(table.rows[number]) for number in table.photos))
    return {c: headings.get(c) or f"Column {c + 1}" for c in columns if c != table.key}


def _label(table: _Table, column: int, title: str) -> Label:
    texts: dict[str, str] = {}
    first_spelling: dict[str, str] = {}
    for number, photo in table.photos.items():
        cell = "".join(table.rows[number][column : column + 1])
        if cell.casefold() in _MISSING:
            continue
        cell = first_spelling.setdefault(cell.casefold(), cell)
        if texts.setdefault(photo, cell) != cell:
            raise FaceSynthError(
                f"row {number + 1} gives {photo} the {title} “{cell}”, "
                f"and an earlier row “{texts[photo]}”. Keep one row for each photo"
            )
    return Label(title, texts, _numbers(texts, table.separator))


def _numbers(texts: Mapping[str, str], separator: str) -> dict[str, float]:
    """Empty for a column of words, and where 1.234 could be read two ways: those stay as typed."""
    bare = {name: _NOT_OF_A_NUMBER.sub("", t).replace("−", "-") for name, t in texts.items()}
    readings = []
    for point, thousands in _THOUSANDS_MARKS.items():
        whole = rf"(\d*|[1-9]\d{{0,2}}([{thousands}]\d{{3}})+)"
        number = re.compile(rf"[-+]?(?=[{point}]?\d){whole}([{point}]\d+)?([eE][-+]?\d\d?)?")
        marks = str.maketrans(point, ".", thousands)
        readings.append(
            {n: float(t.translate(marks)) for n, t in bare.items() if number.fullmatch(t)}
        )
    best, other = sorted(readings, key=len, reverse=True)
    is_plain = separator == "," and not any("," in text for text in bare.values())
    is_clear = is_plain or len(best) > len(other) or best == other
    return best if is_clear and len(best) > _MOSTLY * len(texts) else {}
