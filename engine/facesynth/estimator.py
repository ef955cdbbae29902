"""The Python interface, shaped like a scikit-learn estimator."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from facesynth.base.arrays import Floats, Image
from facesynth.base.errors import FaceSynthError
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.inputs.arrays import ImageLike, photos_from_arrays
from facesynth.learning.job import Job, finish
from facesynth.methods import method_named


class FaceManifold:
    """Learn a 2-D map of photos of a turning head, and synthesize the face at any point of it.

    Keyword arguments are the fields of `Parameters`.

    Attributes after `fit`, for n images and N samples:
        embedding_: (N, 2), the map. Row i < n is image i, or NaN if it was set aside or merged.
        kept_: (N,), which samples were kept.
        recipes_: what each sample was made from. Images are named "0", "1" and so on.
        order_: the indices of the images, in pose order.
        result_: everything, with the history of the learn and the model.
    """

    def __init__(self, method: str = Parameters.method, **parameters: Any) -> None:
        method_named(method)  # An unknown one is refused at once.
        self.parameters = Parameters(method=method, **parameters)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return asdict(self.parameters)

    def set_params(self, **parameters: Any) -> Self:
        self.parameters = Parameters(**self.get_params() | parameters)
        return self

    def fit(self, images: Iterable[ImageLike], y: None = None) -> Self:
        """Learn from uint8 arrays, Pillow images or picture files, in any order."""
        loaded = photos_from_arrays(images)
        self.result_, self._model = finish(Job(loaded, self.parameters))
        state, views = self._model.state, self._model.views

        self._image_count = len(loaded.photos)
        given = [Recipe(photo.name) for photo in loaded.photos]
        self.recipes_ = list(dict.fromkeys([*given, *state.samples.recipes]))
        rows = np.array([state.samples.index.get(recipe, -1) for recipe in self.recipes_])
        self.embedding_ = np.where(rows[:, None] < 0, np.nan, state.embedding[rows])
        self.kept_ = (rows >= 0) & state.kept[rows]
        photos = (views.photos.photos[i] for i in views.layout.order)
        self.order_ = np.array([int(photo.name) for photo in photos if not photo.mirror_of])
        return self

    def fit_transform(self, images: Iterable[ImageLike], y: None = None) -> Floats:
        """Learn, and return the images' places on the map, (n, 2)."""
        return self.fit(images).embedding_[: self._image_count]

    def inverse_transform(self, points: ArrayLike) -> Image:
        """The faces at (m, 2) points, as uint8 (m, height, width, 3)."""
        if not hasattr(self, "result_"):
            raise FaceSynthError("Call fit before inverse_transform.")
        return np.array([self._model.face(point).image for point in np.atleast_2d(points)])
