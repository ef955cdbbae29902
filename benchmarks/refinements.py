"""From `paper` to `refined` a change at a time, on the face crop under the paper's protocol."""

import argparse
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from facesynth.base.arrays import Floats
from facesynth.base.progress import Report
from facesynth.core.faces import Face, Synthesizer
from facesynth.core.snapshot import Snapshot
from facesynth.evaluation.experiment import evaluate, people_in
from facesynth.evaluation.protocol import Protocol
from facesynth.evaluation.results import markdown, summarize
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job
from facesynth.methods import paper, refined
from facesynth.methods.paper.synthesis import blend, nearest_on_map


def two_nearest(state: Snapshot, report: Report) -> Synthesizer:
    """The paper's choice of sources, evenly blended and with no warp."""

    def face(point: Floats, height: int | None) -> Face:
        return blend(state.samples, nearest_on_map(state, point, 2)[0], np.full(2, 0.5), height)

    return face


LADDER = {
    "`paper`": paper.METHOD,
    "Neighbours across families": replace(paper.METHOD, neighbours=refined.METHOD.neighbours),
    "The map by Eq. 4, nothing removed": replace(
        refined.METHOD, judge=None, synthesizer=two_nearest
    ),
    "Condition 1 against the photos": replace(refined.METHOD, synthesizer=two_nearest),
    "Warped sources from each side: `refined`": refined.METHOD,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing04", type=Path, help="The folder of Person01 to Person15.")
    people = people_in(Source((parser.parse_args().pointing04,), face_crop=True))
    jobs, rows = {name: Job(load(source)) for name, source in people.items()}, []
    for change, stages in LADDER.items():
        with patch.object(refined, "METHOD", stages):  # Which other processes would not see.
            [summary] = summarize(evaluate(jobs, ["refined"], [Protocol.PAPER], workers=1))
        rows.append([change, summary.mse_text, f"{summary.ssim:.3f}"])
    print(markdown(["After", "Error", "SSIM"], rows))


if __name__ == "__main__":
    main()
