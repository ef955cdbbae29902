"""What project.json holds, as docs/file-format.md describes it.

Saved files outlive the classes in memory, so these records never follow a change to those.
To add a field, give it a default here, a line in `saving` and one in `reading`: earlier files then
open as they are. A change of meaning needs a new `VERSION` and a step in `migrations`. A field that
holds pixels from before the user's edits must also be dealt with in `removal`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from facesynth.core.edits import LAYOUT_NAMES

SUFFIX = ".facesynth"
INDEX = "project.json"
VERSION = 2

Count = Annotated[int, Meta(ge=0, le=2**31)]
Share = Annotated[float, Meta(ge=0, le=1)]
Box = tuple[Share, Share, Share, Share]
Parameters = dict[str, bool | int | float | str]
Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
Seconds = Annotated[float, Meta(ge=0, le=1e12)]
LayoutName = Annotated[str, Meta(pattern=f"^({'|'.join(LAYOUT_NAMES)})$")]
Recipe = dict[str, str | bool | float]
"""`photo`, and by name those amounts of its transformations that are not zero."""


class Header(Struct):
    """The part that every version shares."""

    format: Literal["facesynth"]
    version: Annotated[int, Meta(ge=1)]


class Array(Struct):
    """A member of the archive that holds bare numbers."""

    member: str
    dtype: Literal["|i1", "<i2", "<i4", "<i8", "<f4", "<f8"]
    shape: Annotated[tuple[Count, ...], Meta(max_length=3)]
    order: Literal["C", "F"]


class Photo(Struct):
    name: Annotated[str, Meta(min_length=1)]
    member: str
    mirror_of: str | None = None
    time: Number | None = None
    tracked_pose: tuple[Number, Number] | None = None


class AppliedCrop(Struct):
    box: Box
    was_steadied: bool


class Clip(Struct):
    name: Annotated[str, Meta(min_length=1)]
    duration: Seconds
    trim: tuple[Seconds, Seconds] | None
    key_frames: Annotated[int, Meta(ge=2, le=1000)] | None
    is_picked: bool


class Edits(Struct):
    crop: Box | None
    left_out: list[str]
    brought_back: list[str]
    order: list[str]
    forced_in: list[Recipe]
    forced_out: list[Recipe]
    layout: LayoutName | None = None
    mended: list[str] = []


class Verdict(Struct):
    residual: Annotated[float, Meta(ge=0)]
    fault: Literal["spot", "glare", "blur", "foreign", "upside down"]
    spot: tuple[Share, Share]
    neighbours: Annotated[list[str], Meta(max_length=16)]
    place: tuple[str, str, Annotated[float, Meta(ge=-1, le=1)]] | None


class Views(Struct):
    photos: Annotated[list[Photo], Meta(min_length=2, max_length=1000)]
    focus: Box
    set_aside: list[tuple[Photo, str]]
    notices: list[str]
    layout: LayoutName
    order: list[Count]
    places: Array | None
    verdicts: dict[str, Verdict] = {}


class Motion(Struct):
    focus: Box
    flows: list[tuple[Count, Count, Array]] = []
    moves: list[tuple[Count, Count, Array]] = []
    """What version 1 had in place of `flows`. It is converted on opening."""


class Warp(Struct):
    centres: Array
    width: Annotated[float, Meta(gt=0)]
    theta: Array


class Snapshot(Struct):
    stage: Literal["samples", "neighbours", "map", "residuals"]
    iteration: Annotated[int, Meta(ge=0, le=1000)]
    reasons: Array
    removed_in: Array
    neighbours: Array
    weights: Array
    embedding: Array
    residuals: Array
    loss: float | None
    warp: Warp | None


class Bookmark(Struct):
    name: str
    parameters: Parameters
    probe: tuple[Number, Number]
    visible: tuple[Number, Number, Number, Number]


class Project(Header):
    photos: Annotated[list[Photo], Meta(min_length=2, max_length=1000)]
    notices: list[str]
    parameters: Parameters
    edits: Edits
    views: Views
    auxiliary: list[Recipe]
    motion: Motion | None
    history: Annotated[list[Snapshot], Meta(max_length=1000)]
    bookmarks: list[Bookmark]
    source_fingerprints: list[str] = []
    source_names: list[str] = []
    applied_crop: AppliedCrop | None = None
    clips: Annotated[list[Clip], Meta(max_length=1000)] = []
