"""The methods. Each is a module or a folder here that names its choice of stages `METHOD`."""

import importlib
import pkgutil
from functools import cache
from typing import TYPE_CHECKING

from facesynth.base.errors import FaceSynthError

if TYPE_CHECKING:
    from facesynth.core.method import Method


_SHARED = "common"


@cache
def method_names() -> tuple[str, ...]:
    """Every method's name, found without importing any."""
    modules = (module.name for module in pkgutil.iter_modules(__path__))
    return tuple(name.replace("_", "-") for name in modules if name != _SHARED)


def method_named(name: str) -> "Method":
    if name not in method_names():
        known = ", ".join(method_names())
        raise FaceSynthError(f"There is no method {name!r}; choose from {known}.")
    method: Method = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").METHOD
    return method
