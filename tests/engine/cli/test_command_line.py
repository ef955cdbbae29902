"""The copied command gives the face that is on screen."""

import os
import shlex
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

from facesynth.base.photos import Box
from facesynth.cli import build_parser
from facesynth.cli.command import command_line
from facesynth.cli.flags import parameters_from, source_from
from facesynth.core.edits import Edits
from facesynth.core.parameters import Parameters, specs
from facesynth.core.recipes import Recipe
from facesynth.core.transformations.flip import Flip
from facesynth.core.transformations.rotation import Rotation
from facesynth.core.transformations.shift import Shift
from facesynth.core.transformations.turn import Turn
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish
from facesynth.project import open_project, save_project
from tests.engine.project.small import QUICK, learned, small_photos

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

NAMES = ("--out.png", "-15 $(touch x).png", 'it\'s "ë"; a&b=c%20.png', "`y` *\\.png", "@a!.png")


def assert_face_is(expected):
    with PIL.Image.open("face.png") as face:
        np.testing.assert_array_equal(face, expected.image)


def test_a_shell_reproduces_the_face_whatever_the_names(photos):
    for old, new in zip("cadbe", NAMES, strict=True):
        (photos / f"{old}.png").rename(photos / new)
    source = Source((Path(photos.name),))
    edits = Edits(
        crop=Box(0.1, 1e-5, 2.9 / 3, 1),
        left_out=frozenset(NAMES[4:]),
        brought_back=frozenset(NAMES[:1]),
        order=NAMES[3::-1],
        forced_in=frozenset({Recipe(NAMES[0], Rotation(-2.0), Flip(True))}),
        forced_out=frozenset(
            {Recipe(NAMES[2], Turn(NAMES[1], 1 / 3)), Recipe(NAMES[1], Shift(-2.0))}
        ),
    )
    job = Job(load(source), replace(QUICK, condition_2=False), edits)
    _, model = finish(job)
    probe = np.array([model.point_at(1.3)[0], -1e-7])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command_line(source, job, probe),
        shell=True,
        env=os.environ | {"PATH": path},
        capture_output=True,
        check=True,
    )
    assert b"Ignored" not in done.stderr
    assert_face_is(model.face(probe))
    assert {entry.name for entry in Path().iterdir()} == {photos.name, "face.png"}


def test_what_was_undone_since_a_project_was_saved_is_undone(facesynth, photos):
    edits = Edits(left_out=frozenset({"bust_06.jpg"}))
    save_project(learned("paper", edits)[0], path := Path("a.facesynth"), keep_removed=True)
    job = Job(open_project(path).job.loaded, QUICK)
    model = learned()[1]
    facesynth(*shlex.split(command_line(Source((path,)), job, model.point_at(0.7)))[1:])
    assert_face_is(model.face(model.point_at(0.7)))


def test_every_setting_is_carried(tmp_path):
    other = {n: s.limits[1] if s.limits else not getattr(Parameters, n) for n, s in specs()}
    parameters = Parameters(method="paper", **other)
    source = Source((tmp_path,), key_frames=5, person=3, series=2, tilt=None, full_frame=True)
    source = replace(source, face_crop=True, trim=(0.5, 4), frame_times=(1, 2.25))
    source = replace(source, add_frames=(3,), swap_frames=(0.75,))
    assert all(getattr(source, field.name) != field.default for field in fields(Source))
    line = command_line(source, Job(small_photos(), parameters), (0, 0))
    args = build_parser().parse_args(shlex.split(line)[1:])
    assert (source_from(args), parameters_from(args)) == (source, parameters)


def test_defaults_are_left_unsaid():
    line = command_line(Source(), Job(small_photos()), (1.5, -2))
    assert line == "facesynth face --at 1.5 -2.0 --out face.png"


def test_a_trim_without_a_clip_is_refused(facesynth, photos):
    outcome = facesynth("learn", photos, "--trim", 1, 2)
    assert outcome.status != 0
    assert "need a video or an animation" in outcome.err
