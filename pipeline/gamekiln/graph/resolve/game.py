"""The whole graph, part by part."""

from typing import Any

from gamekiln.files import Files
from gamekiln.graph import limits
from gamekiln.graph.checks.cast import check_cast
from gamekiln.graph.checks.logic import check_logic
from gamekiln.graph.genres import registry
from gamekiln.graph.manifest.load import Library
from gamekiln.graph.model import Game, Settings, Sound, TileColors
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report
from gamekiln.graph.resolve.context import Context, Media
from gamekiln.graph.resolve.entities import resolve_entity
from gamekiln.graph.resolve.legend import resolve_legend
from gamekiln.graph.resolve.levels import Shared, resolve_level
from gamekiln.graph.resolve.media_files import resolve_music, resolve_sound, resolve_tileset
from gamekiln.graph.resolve.names import check_names
from gamekiln.graph.resolve.rules import resolve_rules
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.source import (
    GraphSource,
    LevelSource,
    MappingSource,
    OnewaySource,
    SettingsSource,
    SolidSource,
    TilesSource,
)
from gamekiln.graph.suggest import match
from gamekiln.graph.versions import UPGRADE, why_newer

_COPIED_SETTINGS = Settings.model_fields.keys() - {"gravity", "tiles"}


def resolve_game(
    raw: Any, files: Files, file: str, media: Media, library: Library, report: Report, run_generators: bool
) -> Game | None:
    """None if there is any error."""
    if newer := why_newer(raw, file):
        report.error("E_VERSION", ("gamekiln",), newer, UPGRADE)
        return None
    source = read_part(GraphSource, raw, (), report)
    if not isinstance(raw, dict) or not _within_limits(source, report):
        return None
    context = Context(files, file, media, library, report, registry.genre(registry.names()[0]), run_generators)
    if not report.refused(("genre",)):
        genre = context.choose(source.genre, registry.names(), "genre", ("genre",), "E_SCHEMA")
        context.genre = registry.genre(genre) if genre else context.genre
    settings = read_part(SettingsSource, source.settings, ("settings",), report)
    context.settings = _resolve_settings(settings, context)
    game = _resolve_contents(source, settings, context)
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
        **{name: getattr(source, name) for name in _COPIED_SETTINGS},
    )


def _level_sources(source: GraphSource, report: Report) -> list[tuple[str, LevelSource, Path]]:
    if source.level is not None and source.levels is not None:
        report.error("E_SCHEMA", ("level",), "a graph has `level` or `levels`, not both", "move this into `levels`")
    if source.levels is None and source.level is None:
        if not report.refused(("levels",)):
            report.error("E_SCHEMA", ("level",), "'level' is missing", "add `level`, or a list of `levels`")
        return []
    found: list[tuple[str, LevelSource, Path]] = []
    for at, raw in enumerate(source.levels or [source.level]):
        path: Path = ("levels", at) if source.levels else ("level",)
        level = read_part(LevelSource, raw, path, report)
        found.append((level.name or (f"level{at + 1}" if source.levels else "main"), level, path))
    return found


def _resolve_contents(source: GraphSource, settings: SettingsSource, context: Context) -> Game | None:
    report = context.report
    raw_entities = {name: raw for name, raw in source.entities.items() if isinstance(raw, dict) or not is_remark(name)}
    presets = context.media.sound_presets()
    sound_names = {name: match(name, presets) or name for name in source.sounds}
    level_sources = _level_sources(source, report)
    check_names("entity", ((name, ("entities", name)) for name in raw_entities), report)
    check_names("sound", ((name, ("sounds", typed)) for typed, name in sound_names.items()), report)
    check_names("level", ((name, (*path, "name")) for name, _, path in level_sources), report)
    context.defined = {
        "entity": raw_entities,
        "sound": sorted({*presets, *sound_names.values()}),
        "level": [name for name, _, _ in level_sources],
    }
    sounds = {name: Sound(preset=name) for name in presets}
    sounds |= {name: resolve_sound(typed, source.sounds[typed], context) for typed, name in sound_names.items()}
    juicy = settings.juice == "default"
    entities = {name: resolve_entity(name, raw_entities[name], juicy, context) for name in sorted(raw_entities)}
    if report.refused(("entities",)):
        return None
    context.entities = entities
    if source.mapping is not None:
        context.mapping = read_part(MappingSource, source.mapping, ("mapping",), report)
    check_cast(entities, context)
    shared = Shared(
        entities,
        resolve_legend(source.legend, entities, ("legend",), context),
        context.genre.theme if settings.scenery == "auto" else settings.scenery,
        resolve_music(settings.music, ("settings", "music"), context),
        resolve_tileset(settings.tileset, ("settings", "tileset"), context),
    )
    if not entities:
        return None
    components = {name: entity.components for name, entity in entities.items()}
    scope = Scope(context.library.manifest, components, sounds, context.defined["level"], doubtful=context.doubtful)
    rules = resolve_rules(source.rules, scope, ("rules",), report)
    levels, level_rules = [], []
    for name, level, path in level_sources:
        level_rules.append(resolve_rules(level.rules, scope, (*path, "rules"), report))
        own = tuple(each.rule for each in level_rules[-1])
        levels.append(resolve_level(name, level, shared, path, context).model_copy(update={"rules": own}))
    game = Game(
        name=source.name,
        genre=context.genre.name,
        credits=tuple(source.credits),
        settings=context.settings,
        entities=entities,
        levels=tuple(levels),
        rules=tuple(each.rule for each in rules),
        sounds=dict(sorted(sounds.items())),
        scripts={name: script.spec.file for name, script in sorted(context.library.own.items())},
    )
    check_logic(game, rules, level_rules, context)
    return game
