"""A learn's settings in words."""

from facesynth.core.parameters import Group, Parameters, Spec, specs
from facesynth.methods import method_named


def settings_of(method: str) -> dict[str, Spec]:
    """The parameters that make a difference to a method, by name."""
    uses = method_named(method).uses
    return {name: spec for name, spec in specs() if spec.group is Group.PHOTOS or name in uses}


def setting_text(parameters: Parameters, name: str) -> str:
    """Such as "Threshold: 2×" or "Flips: off"."""
    spec, value = dict(specs())[name], getattr(parameters, name)
    if isinstance(value, bool):
        return f"{spec.label}: {'on' if value else 'off'}"
    return f"{spec.label}: {value:.10g}{' ' * spec.unit.isalpha()}{spec.unit}"
