"""Where the user overrules preparation. Quick to import."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from facesynth.base.photos import Box


@dataclass(frozen=True)
class PhotoEdits:
    crop: Box | None = None
    """The part of the steadied frame to keep."""
    left_out: frozenset[str] = frozenset()
    brought_back: frozenset[str] = frozenset()
    """Photos that are never set aside as strays, nor merged as duplicates."""
