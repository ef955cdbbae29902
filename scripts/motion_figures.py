"""Draw the figures of docs/motion.md from the built-in sample."""

from pathlib import Path

from matplotlib.figure import Figure

from facesynth.base.photos import Loaded
from facesynth.evaluation.models import models_of
from facesynth.export.figure import save_map
from facesynth.inputs.loading import load
from facesynth.inputs.source import Source
from facesynth.learning.job import Job, finish

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def main() -> None:
    loaded = load(Source())
    save_map(finish(Job(loaded))[1], IMAGES / "motion-map.png", overwrite=True)

    models = models_of(Job(Loaded(loaded.photos[1::2])), ["fade", "flow", "motion"])
    faces = {name: model.face(model.point_at(2.5)) for name, model in models.items()}
    panels = {
        "Photo at −15°": loaded.photos[5].pixels,
        "Photo at +15°": loaded.photos[7].pixels,
        "Moves to halfway": faces["motion"].image,
        "Hidden view at 0°": loaded.photos[6].pixels,
        "Cross-fade": faces["fade"].image,
        "Optical flow": faces["flow"].image,
        "Motion": faces["motion"].image,
    }
    figure = Figure((9.6, 5.6), layout="constrained")
    names = list(panels)
    axes = figure.subplot_mosaic([[*names[:3], "."], [*names[4:], names[3]]])
    for name, image in panels.items():
        axes[name].imshow(image, extent=(0, 1, 1, 0), aspect=image.shape[0] / image.shape[1])
        axes[name].set_title(name)
        axes[name].set_axis_off()
    start, end = faces["motion"].arrows.swapaxes(0, 1)
    axes[names[2]].quiver(
        *start.T,
        *(end - start).T,
        angles="xy",
        scale_units="xy",
        scale=1.5,
        color="yellow",
        minlength=0,
    )
    figure.savefig(IMAGES / "motion.jpg", dpi=110, pil_kwargs={"quality": 90})


if __name__ == "__main__":
    main()
