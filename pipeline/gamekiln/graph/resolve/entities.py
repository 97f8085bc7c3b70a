"""What every kit's entities have: components, and a shape or a sprite."""

from typing import Any, TypeVar

from gamekiln.graph.model import Components, Entity, Shape, SpriteFacts
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.resolve.components import given_components
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.sprites import resolve_additions, resolve_sprite
from gamekiln.graph.resolve.variables import entity_tags, variables
from gamekiln.graph.source import EntitySource, ShapeSource
from gamekiln.graph.suggest import match

E = TypeVar("E", bound=EntitySource)


def read_entity(name: str, raw: Any, model: type[E], context: Context) -> tuple[E, Components]:
    """The entity as written, and its components with only the parameters that are written."""
    path = ("entities", name)
    source = read_part(model, raw, path, context.report)
    if source.extends is not None or name in context.family.orphans:  # The key is left only if it was misspelled.
        context.report.refuse(path)
    given = given_components(source.components, (*path, "components"), context)
    written = sum(not is_remark(key) for key in source.components)
    if not isinstance(raw, dict) or context.report.refused((*path, "components")) or len(given) < written:
        context.doubtful.add(name)
    return source, given


def has_sprite(source: EntitySource) -> bool:
    return source.sprite is not None and not says(source.sprite, "none")


def says(value: Any, *words: str) -> bool:
    return isinstance(value, str) and match(value, words) is not None


def _built_ins_used(context: Context) -> frozenset[str]:
    """From the entities as they are written, since each one's drawing is chosen before the next is read."""
    raws, offered = context.defined.get("entity"), context.library.offered
    entities = [raw for raw in raws.values() if isinstance(raw, dict)] if isinstance(raws, dict) else []
    lists = (value for raw in entities for key, value in raw.items() if match(key, ["components"]))
    typed = {word for each in lists if isinstance(each, dict) for word in each}
    return frozenset(name for word in typed if (name := match(word, offered)) and offered[name].builtin)


def team_of(components: Components, context: Context) -> str:
    tagged = {context.library.manifest[name].tags.get("team") for name in components}
    return next((team for team in ("player", "enemy") if team in tagged), "neutral")


def with_tags_and_vars(name: str, source: EntitySource, entity: Entity, context: Context) -> Entity:
    path = ("entities", name)
    tags = entity_tags(source.tags, (*path, "tags"), context)
    values = variables(source.vars, (*path, "vars"), context)
    if context.report.failed((*path, "vars")):
        context.doubtful.add(name)
    return entity.model_copy(update={"tags": tags, "vars": values})


def with_look(name: str, source: EntitySource, entity: Entity, facts: SpriteFacts, context: Context) -> Entity:
    """Adds the tags, the variables, the shape and the sprite. A shape with no colour keeps that of `entity`."""
    path, report = ("entities", name), context.report
    earlier = next(iter(context.facts.values()), None)
    in_game = earlier.in_game if earlier else _built_ins_used(context)
    facts = context.facts[name] = facts._replace(bases=context.family.bases.get(name, ()), in_game=in_game)
    drawn = ShapeSource() if source.shape is None else read_part(ShapeSource, source.shape, (*path, "shape"), report)
    look: dict[str, Any] = {"shape": Shape(type=drawn.type, size=drawn.size, color=drawn.color or entity.shape.color)}
    entity = with_tags_and_vars(name, source, entity, context)
    additions = resolve_additions(source.sprite_generators, has_sprite(source), (*path, "sprite_generators"), context)
    if not additions and (source.sprite is None or says(source.sprite, "auto")):
        context.without_own_sprite.add(name)
    if has_sprite(source):
        sprite, fitted = resolve_sprite(name, source.sprite, facts, (*path, "sprite"), context)
        look |= {"sprite": sprite, "sprite_generators": additions}
        look |= {"traced": True, "shape": fitted} if fitted and source.shape is None else {}
    return entity.model_copy(update=look)
