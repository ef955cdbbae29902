"""An evaluation's scores as CSV or JSON."""

import json
from collections.abc import Sequence
from pathlib import Path

from facesynth.evaluation.results import Score, Summary
from facesynth.export.files import writing_file
from facesynth.export.spreadsheet import write_csv

SCORE_SUFFIXES = (".csv", ".json")


def as_json(rows: Sequence[Score] | Sequence[Summary]) -> str:
    return json.dumps([row._asdict() for row in rows], indent=2, allow_nan=False)


def save_scores(scores: Sequence[Score], path: Path, *, overwrite: bool = False) -> None:
    """Write a row for each hidden photo, method and protocol, as CSV or JSON by the suffix."""
    with writing_file(path, SCORE_SUFFIXES, overwrite) as draft:
        if draft.suffix == ".json":
            draft.write_text(as_json(scores), "utf-8")
        else:
            write_csv(draft, [Score._fields, *scores])
