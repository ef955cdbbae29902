"""Print pip constraints that hold each dependency to the lower bound that pyproject.toml gives."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    if ">=" not in requirement.partition(";")[0]:
        sys.exit(f"{requirement} has no lower bound.")
    print(requirement.replace(">=", "==", 1))
