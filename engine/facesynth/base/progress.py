"""How long work reports on itself, and how it is cancelled."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

Report = Callable[[str, float], None]
"""Called often with what is being done and how much of it, 0 to 1.

It cancels by raising a `BaseException` such as `KeyboardInterrupt`, which no handler of
`Exception` can mistake for bad input.
"""


def silent(doing: str, fraction: float) -> None:
    """The `Report` of a caller who does not care."""


def counted(items: Sequence[T], doing: str, report: Report) -> Iterator[T]:
    """Yield the items, reporting before each."""
    for done, item in enumerate(items):
        report(doing, done / len(items))
        yield item


def fixed_progress(report: Report, doing: str, fraction: float) -> Report:
    """A `Report` for an inner step, which can still cancel but leaves the progress as it is."""
    return lambda _doing, _fraction: report(doing, fraction)
