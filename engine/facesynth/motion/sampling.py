"""The learned transformation: part of the way from one photo to its neighbour."""

from facesynth.motion.estimation import estimate_motion
from facesynth.parameters import Parameters
from facesynth.progress import Report
from facesynth.recipes import Recipe
from facesynth.samples import Samples, make_samples, rigid_recipes
from facesynth.views import Views


def turned_samples(views: Views, parameters: Parameters, report: Report) -> Samples:
    """The paper's samples, and evenly spaced turns along every link."""
    names = views.photos.names
    turns = [
        Recipe(names[a], names[b], turn=(step + 1) / (parameters.turns + 1))
        for a, b in views.poses.links
        for step in range(parameters.turns)
    ]
    recipes = [*rigid_recipes(views, parameters), *turns]
    return make_samples(views, recipes, parameters, report, estimate_motion(views, report))
