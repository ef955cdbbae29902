"""NumPy's files as inputs."""

import numpy as np
import pytest

from facesynth.base.errors import FaceSynthError
from facesynth.inputs.loading import load
from tests.engine.inputs.pictures import save, scene

STACK = np.array([scene(), scene()[::-1]])


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.npy", lambda path: np.save(path, STACK)),
        ("a.npy", lambda path: np.save(path, np.asfortranarray(STACK / 255, ">f4"))),
        ("a.npy", lambda path: np.save(path, STACK.transpose(0, 3, 1, 2))),
        ("a.npz", lambda path: np.savez_compressed(path, x=STACK, pans=[0, 1])),
        ("a.npz", lambda path: np.savez(path, masks=STACK > 0, images=STACK)),
        ("a.npz", lambda path: np.savez(path, *STACK)),
    ],
)
def test_a_stack_gives_its_images_in_order(tmp_path, name, write):
    write(tmp_path / name)
    photos = load(tmp_path / name).photos
    assert [photo.name for photo in photos] == [f"{name}[0]", f"{name}[1]"]
    np.testing.assert_array_equal([photo.pixels for photo in photos], STACK)


def cut_short(path):
    np.savez(path, STACK)
    path.write_bytes(path.read_bytes()[:1000])


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("a.npy", lambda path: np.save(path, np.zeros((9, 4096))), r"\(9, 4096\): reshape"),
        ("a.npy", lambda path: np.save(path, np.zeros((501, 8, 8))), "501 images"),
        ("a.npy", lambda path: np.save(path, STACK - 99.0), "neither black nor white"),
        ("a.npy", lambda path: np.save(path, STACK.astype(object)), "Python objects"),
        ("a.npy", lambda path: path.touch(), "damaged"),
        ("a.npz", lambda path: np.savez(path, STACK.astype(object)), "Python objects"),
        ("a.npz", lambda path: np.savez(path, STACK, STACK), "2 stacks"),
        ("a.npz", cut_short, "damaged"),
    ],
)
def test_what_is_no_stack_is_refused_with_its_cause(tmp_path, name, write, message):
    write(tmp_path / name)
    with pytest.raises(FaceSynthError, match=f"Cannot read {name}: .*{message}"):
        load(tmp_path / name)


def test_a_stack_in_a_folder_is_left_alone(tmp_path):
    np.save(tmp_path / "a.npy", STACK)
    save(tmp_path / "b.png")
    assert [photo.name for photo in load(tmp_path).photos] == ["b.png"]
