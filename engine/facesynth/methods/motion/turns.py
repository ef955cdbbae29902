"""The learned transformation: part of the way from one photo to its neighbour."""

import numpy as np

from facesynth.base.imaging import as_bytes, shape_with, thumbnail
from facesynth.base.progress import Report
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.core.samples import Samples
from facesynth.core.sampling import check_count, make_samples, rigid_recipes
from facesynth.core.transformations.turn import Turn
from facesynth.methods.motion.estimation import estimate_motion
from facesynth.methods.motion.nods import nod_recipes
from facesynth.pose.mirroring import symmetry
from facesynth.pose.posed_photos import PosedPhotos
from facesynth.shape.head import HeadShape


def turned_samples(views: PosedPhotos, parameters: Parameters, report: Report) -> Samples:
    """The paper's samples, evenly spaced turns along every link, and nods if the head allows."""
    names = views.photos.names
    count = parameters.turns if views.layout.is_path else _turns_on_a_sheet(parameters)
    turns = [
        Recipe(names[a], Turn(names[b], (step + 1) / (count + 1)))
        for a, b in views.layout.links
        for step in range(count)
    ]
    nods = nod_recipes(views, parameters)
    recipes = [*unlearned_recipes(views, parameters, len(turns) + len(nods)), *turns]
    check_count(len(names) + len(recipes) + len(nods), parameters)  # Before the long wait.
    motion = estimate_motion(views, report)
    if nods and (head := HeadShape.fit(views, motion, report)).is_level_turn:
        return make_samples(views, [*recipes, *nods], parameters, report, motion, head)
    return make_samples(views, recipes, parameters, report, motion)


def fewest_samples(photos: int, parameters: Parameters) -> int:
    """The photos and their turns. A path has a link to a photo, and a sheet at least two."""
    return photos + (photos - 2) * min(parameters.turns, 2 * _turns_on_a_sheet(parameters))


def _turns_on_a_sheet(parameters: Parameters) -> int:
    """It has up to three links to a photo, not one."""
    return max(1, parameters.turns // 3)


def unlearned_recipes(views: PosedPhotos, parameters: Parameters, learned: int = 0) -> list[Recipe]:
    """The removed photos, to be seen on the map, and the paper's samples of the others."""
    recentre = _flip_recentring_shift(views, parameters.pixels)
    rigid = rigid_recipes(views, parameters, recentre, len(views.numbers) + learned)
    return [*(Recipe(photo.name) for photo in views.outliers), *rigid]


def _flip_recentring_shift(views: PosedPhotos, pixels: int) -> float:
    """The shift that makes a flip a mirror image about the sitter's axis, not the frame's."""
    images = views.photos.focused
    shape = shape_with(pixels, images[0].shape)
    _, axis = symmetry(as_bytes(np.mean([thumbnail(image, shape) for image in images], axis=0)))
    # A parting alone draws the axis a little way. Past the limit, the border smears too much.
    offset = np.clip(1 - 2 * axis, -0.12, 0.12)
    return float(round(offset * shape[1])) if abs(offset) > 0.03 else 0.0
