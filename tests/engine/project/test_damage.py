"""A damaged project is refused in one line, or else opens to something that works."""

import io
import os
import random
from copy import deepcopy
from zipfile import ZIP_DEFLATED

import numpy as np
import PIL.Image
import pytest

from facesynth import FaceSynthError
from facesynth.project import open_project, save_project
from tests.engine.project.damage import (
    KINDS,
    edit_index,
    edit_member,
    is_refused,
    members_of,
    write,
    write_sound,
)
from tests.engine.project.small import learned

ROUNDS = int(os.environ.get("FACESYNTH_FUZZ_ROUNDS", "5"))
"""For each kind of project. Some hundreds make a thorough search."""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "damaged.facesynth"


@pytest.fixture
def sound(tmp_path):
    write_sound("removed", tmp_path / "sound.facesynth")
    return tmp_path / "sound.facesynth"


@pytest.mark.parametrize("kind", KINDS)
def test_fuzzed_projects(kind, path):
    write_sound(kind, path)
    assert not is_refused(path)
    index, members = members_of(path)
    for seed in range(ROUNDS):
        rng, edited = random.Random(f"{kind} {seed}"), (deepcopy(index), dict(members))
        if seed % 3:
            edit_index(edited[0], rng)
        else:
            edit_member(*edited, rng)
        write(path, *edited)
        is_refused(path)


def test_fuzzed_bytes(sound, path):
    rng, whole = random.Random(0), sound.read_bytes()
    refusals = 0
    for _ in range(4 * ROUNDS):
        data = bytearray(whole)
        at = rng.randrange(rng.choice([0, len(data) - 3000]), len(data))
        data[at : at + rng.choice([1, 4, len(data)])] = rng.randbytes(rng.choice([0, 1, 4]))
        path.write_bytes(data)
        refusals += is_refused(path)
    assert refusals > 2 * ROUNDS


@pytest.mark.parametrize(
    ("kind", "array", "value", "fault"),
    [
        ("mended", "removed_in", 9, "removed in no iteration"),
        ("mended", "residuals", np.inf, "out of range"),
        ("mended", "neighbours", 9999, "neighbour does not exist"),
        ("sheet", "embedding", 0, "does not fit its motion"),
        ("ring", "embedding", 0, "single point"),
    ],
)
def test_an_array_that_does_not_fit_the_rest(kind, array, value, fault, path):
    write_sound(kind, path)
    index, members = members_of(path)
    record = index["history"][-1][array]
    values = np.frombuffer(members[record["member"]], record["dtype"]).copy()
    values[: 4 if kind == "sheet" else None] = value
    write(path, index, members | {record["member"]: values.tobytes()})
    with pytest.raises(FaceSynthError, match=fault):
        open_project(path)


@pytest.mark.parametrize(
    ("part", "entry", "fault"),
    [("photos", 1, "lacks its original"), ("history", 3, "iteration is missing")],
)
def test_an_entry_that_others_depend_on_is_gone(part, entry, fault, sound, path):
    index, members = members_of(sound)
    del index[part][entry]
    write(path, index, members)
    with pytest.raises(FaceSynthError, match=fault):
        open_project(path)


@pytest.mark.parametrize("method", ["fade", "refined"])
def test_samples_that_another_method_judged(method, sound, path):
    index, members = members_of(sound)
    index["parameters"]["method"] = method
    write(path, index, members)
    with pytest.raises(FaceSynthError, match="do not fit its method"):
        open_project(path)


@pytest.mark.parametrize("content", [b"", b"not a zip", b"PK\x05\x06" + bytes(18)])
def test_another_kind_of_file(content, path):
    path.write_bytes(content)
    with pytest.raises(FaceSynthError, match="damaged or is not a FaceSynth project"):
        open_project(path)


def test_a_missing_file(path):
    with pytest.raises(FaceSynthError, match="No such file"):
        open_project(path)


def test_a_newer_file(path):
    write(path, {"format": "facesynth", "version": 3, "photos": "otherwise"}, {})
    with pytest.raises(FaceSynthError, match="newer FaceSynth"):
        open_project(path)


def test_a_transformation_from_a_later_release(sound, path):
    index, members = members_of(sound)
    index["auxiliary"][0]["shear"] = 1
    write(path, index, members)
    with pytest.raises(FaceSynthError, match=r"shear.*update"):
        open_project(path)


def test_an_index_that_unpacks_too_large(path):
    write(path, " " * 33 * 10**6, {}, compression=ZIP_DEFLATED, compresslevel=1)
    with pytest.raises(FaceSynthError, match="too large"):
        open_project(path)


@pytest.mark.parametrize(("side", "copies"), [(2100, 2), (2000, 100)])
def test_photos_that_unpack_too_large(side, copies, path):
    save_project(learned()[0], path)
    index, members = members_of(path)
    PIL.Image.fromarray(np.zeros((side, side, 3), np.uint8)).save(flat := io.BytesIO(), "PNG")
    index["photos"] = [{"name": str(i), "member": "flat", "mirror_of": None} for i in range(copies)]
    write(path, index, members | {"flat": flat.getvalue()})
    with pytest.raises(FaceSynthError, match="too large"):
        open_project(path)
