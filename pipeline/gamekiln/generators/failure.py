"""A generator's fault, at a line of its script."""

from gamekiln.generators.calls import Origin
from gamekiln.graph.diagnostics import Diagnostic, FixThereError


class GeneratorError(FixThereError):
    def __init__(self, message: str, hint: str, origin: Origin) -> None:
        super().__init__([Diagnostic("error", "E_GENERATOR", "", message, hint, origin[0], origin[1], 1)])
        self.args = (message, hint, origin)
