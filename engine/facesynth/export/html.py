"""Pages that are one file and fetch nothing, from the templates in `facesynth_resources/web`."""

import base64
import io
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import PIL.Image

from facesynth.base.arrays import Image
from facesynth.export.files import writing_file

if TYPE_CHECKING:
    from jinja2 import Environment

HTML_SUFFIXES = (".html", ".htm")

_EFFORT = 2
"""Of WebP's 0 to 6. More takes several times as long, to save a few per cent."""


def save_html(path: Path, template: str, /, *, overwrite: bool = False, **values: object) -> None:
    """Fill a template with these values, whose text stays text, and write it."""
    page = _templates().get_template(template).render(values)
    with writing_file(path, HTML_SUFFIXES, overwrite) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")


def picture_uri(image: Image, quality: int = 80) -> str:
    """An RGB picture as a `data:` address. Templates have it as the filter `picture`."""
    encoded = io.BytesIO()
    PIL.Image.fromarray(image).save(encoded, "WebP", quality=quality, method=_EFFORT)
    return f"data:image/webp;base64,{base64.b64encode(encoded.getvalue()).decode()}"


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("facesynth_resources", "web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["picture"] = picture_uri
    return templates
