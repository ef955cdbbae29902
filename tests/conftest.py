"""Fixtures and settings for every test."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def _data(name):
    folder = Path(os.environ.get("FACESYNTH_DATA", ""), name)
    if "FACESYNTH_DATA" not in os.environ or not folder.is_dir():
        pytest.skip(f"needs outside data: set FACESYNTH_DATA to a folder that holds {name}/")
    return folder.resolve()


@pytest.fixture(scope="session")
def pointing04():
    """The folder that holds Person01 to Person15."""
    return _data("pointing04")


@pytest.fixture(scope="session")
def footage():
    """The folder of real clips and turntables that docs/benchmarks.md lists."""
    return _data("footage")
