"""Fixtures and settings for every test."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", max_examples=25, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

BROWSERS = "chromium", "chromium-browser", "google-chrome"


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


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        pytest.skip(f"needs a browser: put one of {', '.join(BROWSERS)} on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture
def open_page(browser):
    """Opens a file offline. The test fails if the page reports an error or asks for anything."""
    pages, troubles = [], []

    def open_file(path, **device):
        page, address = browser.new_page(offline=True, **device), path.as_uri()
        page.on("pageerror", troubles.append)
        page.on("console", troubles.append)
        page.on("request", lambda asked: asked.url == address or troubles.append(asked.url))
        pages.append(page)
        page.goto(address)
        return page

    yield open_file
    for page in pages:
        page.close()
    assert troubles == []
