"""File names as people read them: printable, in natural order and unique."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from natsort import natsorted, ns

_JOINING_HYPHEN = re.compile(r"(?<=[^\W_])-")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(name: str | Path) -> str:
    """The name as one line of valid text, whatever bytes the file system holds."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("\ufffd", str(name)))


def in_natural_order(paths: Iterable[Path]) -> list[Path]:
    """Sort by the numbers in the names. A hyphen is a sign in `pan_-15` but not in `photo-15`."""

    def words(path: Path) -> list[str]:
        parts = (*path.parent.parts, path.stem, path.suffix)
        return [_JOINING_HYPHEN.sub("_", printable(part)) for part in parts]

    return natsorted(sorted(paths), key=words, alg=ns.SIGNED | ns.IGNORECASE)


def unique_names(paths: Sequence[Path]) -> list[str]:
    """Each file's name, with its folder's where two would clash, and a number if they still do."""
    uses = Counter(printable(path.name) for path in paths)
    names: list[str] = []
    for path in paths:
        wanted = printable(path.name)
        if uses[wanted] > 1:
            wanted = f"{printable(path.parent.name)}/{wanted}"
        name, copy = wanted, 1
        while name in names:
            copy += 1
            name = f"{wanted} ({copy})"
        names.append(name)
    return names
