"""The transformations. Each is a module here that defines one subclass of `Transformation`."""

import importlib
import pkgutil
from functools import cache

from facesynth.core.transformation import Transformation


@cache
def transformations() -> tuple[type[Transformation], ...]:
    """All of them, in the order in which they are applied."""
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    found = (
        member
        for name in names
        for member in vars(importlib.import_module(name)).values()
        if isinstance(member, type)
        and issubclass(member, Transformation)
        and member.__module__ == name
    )
    return tuple(sorted(found, key=lambda transformation: transformation.rank))
