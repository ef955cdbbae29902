"""The shortest way through all photos."""

import numpy as np

from facesynth.base.arrays import Floats, Indices

_STARTS = 8
_LONGEST_RUN = 3


def shortest_path(costs: Floats) -> Indices:
    """A short open path through all points: a loop through one more point, near to them all."""
    # Ties with that point go to the lowest number, so the costs do the numbering.
    ranked = np.argsort(costs.sum(axis=1))
    loop = shortest_loop(np.pad(costs[np.ix_(ranked, ranked)], (0, 1)))
    return ranked[np.roll(loop, -int(loop.argmax()))[1:]]


def shortest_loop(costs: Floats) -> Indices:
    """The best of several greedy loops, each improved until no local change helps."""
    # Starts are chosen by the costs, so that the numbering of the points makes no difference.
    costs = costs.astype(float)  # In single precision, rounding would pass for a gain for ever.
    ranked = np.argsort(costs.sum(axis=1))
    count = min(len(costs), _STARTS if len(costs) < 150 else 1)
    starts = ranked[np.linspace(len(costs) - 1, 0, count).astype(int)]
    loops = [_improved(_greedy(costs, start), costs) for start in starts]
    return min(loops, key=lambda loop: costs[loop, np.roll(loop, 1)].sum())


def _greedy(costs: Floats, start: int) -> Indices:
    loop, barred = [start], np.zeros(len(costs))
    while len(loop) < len(costs):
        barred[loop[-1]] = np.inf
        loop.append(int((costs[loop[-1]] + barred).argmin()))
    return np.array(loop)


def _improved(loop: Indices, costs: Floats) -> Indices:
    """Reverse a stretch (2-opt) or move a short run elsewhere (Or-opt) while that saves cost."""
    n = len(loop)
    ahead = (np.arange(n) - np.arange(n)[:, None]) % n
    while n > 3:
        c = costs[np.ix_(loop, loop)]
        edge = np.roll(c, -1, axis=1).diagonal()
        cut = edge[:, None] + edge
        gain = np.triu(cut - c - np.roll(c, (-1, -1), (0, 1)), 2)
        i, j = np.unravel_index(gain.argmax(), gain.shape)
        if gain[i, j] > 1e-9:
            loop[i + 1 : j + 1] = loop[j:i:-1].copy()
            continue
        for run in range(1, min(_LONGEST_RUN, n - 2) + 1):
            # The run after i goes between j and j + 1.
            closed = np.roll(edge, -run) - np.roll(c, -run - 1, axis=1).diagonal()
            gain = cut + closed[:, None] - np.roll(c, -1, axis=0) - np.roll(c, (-run, -1), (0, 1))
            gain[ahead <= run] = 0
            i, j = np.unravel_index(gain.argmax(), gain.shape)
            if gain[i, j] > 1e-9:
                loop = np.roll(loop, -int(i) - 1)
                loop[: ahead[i, j]] = np.roll(loop[: ahead[i, j]], -run)
                break
        else:
            break
    return loop
