"""The manual says what the program does."""

import pkgutil
import re
from pathlib import Path

import pytest

from facesynth.core.parameters import Parameters, specs

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_example_runs_and_every_parameter_is_listed_with_its_default():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    for name, _ in specs():
        assert f"| `{name}` | {getattr(Parameters, name)}" in page


def test_the_examples_import_only_public_names():
    public = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    for_users = (page for page in PAGES if page.name != "architecture.md")
    text = "".join(page.read_text(encoding="utf-8") for page in for_users)
    imports = re.findall(r"^from (facesynth\S*) import (.*)", text, re.MULTILINE)
    assert imports
    for module, names in imports:
        for name in (module, *names.split(", ")):
            assert f"`{name}`" in public


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", ["paper.md", "architecture.md"])
def test_the_engines_functions_and_tests_that_a_page_names_exist(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    names = re.findall(r"`(\w+\.\w+\.[\w.]+)`", text)
    assert names
    for name in names:
        pkgutil.resolve_name(f"facesynth.{name}")
    for path, test in re.findall(r"`(\S+)::(\w+)`", text):
        assert f"def {test}(" in (ROOT / "tests" / "engine" / path).read_text(encoding="utf-8")
