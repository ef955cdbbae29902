"""Render the built-in sample and the application's icon into the resources package."""

from pathlib import Path

from PIL import Image, ImageDraw

from facesynth import bust

RESOURCES = Path(__file__).parent.parent / "resources" / "facesynth_resources"
PANS = range(-90, 91, 15)


def write_views() -> None:
    for number, pan in enumerate(PANS, start=1):
        view = Image.fromarray(bust.render(pan))
        view.save(RESOURCES / "sample" / f"bust_{number:02}.jpg", quality=95, subsampling=0)


def write_icon() -> None:
    """The head in three-quarter view, filling a rounded square."""
    side = 640
    left, top = 30, 12
    icon = Image.fromarray(bust.render(-30, height=768)).crop((left, top, left + side, top + side))
    outline = Image.new("L", icon.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, side, side), radius=side // 5, fill=255)
    icon.putalpha(outline)
    icon.resize((256, 256), Image.Resampling.LANCZOS).save(RESOURCES / "icon.png", optimize=True)


if __name__ == "__main__":
    write_views()
    write_icon()
