"""Results that are worth keeping for as long as what they were computed from is in use."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")


class WeakCache(Generic[T]):
    """One value for each immutable source, dropped with it. The value must not refer to it.

    A module keeps its caches private, so nothing else can read or change what it has computed.
    """

    def __init__(self) -> None:
        self._entries: WeakKeyDictionary[object, tuple[object, T]] = WeakKeyDictionary()

    def get(self, source: object, compute: Callable[[], T], settings: object = None) -> T:
        """The value for `source`, computed again if `settings` differ from the last time."""
        entry = self._entries.get(source)
        if entry is None or entry[0] != settings:
            entry = self._entries[source] = settings, compute()
        return entry[1]


def uncached_state(instance: object) -> dict[str, object]:
    """A `__getstate__` that pickles no `cached_property`, since each is worked out again."""
    kind = type(instance)
    return {
        name: value
        for name, value in vars(instance).items()
        if not isinstance(getattr(kind, name, None), cached_property)
    }
