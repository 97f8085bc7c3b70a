"""Which designer fills the brief."""

from functools import partial

from gamekiln.design.builtin.designer import design
from gamekiln.design.model.server import Server
from gamekiln.design.redesign import Designer


def designer_for(server: Server | None) -> Designer:
    if server is None:
        return Designer("built-in", design)
    from gamekiln.design.model.designer import design_with

    return Designer(server.model or "model", partial(design_with, server))
