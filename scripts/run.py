"""Set FaceSynth up in .venv if need be, then open it, or with --test run its tests.

Other arguments go to `facesynth-gui` or to pytest. This needs nothing but Python.
"""

import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DEBIAN_PACKAGES = (
    *("python3-venv", "fonts-dejavu-core", "libdbus-1-3", "libegl1", "libfontconfig1", "libgl1"),
    *("libglib2.0-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-shape0"),
    *("libxkbcommon-x11-0", "libwayland-cursor0", "libwayland-egl1"),
)


def install_system_libraries() -> None:
    """Qt's libraries. Its wheels for Windows and macOS need none."""
    if not shutil.which("apt-get"):
        return
    install = ["apt-get", "install", "--yes", "--no-upgrade", "--no-install-recommends"]
    trial = subprocess.run([*install, "-s", *DEBIAN_PACKAGES], capture_output=True, text=True)
    if trial.returncode or "\nInst " in trial.stdout:
        print("Installing the system libraries that Qt needs.", flush=True)
        as_root = ["sudo"] if os.geteuid() else []
        subprocess.run([*as_root, "apt-get", "update"], check=True)
        subprocess.run([*as_root, *install, *DEBIAN_PACKAGES], check=True)


def identity(python: Path) -> bytes:
    """Which installation of Python that is or stands for. Empty if it does not start."""
    ask = "import os, sys; print(ascii(os.path.realpath(sys.base_prefix)), sys.version_info[:2])"
    try:
        return subprocess.run([python, "-c", ask], capture_output=True).stdout
    except OSError:
        return b""


def set_up(extras: str) -> None:
    """Do nothing if this was done with this Python, in this folder, for these dependencies."""
    is_ours = identity(PYTHON) == identity(Path(sys.executable))
    done = ENVIRONMENT / f"installed{extras}"
    wanted = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    if is_ours and done.exists() and done.read_bytes() == wanted:
        return
    install_system_libraries()
    print(
        f"Installing FaceSynth for Python {platform.python_version()} in {ENVIRONMENT}.", flush=True
    )
    # Another Python's packages and links would be of no use, and would stay in the way.
    venv.create(ENVIRONMENT, clear=not is_ours, with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable"]
    subprocess.run([*install, f".{extras}"], cwd=ROOT, check=True)
    done.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("FaceSynth needs Python 3.11 or later.")
    testing = arguments[:1] == ["--test"]
    try:
        set_up("[test]" if testing else "")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Setting up failed: {error}")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "facesynth_gui", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
