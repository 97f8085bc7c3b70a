"""Adding, copying and reordering entities and their components."""

import json
from typing import Any, Literal

from gamekiln.graph import edit
from gamekiln.graph.manifest.spec import ComponentSpec
from gamekiln.graph.suggest import match
from gamekiln.studio.graph_edit import Draft, must_be_new, value_at
from gamekiln.studio.guard import Refusal
from gamekiln.studio.legend import free_symbol
from gamekiln.studio.naming import keep_look, remove_component
from gamekiln.studio.sources import Edit, Sources, Stored
from gamekiln.system.errors import GamekilnError


class AddEntity(Edit):
    name: str
    template: str = ""
    """The title of one of the kit's."""
    copy_of: str = ""


class MoveEntity(Edit):
    name: str
    by: Literal[-1, 1]


class ChangeComponent(Edit):
    entity: str
    component: str
    action: Literal["add", "remove"]
    copy_of: str = ""
    """The entity whose values it starts with."""


def add(sources: Sources, wish: AddEntity) -> Stored:
    sources.label = f"Add {wish.name}"
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(sources)
    must_be_new(wish.name, draft.get(("entities",)), "entity")
    if wish.copy_of:
        _copy(draft, _known(draft, wish.copy_of), wish.name)
    else:
        _from_template(draft, wish.template, wish.name)
    draft.set(("legend", free_symbol(draft, wish.name)), wish.name)
    return draft.store()


def filled(draft: Draft, value: Any, name: str = "") -> Any:
    """One of the kit's templates, for this game."""
    return json.loads(json.dumps(value).replace("$PLAYER", draft.game.player or name).replace("$NAME", name))


def _from_template(draft: Draft, title: str, name: str) -> None:
    template = next((each for each in draft.editor.templates(draft.genre) if each.title == title), None)
    if template is None:
        raise Refusal(404, "there is no such thing to start from")
    draft.set(("entities", name), filled(draft, template.entity, name))
    for key, added in template.brings.items():
        for each in added:
            draft.append((key,), filled(draft, each, name))
    player = draft.game.player
    for component in template.player_needs if player else ():
        if not _has(draft, player, component):
            draft.set(("entities", player, "components", component), {})
            draft.notes.append(f"{player} was given {component}, so that {name} can hurt it.")


def _copy(draft: Draft, original: str, name: str) -> None:
    """It is written beside the other, so that the files that it names are found."""
    file, place = draft.home(("entities", original))
    key = "+" * str(place[-1]).startswith("+") + name
    draft.change(file, edit.set_value, (*place[:-1], key), value_at(draft.document(file), place))
    draft.copy_patches(("entities", original), name)
    keep_look(draft, original, name)


def move(sources: Sources, wish: MoveEntity) -> Stored:
    sources.label = f"Move {wish.name} {'up' if wish.by < 0 else 'down'}"
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(sources)
    names = [name for name in draft.get(("entities",)) if name in draft.game.entities]
    to = names.index(wish.name) + wish.by if wish.name in names else -1
    if not (sources.is_hand_written and 0 <= to < len(names)):
        raise GamekilnError(f"{wish.name} can go no further that way")
    draft.move(("entities", wish.name), ("entities", names[to]))
    return draft.store()


def change_component(sources: Sources, wish: ChangeComponent) -> Stored:
    sources.label = f"{wish.action.capitalize()} {wish.component} of {wish.entity}"
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(sources)
    entity, spec = _known(draft, wish.entity), draft.manifest.get(wish.component)
    if spec is None:
        raise Refusal(404, "there is no such component")
    if wish.action == "remove":
        remove_component(draft, entity, spec.name, wish)
    else:
        values = draft.get(("entities", wish.copy_of, "components", spec.name)) if wish.copy_of else None
        _give(draft, entity, spec, values or {})
    return draft.store()


def _give(draft: Draft, entity: str, spec: ComponentSpec, values: Any) -> None:
    """With the components that it needs. Of several that would do, the genre's own is taken."""
    path = ("entities", entity, "components", spec.name.rstrip("_"))
    if _has(draft, entity, spec.name):
        draft.remove(path)
    draft.set(path, values)
    for need in (each.split("|") for each in spec.needs):
        if not any(_has(draft, entity, each) for each in need):
            needed = draft.genre.movement if draft.genre.movement in need else need[0]
            draft.notes.append(f"{entity} was also given {needed}, which {spec.name} needs.")
            _give(draft, entity, draft.manifest[needed], {})


def _has(draft: Draft, entity: str, component: str) -> bool:
    return draft.get(("entities", entity, "components", component)) is not None


def _known(draft: Draft, name: str) -> str:
    if found := match(name, draft.get(("entities",))):
        return found
    raise Refusal(404, "there is no such entity")
