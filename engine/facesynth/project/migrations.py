"""Bringing the index of an earlier format up to the present one, a version at a time.

A step works on plain JSON and imports no record, so that it means the same in every release.
"""

import re
from collections.abc import Callable
from typing import Any

Index = dict[str, Any]


def migrated(index: Index) -> Index:
    """The index in the present format. A damaged one may raise anything."""
    while step := _STEP_FROM.get(index["version"]):
        index = step(index) | {"version": index["version"] + 1}
    return index


def _version_1_to_2(index: Index) -> Index:
    """Recipes become mappings, and the source files are named after the photos.

    Version 1 made no nods, so its parameters say so.
    """

    def mappings(recipes: list[list[Any]]) -> list[Index]:
        keys = "photo", "partner", "turn", "shift", "angle", "flip"
        return [{k: v for k, v in zip(keys, recipe, strict=True) if v} for recipe in recipes]

    def file_name(photo: str) -> str:
        """From "a.jpg", "folder/a.jpg (2)" or "clip.mp4 at 1.250 s"."""
        return re.sub(r"^.*/|( \(\d+\))?( at -?[\d.]+ s)?$", "", photo)

    def without_nods(record: Index) -> Index:
        return record | {"parameters": record["parameters"] | {"nods": 0}}

    forced = {key: mappings(index["edits"][key]) for key in ("forced_in", "forced_out")}
    return without_nods(index) | {
        "bookmarks": [without_nods(bookmark) for bookmark in index["bookmarks"]],
        "auxiliary": mappings(index["auxiliary"]),
        "edits": index["edits"] | forced,
        "source_names": sorted({file_name(photo["name"]) for photo in index["photos"]}),
    }


_STEP_FROM: dict[int, Callable[[Index], Index]] = {1: _version_1_to_2}
