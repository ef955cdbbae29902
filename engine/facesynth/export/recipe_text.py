"""A recipe as one word for a table or a command: photo=a.jpg&shift=2.0&flip=True."""

from dataclasses import asdict, fields
from urllib.parse import parse_qsl, urlencode

from facesynth.recipes import Recipe


def recipe_to_text(recipe: Recipe) -> str:
    return urlencode({name: value for name, value in asdict(recipe).items() if value})


def recipe_from_text(text: str) -> Recipe:
    """Raises ValueError if the text is no recipe."""
    import msgspec

    given = dict(parse_qsl(text, strict_parsing=True))
    if unknown := given.keys() - {field.name for field in fields(Recipe)}:
        raise ValueError(f"a recipe has no {min(unknown)}")
    return msgspec.convert(given, Recipe, strict=False)
