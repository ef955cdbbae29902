"""Standard error: a progress bar if it is a terminal, and notices."""

import os
import sys
from typing import TYPE_CHECKING, Any, Self

from facesynth.base.errors import FaceSynthError

if TYPE_CHECKING:
    from tqdm import tqdm


class Console:
    """Leaving its `with` block wipes the bar.

    Under pythonw there are no streams, and it is mute.
    """

    def __init__(self) -> None:
        self._bar: tqdm[Any] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._wipe()

    def report(self, doing: str, fraction: float) -> None:
        """A `Report`."""
        if not (sys.stderr and sys.stderr.isatty()):
            return
        if self._bar is None:
            from tqdm import tqdm

            layout = "{desc:<28.28} {percentage:3.0f}% |{bar}| {elapsed}"
            self._bar = tqdm(desc=doing, total=1, leave=False, miniters=0, bar_format=layout)
        self._bar.set_description_str(doing, refresh=False)
        self._bar.n = min(max(fraction, 0), 1)
        self._bar.update(0)

    def notice(self, sentence: str) -> None:
        """Write one line to standard error."""
        from facesynth.inputs.names import printable

        self._wipe()
        if sys.stderr:
            print(printable(sentence), file=sys.stderr)

    def say(self, text: str) -> None:
        """Write a result to standard output."""
        self._wipe()
        if not sys.stdout:
            return
        encoding = sys.stdout.encoding or "utf-8"
        try:
            print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
        except OSError as error:
            # Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                raise
            raise FaceSynthError(f"Cannot write the output: {error.strerror}.") from error

    def _wipe(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
