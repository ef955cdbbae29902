"""The samples as a table for a spreadsheet, and as arrays for NumPy."""

import io
from collections.abc import Iterator
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from facesynth.base.arrays import Mask
from facesynth.core.edits import Edits
from facesynth.core.recipes import Recipe
from facesynth.core.snapshot import Reason, Snapshot
from facesynth.export.files import writing_file
from facesynth.export.recipe_text import recipe_to_text
from facesynth.export.spreadsheet import write_csv
from facesynth.inspection.overruling import forced_in

TABLE_SUFFIXES = (".csv", ".npz")


def save_samples(
    state: Snapshot,
    path: Path,
    *,
    edits: Edits = Edits(),
    only: Mask | None = None,
    overwrite: bool = False,
) -> None:
    """Write a row per sample, removed ones too, as CSV or as NumPy's .npz, by the suffix.

    `only`, (N,), chooses rows of a CSV. Arrays refer to each other by row, so they stay whole and
    get it as `chosen`.
    """
    chosen = np.ones(len(state.kept), bool) if only is None else only
    with writing_file(path, TABLE_SUFFIXES, overwrite) as draft:
        (_write_csv if draft.suffix == ".csv" else _write_arrays)(state, edits, chosen, draft)


def _columns(state: Snapshot, edits: Edits) -> dict[str, list[object]]:
    recipes = state.samples.recipes
    values = [recipe.values() for recipe in recipes]
    forced = [forced_in(state, edits), state.reasons == Reason.FORCED]
    return {
        "photo": [recipe.photo for recipe in recipes],
        "kind": [recipe.kind for recipe in recipes],
        "x": state.embedding[:, 0].tolist(),
        "y": state.embedding[:, 1].tolist(),
        "status": ["kept" if kept else "removed" for kept in state.kept],
        "reason": [Reason(reason).label for reason in state.reasons],
        "iteration": state.removed_in.tolist(),
        "residual": state.residuals.tolist(),
        **{name: [row[name] for row in values] for name in values[0] if name != "photo"},
        "recipe": [recipe_to_text(recipe) for recipe in recipes],
        "forced": np.select(forced, ["in", "out"], "").tolist(),
        "fault": [_fault(state, recipe) for recipe in recipes],
    }


def _fault(state: Snapshot, recipe: Recipe) -> str:
    """What is wrong with a photo that reached the limit, whether it was removed or not."""
    verdict = None if recipe.steps else state.samples.views.verdicts.get(recipe.photo)
    return (
        verdict.reason if verdict and verdict.residual >= state.parameters.photo_threshold else ""
    )


def _unmapped_photos(state: Snapshot) -> Iterator[dict[str, object]]:
    """Rows for the removed photos of a method that gives them no place on its map."""
    views = state.samples.views
    for recipe in (Recipe(photo.name) for photo in views.outliers):
        if recipe not in state.samples.index:
            yield recipe.values() | {
                "kind": recipe.kind,
                "status": "removed",
                "reason": Reason.RESIDUAL.label,
                "iteration": 0,
                "residual": views.verdicts[recipe.photo].residual,
                "recipe": recipe_to_text(recipe),
                "fault": _fault(state, recipe),
            }


def _write_csv(state: Snapshot, edits: Edits, chosen: Mask, path: Path) -> None:
    """The first heading is blank: a reader that expects no byte order mark finds it there."""
    columns: dict[str, list[object]] = {"": list(range(len(state.kept))), **_columns(state, edits)}
    columns["iteration"] = ["" if i < 0 else i for i in state.removed_in.tolist()]
    rows = compress(zip(*columns.values(), strict=True), chosen)
    unmapped = _unmapped_photos(state) if chosen.all() else ()
    write_csv(path, [columns, *rows, *([row.get(c, "") for c in columns] for row in unmapped)])


def _write_arrays(state: Snapshot, edits: Edits, chosen: Mask, path: Path) -> None:
    samples, columns = state.samples, _columns(state, edits)
    arrays: dict[str, Any] = {name: np.array(column) for name, column in columns.items()}
    data = io.BytesIO()  # On a full disk, NumPy 2.0 leaves a file that fails again when collected.
    np.savez(
        data,
        embedding=state.embedding,
        neighbours=state.neighbours,
        weights=state.weights,
        pixels=samples.pictures,
        order=np.array(samples.views.layout.order),
        chosen=chosen,
        **arrays,
    )
    path.write_bytes(data.getbuffer())
