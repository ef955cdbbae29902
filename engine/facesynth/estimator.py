"""The Python interface: a scikit-learn estimator."""

from dataclasses import field, fields, make_dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.exceptions import NotFittedError

from facesynth.base.arrays import Floats
from facesynth.base.errors import FaceSynthError
from facesynth.base.imaging import cut
from facesynth.core.parameters import Parameters
from facesynth.core.recipes import Recipe
from facesynth.inputs.arrays import Images, photos_from_arrays
from facesynth.inputs.rows import RowFormat
from facesynth.learning.job import Job, finish
from facesynth.pose.outliers import FEWEST
from facesynth.project.placing import Placed, Placer

# scikit-learn reads an estimator's parameters off the signature of its `__init__`.
_Keywords = make_dataclass(
    "_Keywords",
    [
        *(
            (each.name, each.type, field(default=each.default, kw_only=each.name != "method"))
            for each in fields(Parameters)
        ),
        ("image_shape", tuple[int, ...] | None, field(default=None, kw_only=True)),
    ],
    eq=False,
    repr=False,
)


class _NotFitted(FaceSynthError, NotFittedError):  # type: ignore[misc]
    """Either kind of `except` catches it."""


class FaceManifold(
    _Keywords,  # type: ignore[misc, valid-type]
    ClassNamePrefixFeaturesOutMixin,  # type: ignore[misc]
    TransformerMixin,  # type: ignore[misc]
    BaseEstimator,  # type: ignore[misc]
):
    """Learn a 2-D map of photos of a turning head, and synthesize the face at any point of it.

    Keyword arguments are the fields of `Parameters`, and `image_shape`, which says that each image
    comes as one flat row. Images are arrays, Pillow images or picture files, in any order.

    Attributes after `fit`, for n images and N samples:
        embedding_: (N, 2), the map. Row i < n is image i, or NaN if it was set aside or merged.
        kept_: (N,), which samples were kept.
        recipes_: what each sample was made from. Images are named "0", "1" and so on.
        order_: the indices of the images, in pose order.
        result_: everything, with the history of the learn and the model.
    """

    def fit(self, images: Images, y: object = None) -> Self:
        """Learn the map."""
        parameters = Parameters(
            **{each.name: _plain(getattr(self, each.name)) for each in fields(Parameters)}
        )
        row_format = None
        if self.image_shape is not None:
            row_format, images = RowFormat.read(images, self.image_shape)
        loaded = photos_from_arrays(images)
        self.result_, self._model = finish(Job(loaded, parameters))
        self._placer, self._row_format = Placer(self.result_), row_format
        self._n_features_out = 2
        state, views = self._model.state, self._model.views

        given = [Recipe(photo.name) for photo in loaded.photos]
        self.recipes_ = list(dict.fromkeys([*given, *state.samples.recipes]))
        rows = np.array([state.samples.index.get(recipe, -1) for recipe in self.recipes_])
        self.embedding_ = np.where(rows[:, None] < 0, np.nan, state.embedding[rows])
        self.kept_ = (rows >= 0) & state.kept[rows]
        photos = (views.photos.photos[i] for i in views.layout.order)
        self.order_ = np.array([int(photo.name) for photo in photos if not photo.mirror_of])
        return self

    def fit_transform(self, images: Images, y: object = None) -> Floats:
        """Learn, and return the images' places on the map, (n, 2)."""
        self.fit(images)
        return self.embedding_[: len(self.result_.job.loaded.photos)].copy()

    def transform(self, images: Images) -> Floats:
        """The places of m new images on the learned map, (m, 2)."""
        return np.array([each.point for each in self._placed(images, judged=False)])

    def inverse_transform(self, points: ArrayLike) -> NDArray[Any]:
        """The faces at (m, 2) points: uint8 (m, height, width, 3), or rows like those of `fit`."""
        self._check_fitted()
        faces = np.array([self._model.face(point).image for point in np.atleast_2d(points)])
        return self._row_format.rows_of(faces) if self._row_format else faces

    def score_samples(self, images: Images) -> Floats:
        """Minus each image's residual under Condition 1, (m,): the lower, the more abnormal.

        An outlier scores `-photo_threshold` or less.
        """
        self._check_fitted()
        if not self._placer.can_judge:
            raise FaceSynthError(f"Scoring needs a map of at least {FEWEST - 1} photos.")
        return -np.array([each.residual for each in self._placed(images, judged=True)])

    def score(self, images: Images, y: object = None) -> float:
        """Minus the mean RMS difference, in grey levels, between each image and the map's face."""
        errors = []
        for each in self._placed(images, judged=False):
            difference = self._model.face(each.point).image.astype(np.float32) - each.photo.pixels
            errors.append(np.sqrt(np.mean(cut(difference, self._model.views.photos.focus) ** 2)))
        return -float(np.mean(errors))

    @property
    def n_features_in_(self) -> int:
        """The length of a row, if it was fitted on rows."""
        if not self._row_format:
            raise AttributeError("n_features_in_")
        return self._row_format.length

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = self.image_shape is not None
        tags.input_tags.three_d_array = self.image_shape is None
        tags.input_tags.positive_only = True
        return tags

    def _placed(self, images: Images, judged: bool) -> list[Placed]:
        self._check_fitted()
        if self._row_format:
            images = self._row_format.images_of(images)
        return self._placer.place(photos_from_arrays(images, most=None).photos, judged=judged)

    def _check_fitted(self) -> None:
        if not hasattr(self, "result_"):
            raise _NotFitted("This FaceManifold is not fitted yet. Call fit first.")


def _plain(value: object) -> Any:
    """A grid of parameters may hold NumPy's scalars."""
    return value.item() if isinstance(value, np.generic) else value
