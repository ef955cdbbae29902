"""The scores of an evaluation, and their means."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from facesynth.evaluation.protocol import Protocol

Key = TypeVar("Key", bound=Hashable)

HEADINGS = "Method", "Protocol", "MSE", "PSNR (dB)", "SSIM"
_POSE_STEPS = 12
"""Poses are grouped as finely as the paper's 13 photos lie."""


class Score(NamedTuple):
    """One method's guess of one hidden photo."""

    person: str
    photo: str
    pose: float
    """How far through the turn, from 0 to 1. On a sheet, how far across it."""
    method: str
    protocol: Protocol
    mse: float
    psnr: float
    ssim: float


class Summary(NamedTuple):
    """One method under one protocol. Each person counts once, however many photos they have."""

    method: str
    protocol: Protocol
    mse: float
    mse_sd: float | None
    """The standard deviation across people, if there are several."""
    psnr: float
    ssim: float
    people: int
    photos: int

    @property
    def mse_text(self) -> str:
        return f"{self.mse:.1f}" + ("" if self.mse_sd is None else f" ± {self.mse_sd:.1f}")

    @property
    def figures(self) -> tuple[str, str, str]:
        """As they stand under the last three `HEADINGS`."""
        return self.mse_text, f"{self.psnr:.2f}", f"{self.ssim:.3f}"


def summarize(scores: Iterable[Score]) -> list[Summary]:
    summaries = []
    for (method, protocol), own in _grouped(scores, lambda s: (s.method, s.protocol)).items():
        people = _grouped(own, lambda s: s.person).values()
        mse = [fmean(s.mse for s in photos) for photos in people]
        psnr = fmean(fmean(s.psnr for s in photos) for photos in people)
        ssim = fmean(fmean(s.ssim for s in photos) for photos in people)
        spread = stdev(mse) if len(mse) > 1 else None
        summaries.append(
            Summary(method, protocol, fmean(mse), spread, psnr, ssim, len(people), len(own))
        )
    return summaries


def error_by_pose(scores: Iterable[Score], protocol: Protocol) -> dict[str, dict[float, float]]:
    """For each method, the mean squared error at each twelfth of the turn, in order."""
    chosen = sorted((s for s in scores if s.protocol is protocol), key=lambda s: s.pose)
    return {
        method: {
            step / _POSE_STEPS: fmean(s.mse for s in here)
            for step, here in _grouped(own, lambda s: round(s.pose * _POSE_STEPS)).items()
        }
        for method, own in _grouped(chosen, lambda s: s.method).items()
    }


def table(summaries: Sequence[Summary]) -> str:
    """The summaries as a Markdown table."""
    return markdown(HEADINGS, [(s.method, s.protocol.value, *s.figures) for s in summaries])


def markdown(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A Markdown table whose columns also line up as plain text."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    lines = [headings, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _grouped(scores: Iterable[Score], key: Callable[[Score], Key]) -> dict[Key, list[Score]]:
    groups = defaultdict(list)
    for score in scores:
        groups[key(score)].append(score)
    return groups
