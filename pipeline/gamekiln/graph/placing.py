"""Where things stand in a level. The scene writer, the audit and the pictures all ask here."""

from gamekiln.graph.model import Anchor, Components, Game, Placement


def anchor(game: Game, entity: str) -> Anchor:
    return game.entities[entity].anchor if game.side_view else "centred"


def cell_position(game: Game, entity: str, column: float, row: float) -> tuple[float, float]:
    """The entity's centre, in pixels, when it is put in this cell."""
    tile = game.settings.tile_size
    half = game.entities[entity].shape.size[1] / 2
    below_top = {"standing": tile - half, "centred": tile / 2, "hanging": half}[anchor(game, entity)]
    return (column + 0.5) * tile, row * tile + below_top


def position(game: Game, placement: Placement) -> tuple[float, float]:
    return cell_position(game, placement.entity, placement.column, placement.row)


def components_of(game: Game, placement: Placement) -> Components:
    """The entity's parameters with this placement's own on top."""
    shared = game.entities[placement.entity].components
    if not placement.components:
        return shared
    return {name: values | placement.components.get(name, {}) for name, values in shared.items()}
