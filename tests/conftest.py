"""Fixtures and settings for every test."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def pointing04():
    """The folder that holds Person01 to Person15, named by FACESYNTH_POINTING04."""
    folder = os.environ.get("FACESYNTH_POINTING04")
    if not folder or not Path(folder, "Person01").is_dir():
        pytest.skip("needs the Pointing'04 photos: set FACESYNTH_POINTING04 to their folder")
    return Path(folder).resolve()
