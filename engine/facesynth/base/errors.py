"""The one error that is the user's to fix."""


class FaceSynthError(Exception):
    """A refusal. Its message is one line that names the cause and, if there is one, the remedy."""
