"""The lesson's words: the built-in file, overlaid with a teacher's own. Quick to import."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from facesynth.base.errors import FaceSynthError

BUILT_IN = resources.files("facesynth_resources") / "lesson.toml"
FACTS = {"photos", "dimensions", "samples", "auxiliary", "neighbours", "shape"}
"""What any step after the first two may quote of the current run."""

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_WITHOUT_PHOTOS = {"window", "map", "playground", "roll"}
_MOST_BYTES = 100_000

Tables = dict[str, dict[str, str]]


class Script(NamedTuple):
    """What a step says, apart from its equation and whatever its controls change."""

    title: str = ""
    text: str = ""
    """A paragraph to a line."""
    symbols: str = ""
    """What the equation's symbols mean, a few to a line."""
    task: str = ""
    exercise: str = ""
    answer: str = ""


@dataclass(frozen=True)
class Words:
    """One table of the file. Call it with a key, and the values that the text may quote."""

    texts: Mapping[str, str]
    facts: Mapping[str, object] = field(default_factory=dict)

    def __call__(self, key: str, **values: object) -> str:
        known = {**self.facts, **values}

        def quoted(match: re.Match[str]) -> str:
            value = known[match[1]]
            return f"{value:,}" if isinstance(value, int) else str(value)

        return _PLACEHOLDER.sub(quoted, self.texts[key].strip())

    @property
    def script(self) -> Script:
        """Of a step's table."""
        return Script(*map(self, ("title", "text", "symbols", "try", "exercise", "answer")))


def read_text(own: Path | None = None) -> Tables:
    """Whatever a teacher's file leaves out keeps its built-in words."""
    tables: Tables = tomllib.loads(BUILT_IN.read_text("utf-8"))
    if own is None:
        return tables
    try:
        for name, table in _parsed(own).items():
            _check_known(name, tables, f"the table [{name}]")
            if not isinstance(table, dict):
                raise ValueError(f"{name} must be a table, headed [{name}]")
            for key, text in table.items():
                _check_known(key, tables[name], f"the key {key} in [{name}]")
                _check_text(name, key, text, tables[name][key])
                tables[name][key] = text
    except ValueError as mistake:
        raise FaceSynthError(f"Cannot use the lesson text {own.name}: {mistake}.") from None
    return tables


def _parsed(path: Path) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise ValueError(error.strerror) from None
    if len(data) > _MOST_BYTES:
        raise ValueError(f"it is larger than the limit of {_MOST_BYTES // 1000} kB")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError("save it as plain text in UTF-8") from None


def _check_known(name: str, known: Mapping[str, object], what: str) -> None:
    if name not in known:
        [closest] = get_close_matches(name, known, n=1, cutoff=0)
        raise ValueError(f"{what} is unknown; the closest is {closest}")


def _check_text(table: str, key: str, text: object, built_in: str) -> None:
    if not isinstance(text, str):
        raise ValueError(f"{key} in [{table}] must be text in quotes")
    if key == "equation":
        return
    allowed = set(_PLACEHOLDER.findall(built_in)) | (set() if table in _WITHOUT_PHOTOS else FACTS)
    if unknown := sorted(set(_PLACEHOLDER.findall(text)) - allowed):
        choices = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "none"
        raise ValueError(f"{key} in [{table}] has no value {{{unknown[0]}}}; it has {choices}")
