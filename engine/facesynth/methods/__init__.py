"""The methods. Each is a module here that names its choice of stages `METHOD`."""

import importlib
import pkgutil
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from facesynth.method import Method


@cache
def method_names() -> tuple[str, ...]:
    """Every method's name, found without importing any."""
    return tuple(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))


def method_named(name: str) -> "Method":
    method: Method = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").METHOD
    return method
