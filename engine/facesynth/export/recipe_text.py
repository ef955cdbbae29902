"""A recipe as one word for a table or a command: photo=a.jpg&shift=2.0&flip=True."""

from urllib.parse import parse_qsl, urlencode

from facesynth.core.recipes import Recipe


def recipe_to_text(recipe: Recipe) -> str:
    return urlencode({name: value for name, value in recipe.values().items() if value})


def recipe_from_text(text: str) -> Recipe:
    """Raises ValueError if the text is no recipe."""
    return Recipe.from_values(dict(parse_qsl(text, strict_parsing=True)))
