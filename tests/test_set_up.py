"""The README's set-up command, with the installing of packages left out."""

import importlib.util
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def installs(monkeypatch):
    """The folders in which pip would have run."""
    folders = []

    def run(command, real=subprocess.run, **options):
        return folders.append(options["cwd"]) if "pip" in command else real(command, **options)

    def create(*given, real=venv.create, **options):
        real(*given, **options | {"with_pip": False})

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(venv, "create", create)
    monkeypatch.setattr(shutil, "which", lambda _: None)
    return folders


def script_in(checkout):
    (checkout / "scripts").mkdir(parents=True, exist_ok=True)
    (checkout / "pyproject.toml").touch()
    path = shutil.copy(ROOT / "scripts" / "run.py", checkout / "scripts")
    spec = importlib.util.spec_from_file_location("run", path)
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    return script


def test_it_installs_again_only_for_new_dependencies_or_a_moved_checkout(tmp_path, installs):
    first, moved = tmp_path / "first", tmp_path / "moved"
    script = script_in(first)
    script.set_up("")
    script.set_up("")
    assert installs == [first]
    (first / ".venv" / "added by the user").touch()
    (first / "pyproject.toml").write_text("changed")
    script.set_up("")
    script_in(first.rename(moved)).set_up("")
    assert installs == [first, first, moved]
    assert (moved / ".venv" / "added by the user").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="stands a shell script in for a Python")
@pytest.mark.parametrize("is_uninstalled", [False, True])
def test_another_python_s_environment_is_made_anew(tmp_path, installs, is_uninstalled):
    script = script_in(tmp_path)
    script.set_up("")
    other = tmp_path / "python3.10"
    if not is_uninstalled:
        other.write_text("#!/bin/sh\necho \"'/usr' (3, 10)\"")
        other.chmod(0o755)
    script.PYTHON.unlink()
    script.PYTHON.symlink_to(other)
    script.set_up("")
    assert len(installs) == 2
    assert script.PYTHON.resolve() == Path(sys.executable).resolve()
