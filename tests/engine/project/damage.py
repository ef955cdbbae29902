"""Projects that between them hold all that the format can, ways to damage them, and their uses."""

import io
import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from zipfile import ZipFile

import numpy as np
import PIL.Image

from facesynth import FaceSynthError
from facesynth.base.photos import Box, Photo
from facesynth.core.bookmarks import Bookmark
from facesynth.core.edits import LAYOUT_NAMES, Edits
from facesynth.core.recipes import Recipe
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.nod import Nod
from facesynth.export.lattice import lattice_of
from facesynth.export.tables import save_samples
from facesynth.inputs.source import ClipUse
from facesynth.inspection import colouring, summary, words
from facesynth.inspection.distortion import distortion
from facesynth.inspection.evidence import judges_of, sample_pictures
from facesynth.inspection.findings import findings
from facesynth.inspection.gaps import unreliable_gaps
from facesynth.inspection.history import rounds
from facesynth.inspection.photos import merged, remarks
from facesynth.learning.job import Job, finish
from facesynth.methods import method_names
from facesynth.project import read_project, save_project
from facesynth.project.placing import Placer
from facesynth.project.provenance import FromProject
from tests.engine.project import version_1
from tests.engine.project.small import QUICK, small_photos
from tests.engine.spoiled import with_a_cup

KINDS = "removed", "mended", "mirrored", "ring", "sheet", "paper", "refined", "version 1"
ODD_VALUES = (None, True, -1, 0, 1, 7, 2**31, 10**30, 0.5, -1e308, "", "x\n", [], {}, [0])
ODD_NUMBERS = (0, 1, -1, 2, 3, 4, 100, 999, 1e-9, 0.999, 1e11, 1e-300, 1e308)
ODD_WORDS = (*LAYOUT_NAMES, *method_names(), "samples", "map", "residuals", "foreign", "x\n")
FEW = replace(QUICK, pixels=400, shifts=2, rotations=1, turns=1, nods=1, neighbours=6, iterations=2)


def _job(kind):
    five = small_photos().photos
    first, second, *_ = (photo.name for photo in five)
    if kind == "removed":
        blank = Photo("blank", np.zeros_like(five[0].pixels))
        loaded = replace(with_a_cup(), photos=(*with_a_cup().photos, blank), notices=("Skipped.",))
        return Job(loaded, FEW, Edits(Box(0, 0, 1, 0.95), frozenset({"a.png"})))
    if kind == "mended":
        edits = Edits(Box(0, 0, 1, 0.95), mended=frozenset({"e.png"}))
        return Job(with_a_cup(), replace(FEW, nods=0), edits)
    if kind == "mirrored":
        return Job(replace(small_photos(), photos=five[2:]), replace(FEW, mirror=True))
    if kind == "sheet":
        poses = (0, 0), (1, 0.1), (2, 0), (1.5, 1), (0.5, 1)
        frames = tuple(
            Photo(f"a.mp4 at {time}.000 s", photo.pixels, time=time, tracked_pose=pose)
            for time, (photo, pose) in enumerate(zip(five, poses, strict=True))
        )
        clip = ClipUse("a.mp4", 5, (0, 4.5), 5)
        known = FromProject(frames, clips=(clip,), source_fingerprints=frozenset({"00"}))
        return Job(known, FEW, Edits(layout="sheet"))
    edits = Edits(
        order=(second, first),
        brought_back=frozenset({first}),
        forced_in=frozenset({Recipe(first, Flip(True))}),
        forced_out=frozenset({Recipe(second, Nod(6.0))}),
    )
    if kind == "ring":
        return Job(small_photos(), FEW, replace(edits, layout="ring"))
    return Job(small_photos(), replace(FEW, method=kind, threshold=1.2), edits)


@cache
def _learned(kind):
    return finish(_job(kind))[0]


def write_sound(kind, path):
    if kind == "version 1":
        path.write_bytes((version_1.FOLDER / "version-1-motion.facesynth").read_bytes())
    else:
        marks = [Bookmark("Ear", FEW, (1, 0), (-2, -1, 2, 1))]
        save_project(_learned(kind), path, bookmarks=marks, keep_removed=kind == "removed")


def members_of(path):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return json.loads(members.pop("project.json")), members


def write(path, index, members, **options):
    with ZipFile(path, "w", **options) as archive:
        for name, data in {"project.json": json.dumps(index), **members}.items():
            archive.writestr(name, data)


def _places(node, field=()):
    """Every value of the index, as its field of the format, its container and its key there."""
    for key in node if isinstance(node, dict) else range(len(node)):
        is_named = isinstance(node, dict) and field[-1:] != ("verdicts",)
        inner = (*field, key if is_named else "each")
        yield inner, node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key], inner)


def edit_index(index, rng):
    """Drop, repeat or replace one value. Each field is as likely, and most new values fit it."""
    fields = {}
    for field, node, key in _places(index):
        fields.setdefault(field, []).append((node, key))
    places = fields[rng.choice(list(fields))]
    node, key = rng.choice(places)
    value, dice = node[key], rng.random()
    texts = [n[k] for each in fields.values() for n, k in each[:20] if isinstance(n[k], str)]
    if dice < 0.15:
        del node[key]
    elif dice < 0.3:
        node[key] = rng.choice(ODD_VALUES)
    elif dice < 0.5:
        other, its_key = rng.choice(places)
        node[key] = json.loads(json.dumps(other[its_key]))
    elif isinstance(value, list):
        node[key] = rng.choice([[], value[::-1], value[1:], value[:-1], value[:1], value * 2])
    elif isinstance(value, bool):
        node[key] = not value
    elif isinstance(value, int | float):
        node[key] = rng.choice([*ODD_NUMBERS, value + 1, value - 1])
    else:
        node[key] = rng.choice(rng.choice([texts, ODD_WORDS]))


def edit_member(index, members, rng):
    """Give a picture another size, or an array other numbers in one place, one row or all."""
    if rng.random() < 0.15:
        side = [1, 2, 15, 16, 70, 600]
        picture = PIL.Image.new("RGB", (rng.choice(side), rng.choice(side)))
        picture.save(png := io.BytesIO(), "PNG")
        names = [name for name in members if name.endswith(".png")]
        members |= dict.fromkeys(rng.choice([names, [rng.choice(names)]]), png.getvalue())
        return
    arrays = {}
    for field, node, key in _places(index):
        if key == "dtype" and members[node["member"]]:
            arrays.setdefault(field, []).append(node)
    record = rng.choice(rng.choice(list(arrays.values()))[-3:])
    values = np.frombuffer(members[record["member"]], record["dtype"]).copy()
    at = rng.randrange(len(values))
    odd = rng.choice([*ODD_NUMBERS, np.nan, np.inf, 32767, values[0]])
    with np.errstate(all="ignore"):
        part = rng.choice([np.s_[:], np.s_[at], np.s_[at % 8], np.s_[:4], np.s_[1::2]])
        values[part] = np.array(odd).astype(values.dtype)
    members[record["member"]] = values.tobytes()


def is_refused(path):
    """Whatever is not refused in one line must serve for all that a sound project does."""
    try:
        project = read_project(path)
    except FaceSynthError as error:
        refusal = str(error)
    else:
        _use(project, path.with_name("again.facesynth"))
        return False
    assert path.name in refusal
    assert "\n" not in refusal
    return True


def _use(project, path):
    result = project.result
    assert all("\n" not in text for text in (*remarks(result), *merged(result)))
    if result.model:
        _synthesize(result.model, [mark.probe for mark in project.bookmarks])
        _inspect(result)
        save_samples(result.model.state, path.with_suffix(".csv"), overwrite=True)
        (placed,) = Placer(result).place(small_photos().photos[:1])
        assert np.isfinite(placed.point).all()
    for keep in True, False:
        save_project(result, path, bookmarks=project.bookmarks, overwrite=True, keep_removed=keep)
        assert read_project(path).is_finished == project.is_finished
    with suppress(FaceSynthError):
        again = replace(result.job.parameters, iterations=1)
        _synthesize(finish(replace(result.job, parameters=again), earlier=result)[1], [])


def _synthesize(model, probes):
    places = model.state.embedding
    assert all(frame.shape == (*model.views.frame(32), 3) for frame in model.sweep(2, 32))
    for point in places.min(axis=0), places.max(axis=0), places.mean(axis=0), *probes:
        assert model.face(point).image.shape == (*model.views.photos.shape, 3)
        assert 0 <= model.position_of(point) <= model.gaps
    lattice_of(model, 2)


def _inspect(result):
    state, edits = result.model.state, result.job.edits
    for finding in findings(result):
        assert all(len(picture) <= 32 for picture in finding.pictures(32).values())
    rounds(result.history)
    unreliable_gaps(state)
    words.unsettled(state, edits)
    colouring.by_distortion(distortion(state))
    for each in result.history:
        for describe in colouring.by_photo, colouring.by_iteration, colouring.by_residual:
            describe(each)
        summary.by_photo(each)
        assert all(words.explain(each, sample, edits) for sample in range(len(each.kept)))
    for sample in 0, len(state.kept) - 1, *np.flatnonzero(~state.kept)[:2]:
        assert sample_pictures(result.history, state, sample, 32)
        judges_of(state, sample)
