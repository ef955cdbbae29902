"""Commands run in a folder of their own, beside a folder of small photos."""

from types import SimpleNamespace

import PIL.Image
import pytest

from facesynth.cli import main
from tests.engine.project.small import small_photos


@pytest.fixture
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "it's $HOME [ë]"
    folder.mkdir()
    for name, photo in zip("cadbe", small_photos().photos, strict=True):
        PIL.Image.fromarray(photo.pixels).save(folder / f"{name}.png")
    return folder


@pytest.fixture
def facesynth(capsys):
    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
