"""The maps that `paper` draws of the people of Pointing'04, and what each condition removes."""

import argparse
from pathlib import Path

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from scipy.stats import spearmanr

from benchmarks.pointing import sweep
from facesynth import FaceManifold
from facesynth.base.arrays import Floats, Indices
from facesynth.core.snapshot import Reason
from facesynth.evaluation.experiment import people_in
from facesynth.evaluation.results import markdown
from facesynth.inputs.source import Source
from facesynth.pose.tours import shortest_path

HEADINGS = (
    *("Person", "Rank correlation", "Thickness", "Widest gap"),
    *("Condition 2: flips", "Condition 2: family", "Condition 1", "Kept", "Iterations"),
)
LEGEND = """
Rank correlation: of the true order with the shortest path through the photos' places.
Thickness: the median ratio of the short axis to the long one, among each sample's 30 nearest on
the map. Samples on a thin curve give 0, and an even sheet about 0.8.
Widest gap: the longest edge of the samples' minimum spanning tree over the map's extent. Two
parallel lines give about 0.5, and two clusters more."""


def order_along(places: Floats) -> Indices:
    return shortest_path(cdist(places, places))


def thickness(points: Floats, count: int = 30) -> float:
    near = points[np.argsort(cdist(points, points), axis=1)[:, :count]]
    sizes = np.linalg.svd(near - near.mean(axis=1, keepdims=True), compute_uv=False)
    return float(np.median(sizes[:, 1] / sizes[:, 0]))


def widest_gap(points: Floats) -> float:
    distances = cdist(points, points)
    return float(minimum_spanning_tree(distances).max() / distances.max())


def measure(root: Path, person: int) -> list[str]:
    """The photos are shuffled, so that their numbering says nothing of their order."""
    photos = sweep(root, person)
    true_ranks = np.random.default_rng(person).permutation(len(photos))
    fitted = FaceManifold("paper").fit([photos[i].pixels for i in true_ranks])
    found = true_ranks[order_along(fitted.embedding_[: len(photos)])]
    kept, state = fitted.embedding_[fitted.kept_], fitted.result_.history[-1]
    shape = abs(spearmanr(found, range(len(found))).statistic), thickness(kept), widest_gap(kept)
    reasons = Reason.ONLY_FLIPS, Reason.ONLY_FAMILY, Reason.RESIDUAL, Reason.KEPT
    counts = [*((state.reasons == reason).sum() for reason in reasons), state.iteration]
    return [str(person), *(f"{value:.3f}" for value in shape), *map(str, counts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pointing04", type=Path, help="The folder of Person01 to Person15.")
    root = parser.parse_args().pointing04
    people = [source.person or 1 for source in people_in(Source((root,))).values()]
    print(markdown(HEADINGS, [measure(root, person) for person in people]))
    print(LEGEND)


if __name__ == "__main__":
    main()
