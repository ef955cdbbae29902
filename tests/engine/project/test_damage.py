"""A damaged project is refused in one line, or else opens to something that works."""

import io
import json
import random
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import PIL.Image
import pytest

from facesynth import FaceSynthError
from facesynth.export.tables import save_samples
from facesynth.project import open_project, save_project
from tests.engine.project.small import learned

ODD_VALUES = (None, True, -1, 0, 1, 7, 2**31, 10**30, 0.5, -1e308, "", "x\n", "sheet", [], {}, [0])


@pytest.fixture(scope="module", params=["motion", "paper"])
def sound(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "sound.facesynth"
    save_project(learned(request.param)[0], path)
    return path


@pytest.fixture
def path(tmp_path):
    return tmp_path / "damaged.facesynth"


def members_of(path):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return json.loads(members.pop("project.json")), members


def write(path, index, members, **options):
    with ZipFile(path, "w", **options) as archive:
        for name, data in {"project.json": json.dumps(index), **members}.items():
            archive.writestr(name, data)


def is_refused(path):
    """Whatever is not refused must give faces and a table."""
    refusal = None
    try:
        model = open_project(path).model
    except FaceSynthError as error:
        refusal = str(error)
    if refusal:
        assert path.name in refusal
        assert "\n" not in refusal
    elif model:
        assert all(frame.shape == (*model.views.photos.shape, 3) for frame in model.sweep(2))
        save_samples(model.state, path.with_suffix(".csv"), overwrite=True)
    return bool(refusal)


def mutate(index, rng):
    """Replace, drop or repeat one value, at any depth."""
    node = index
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.85):
            break
        node = node[key]
    if (dice := rng.random()) < 0.15:
        del node[key]
    elif dice < 0.4:
        node[key] = rng.choice(list(node.values()) if isinstance(node, dict) else node)
    else:
        node[key] = rng.choice(ODD_VALUES)


def test_fuzzed_bytes(sound, path):
    rng, whole = random.Random(0), sound.read_bytes()
    refusals = 0
    for _ in range(60):
        data = bytearray(whole)
        at = rng.randrange(rng.choice([0, len(data) - 3000]), len(data))
        data[at : at + rng.choice([1, 4, len(data)])] = rng.randbytes(rng.choice([0, 1, 4]))
        path.write_bytes(data)
        refusals += is_refused(path)
    assert refusals > 30


def test_fuzzed_index(sound, path):
    rng, refusals = random.Random(1), 0
    for _ in range(120):
        index, members = members_of(sound)
        mutate(index, rng)
        write(path, index, members)
        refusals += is_refused(path)
    assert refusals > 60


def test_fuzzed_members(sound, path):
    rng, refusals = random.Random(2), 0
    index, members = members_of(sound)
    for name, data in members.items():
        write(path, index, members | {name: rng.choice([rng.randbytes, bytes])(len(data))})
        refusals += is_refused(path)
    assert refusals > 5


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
