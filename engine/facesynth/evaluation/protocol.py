"""The two ways to hide a photo. Quick to import."""

from enum import StrEnum


class Protocol(StrEnum):
    PAPER = "paper"
    """The map is learned with the photo. Then the photo and all that derives from it go."""
    BLIND = "blind"
    """Nothing of the photo reaches learning. The guess is midway between its neighbours."""

    @property
    def label(self) -> str:
        return "Paper's protocol" if self is Protocol.PAPER else "Blind protocol"
