"""The whole graph, part by part."""

from collections.abc import Collection
from typing import Any

from gamekiln.graph import limits
from gamekiln.graph.checks.logic import check_logic
from gamekiln.graph.controls import BUILT_IN_NAMES
from gamekiln.graph.kit import Format
from gamekiln.graph.model import Controls, Game, Rule, Settings, Sound, TileColors
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report
from gamekiln.graph.resolve.components import check_group_references
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.controls import finish_controls, read_actions, read_by
from gamekiln.graph.resolve.levels import NamedLevel, Shared
from gamekiln.graph.resolve.media_files import resolve_music, resolve_sound
from gamekiln.graph.resolve.names import check_names
from gamekiln.graph.resolve.references import with_references
from gamekiln.graph.resolve.rules import CheckedRule, resolve_rules, rule_scope
from gamekiln.graph.resolve.screen import named_menus, with_cameras, with_hud, with_menus
from gamekiln.graph.resolve.shown import ShownReader
from gamekiln.graph.resolve.skin import resolve_tileset, with_skin
from gamekiln.graph.resolve.tables import resolve_tables
from gamekiln.graph.resolve.templates import check_family, with_templates
from gamekiln.graph.resolve.terrain import read_terrain, with_used_terrain
from gamekiln.graph.resolve.words import resolve_language, resolve_words
from gamekiln.graph.source import (
    GraphSource,
    MappingSource,
    OnewaySource,
    SettingsSource,
    SolidSource,
    TilesSource,
)
from gamekiln.graph.suggest import match, quote
from gamekiln.graph.versions import UPGRADE, why_newer

_COPIED_SETTINGS = Settings.model_fields.keys() - {"gravity", "tiles", "language", "level_select"}


def resolve_game(raw: Any, kit: Format, genres: Collection[str], context: Context) -> Game | None:
    """None if there is any error. `genres` are those of every kit."""
    report = context.report
    if newer := why_newer(raw, context.locator.graph.file):
        report.error("E_VERSION", ("gamekiln",), newer, UPGRADE)
        return None
    context.abilities, context.kit_vars = kit.abilities, kit.variables
    source = read_part(kit.graph_source, raw, (), report)
    if not isinstance(raw, dict) or not _within_limits(source, report):
        return None
    if not report.refused(("genre",)):
        genre = context.choose(source.genre, genres, "genre", ("genre",), "E_SCHEMA")
        context.genre = kit.genres.get(genre or "", context.genre)
    settings = read_part(SettingsSource, source.settings, ("settings",), report)
    context.settings = _resolve_settings(settings, context)
    game = _resolve_contents(source, settings, kit, context)
    return None if report.errors or report.incomplete else game


def _within_limits(source: GraphSource, report: Report) -> bool:
    return (
        report.within_limit(("entities",), len(source.entities), limits.ENTITIES, "entities")
        and report.within_limit(("levels",), len(source.levels or ()), limits.LEVELS, "levels")
        and report.within_limit(("sounds",), len(source.sounds), limits.SOUNDS, "sounds")
    )


def _resolve_settings(source: SettingsSource, context: Context) -> Settings:
    path = ("settings", "tiles")
    tiles = read_part(TilesSource, source.tiles, path, context.report)
    solid = read_part(SolidSource, tiles.solid, (*path, "solid"), context.report)
    oneway = read_part(OnewaySource, tiles.oneway, (*path, "oneway"), context.report)
    return Settings(
        gravity=context.genre.gravity if source.gravity is None else source.gravity,
        tiles=TileColors(solid=solid.color, top=solid.top, oneway=oneway.color),
        language=resolve_language(source.language, context.report),
        level_select=source.level_select or context.genre.level_select,
        **{name: getattr(source, name) for name in _COPIED_SETTINGS},
    )


def _check_levels_apart(levels: list[NamedLevel], context: Context) -> None:
    """A name that two files give to a level is told with both places."""
    first: dict[str, Path] = {}
    for name, _, path in levels if context.locator.parts else ():
        if (other := first.setdefault(name, path)) != path:
            message = f"there is already a level {quote(name)}, in {context.locator.where((*other, 'name'))}"
            context.report.error("E_NAME", (*path, "name"), message, "rename one of them")
            context.report.silence((*path, "name"))


def _resolve_contents(source: GraphSource, settings: SettingsSource, kit: Format, context: Context) -> Game | None:
    report = context.report
    raw_entities = {name: raw for name, raw in source.entities.items() if isinstance(raw, dict) or not is_remark(name)}
    raw_entities = {name: raw for name, raw in raw_entities.items() if name not in context.templates}
    presets = context.media.sound_presets()
    sound_names = {name: match(name, presets) or name for name in source.sounds}
    level_sources = kit.levels(source, context)
    _check_levels_apart(level_sources, context)
    check_names("entity", ((name, ("entities", name)) for name in raw_entities), report)
    check_names("sound", ((name, ("sounds", typed)) for typed, name in sound_names.items()), report)
    check_names("level", ((name, (*path, "name")) for name, _, path in level_sources), report)
    context.defined = {
        "entity": raw_entities,
        "sound": sorted({*presets, *sound_names.values()}),
        "level": [name for name, _, _ in level_sources],
    }
    context.defined["table"] = context.tables = resolve_tables(source.tables, context, kit.columns)
    sounds = {name: Sound(preset=name) for name in presets}
    sounds |= {name: resolve_sound(typed, source.sounds[typed], context) for typed, name in sound_names.items()}
    entities = {name: kit.entity(name, raw_entities[name], context) for name in sorted(raw_entities)}
    if report.refused(("entities",)) or report.refused(("menus",)):
        return None
    context.entities = entities
    read_terrain(source.terrain, context)
    if source.mapping is not None:
        context.mapping = read_part(MappingSource, source.mapping, ("mapping",), report)
    shared = Shared(
        entities,
        kit.cast(entities, context),
        kit.legend(source, entities, context),
        context.genre.theme if settings.scenery == "auto" else settings.scenery,
        resolve_music(settings.music, ("settings", "music"), context),
        resolve_tileset(settings.tileset, ("settings", "tileset"), context),
        kit.second_player(entities),
    )
    kit_actions = (*kit.actions, *context.genre.actions)
    actions = read_actions(source.actions, kit_actions, bool(shared.second_player), context)
    if not entities and report.errors:
        return None
    levels = [kit.level(name, level, shared, path, context) for name, level, path in level_sources]
    levels = with_references(levels, context)
    if start := _start_of_world(level_sources, context):
        levels.insert(0, levels.pop(start))
        level_sources.insert(0, level_sources.pop(start))
    looks = sorted({placement.look for level in levels for placement in level.placements if placement.look})
    levels = with_cameras(levels, level_sources, settings.camera, kit, context)
    game = Game(
        name=source.name,
        kit=kit.kit,
        genre=context.genre.name,
        side_view=context.genre.side_view,
        floor_is_wall=context.genre.floor_is_wall,
        player=shared.player,
        second_player=shared.second_player,
        controls=Controls(actions=tuple(actions.actions.values())),
        credits=tuple(source.credits),
        settings=context.settings,
        entities=entities,
        looks={key: context.looks[key] for key in looks},
        terrain=context.terrain,
        levels=tuple(levels),
        tables=context.tables,
        menus=named_menus(source, context),
        words=resolve_words(source.words, context.settings.language, kit.words, report),
        sounds=dict(sorted(sounds.items())),
        scripts={name: script.spec.file for name, script in sorted(context.library.own.items())},
    )
    game = kit.finish(game, source, context)
    check_group_references(game, context)
    scope = with_templates(rule_scope(game, context), game, context)
    shown = ShownReader(context)
    # An option's rule comes first, so that no other spends the money between the choice and the payment.
    game, rules = with_menus(game, source, scope, shown)
    rules += resolve_rules(source.rules, scope, ("rules",), report)
    level_rules = [resolve_rules(level.rules, scope, (*path, "rules"), report) for _, level, path in level_sources]
    levels = [
        level.model_copy(update={"rules": _texts(own)}) for level, own in zip(game.levels, level_rules, strict=True)
    ]
    game = game.model_copy(update={"rules": _texts(rules), "levels": tuple(levels)})
    game = with_hud(game, source, settings, [*rules, *(rule for own in level_rules for rule in own)], scope, shown)
    game = with_used_terrain(game, [each.parsed for own in (rules, *level_rules) for each in own], context)
    game = kit.join(game, rules, level_rules, context)
    check_family(game, context)
    of_kit = {*kit.used_actions(game), *(each.name for each in kit_actions if each.name not in BUILT_IN_NAMES)}
    of_rules = read_by([each.parsed for own in (rules, *level_rules) for each in own], (each for _, each in shown.read))
    game = game.model_copy(update={"controls": finish_controls(game, actions, of_kit, of_rules, context)})
    check_logic(game, rules, level_rules, shown.read, context)
    return with_skin(game, settings, level_sources, context)


def _start_of_world(levels: list[NamedLevel], context: Context) -> int:
    """An editor's order says nothing of where its world starts, so that is the first level with a player."""
    notes = [context.level_notes.get(each.name) for each in levels]
    if not (notes and (first := notes[0]) and first.lacks and first.place and first.place.join):
        return 0
    fitting = (each and each.place and each.place.file == first.place.file and not each.lacks for each in notes)
    return next((at for at, fits in enumerate(fitting) if fits), 0)


def _texts(rules: list[CheckedRule]) -> tuple[Rule, ...]:
    return tuple(each.rule for each in rules)
