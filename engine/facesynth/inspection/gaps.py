"""The gaps between photos that motion cannot bridge, and what to shoot to close them."""

from facesynth.core.snapshot import Snapshot

_MOST_NAMED = 4
"""Of more gaps than this, the worst are named and the rest are counted."""


def unreliable_gaps(state: Snapshot) -> list[str]:
    """A sentence for each, the worst first."""
    views, links = state.samples.views, state.doubted_links
    sentences = []
    for a, b in links[:_MOST_NAMED]:
        first, second = views.photos.photos[a], views.photos.photos[b]
        # At the seam, a parting or a shadow changes sides, however close the views are.
        is_seam = bool(first.mirror_of) != bool(second.mirror_of)
        remedy = "photograph that side too" if is_seam else "add a view halfway between the two"
        sentences.append(
            f"The gap between {first.name} and {second.name} is unreliable, so the face changes "
            f"over there instead of turning. To close it, {remedy}."
        )
    if more := len(links) - len(sentences):
        sentences.append(f"{more} more {'gaps are' if more > 1 else 'gap is'} unreliable too.")
    return sentences
