"""The edits that build a game up, by their routes."""

from collections.abc import Callable
from typing import Any

from gamekiln.studio import entities, forms, grids, legend, levels, naming
from gamekiln.studio.sources import Edit, Sources, Stored

EDITS: dict[str, tuple[type[Edit], Callable[[Sources, Any], Stored]]] = {
    "map": (grids.Paint, grids.paint),
    "resize": (grids.Resize, grids.resize),
    "legend": (legend.SetMeaning, legend.set_meaning),
    "placement": (legend.SetOwnValue, legend.set_own_value),
    "add-level": (levels.AddLevel, levels.add),
    "move-level": (levels.MoveLevel, levels.move),
    "unpack": (Edit, levels.unpack),
    "add-entity": (entities.AddEntity, entities.add),
    "move-entity": (entities.MoveEntity, entities.move),
    "component": (entities.ChangeComponent, entities.change_component),
    "rename-part": (naming.Rename, naming.rename),
    "delete-part": (naming.Delete, naming.delete),
    "field": (forms.SetField, forms.set_field),
    "list": (forms.ChangeList, forms.change_list),
    "add-named": (forms.AddNamed, forms.add_named),
    "column": (forms.ChangeColumn, forms.change_column),
}
