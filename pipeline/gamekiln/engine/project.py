"""The `godot` stage: a resolved game and its assets in, the files of an ordinary Godot project out."""

from collections.abc import Mapping

from gamekiln.assets.art.scenery.formats import read_tileset
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.assets.art.sprites.sheet import sheet_path
from gamekiln.assets.art.ui.sheets import ui_files
from gamekiln.assets.audio.music import music_key
from gamekiln.engine import layout
from gamekiln.engine.addon import addon_files, making_way
from gamekiln.engine.entities import Picture, sprite_frames
from gamekiln.engine.kit import Scenes
from gamekiln.engine.levels import tile_set
from gamekiln.engine.map_art import canvas_pixel_size
from gamekiln.engine.own_code import own_files, with_own_names
from gamekiln.engine.rules import rules_script
from gamekiln.engine.scene import Scene
from gamekiln.engine.screen import Screen
from gamekiln.engine.settings import editor_files, project_settings
from gamekiln.engine.text import Value, color, construct
from gamekiln.graph.manifest.load import load_library, load_manifest
from gamekiln.graph.model import Game, Level, Table
from gamekiln.system.files import Files, Outputs


def project_files(game: Game, assets: Mapping[str, bytes], files: Files, scenes: Scenes) -> Outputs:
    project = shared_files(game, assets, files, scenes)
    for level in game.levels:
        project |= level_files(game, level, assets, files, scenes)
    return project


def shared_files(game: Game, assets: Mapping[str, bytes], files: Files, scenes: Scenes) -> Outputs:
    """Everything but the levels' own files."""
    library = load_library(game.kit, files)
    manifest, own = library.manifest, with_own_names(own_files(game, files), library.replaced.values())
    project = making_way(addon_files(game.kit, any(level.room for level in game.levels)), own) | own
    # The stages' own descriptions of their pictures become scenes and resources here; the game never reads them.
    project |= {layout.asset(name): data for name, data in assets.items() if not name.endswith(".json")}
    ui = ui_files(game.settings.pixel_palette, game.skin)
    project |= {layout.asset(name): data for name, data in ui.items()}
    for key in sorted({scenery_request(game, level).key for level in game.levels if scenes.has_scenery}):
        project[layout.tile_set(key)] = tile_set(read_tileset(key, assets))
    drawn, sheets = game.drawn(), {}
    for name, entity in drawn.items():
        if entity.sprite and (data := assets.get(sheet_path(name))):
            sheets[name], project[layout.sprite_frames(name)] = sprite_frames(name, data)
    for name in game.entities:
        project[layout.entity_scene(name)] = scenes.entity(game, name, sheets.get(name), manifest)
    for key, look in game.looks.items():
        picture = Picture(key, drawn[key], sheets.get(key))
        project[layout.entity_scene(key)] = scenes.entity(game, look.entity, sheets.get(look.entity), manifest, picture)
    if game.rules:
        project[layout.GAME_RULES] = rules_script(game.rules, game, manifest)
    project |= scenes.files(game)
    screen = Screen(game, manifest, scenes)
    project |= screen.files(assets)
    project[layout.MAIN_SCENE] = _main_scene(game, assets, screen, scenes.own(game))
    project[layout.SETTINGS] = project_settings(game)
    return project | editor_files(assets)


def level_files(game: Game, level: Level, assets: Mapping[str, bytes], files: Files, scenes: Scenes) -> Outputs:
    """One level's scene and rules. They depend only on `level_view`, its scenery and the components' scripts."""
    game, manifest = scenes.level_view(game, level), load_manifest(game.kit, files)
    project = {layout.level_scene(level.name): scenes.level(game, level, assets, manifest)}
    if level.rules:
        project[layout.level_rules(level.name)] = rules_script(level.rules, game, manifest)
    return project


def _main_scene(game: Game, assets: Mapping[str, bytes], screen: Screen, own: Mapping[str, Value]) -> bytes:
    settings, controls = game.settings, game.controls
    scene = Scene()
    properties: dict[str, Value] = {
        "script": scene.load(layout.runtime_script("main")),
        "title": game.name,
        "side_view": game.side_view,
        "bottom_is_wall": game.floor_is_wall,
        "tile_size": settings.tile_size,
        "gravity": float(settings.gravity),
        "lives": settings.lives,
        "random_seed": settings.seed,
        "zoom": float(settings.zoom),
        "player": game.player,
        "second_player": game.second_player or None,
        "actions": {each.name: each.model_dump(exclude={"name"}, exclude_defaults=True) for each in controls.actions},
        "used_actions": controls.used,
        "uses_pointer": controls.pointer or None,
        "entities": {name: layout.res(layout.entity_scene(name)) for name in game.entities},
        "levels": {level.name: layout.res(layout.level_scene(level.name)) for level in game.levels},
        "rooms": {x.name: {"entries": [*x.named], "has_start": x.has_start} for x in game.levels if x.room} or None,
        "rules": layout.res(layout.GAME_RULES) if game.rules else None,
        "tags": game.tags() or None,
        "tables": {name: _rows(table) for name, table in game.tables.items()} or None,
        "menus": screen.menus or None,
        "look": {
            **screen.look(),
            "credits": game.credits,
            "music": {level.name: _audio(f"music/{music_key(game, level)}", assets) for level in game.levels},
            "pixel_palette": settings.pixel_palette,
            "pixel_size": canvas_pixel_size(game),
            "sounds": {name: _audio(f"sounds/{name}", assets) for name in sorted(game.sounds)},
            "viewport": construct("Vector2i", settings.viewport),
        },
        "own": own or None,
    }
    scene.node("Main", "Node2D", None, properties)
    return scene.encode()


def _rows(table: Table) -> Value:
    colors = [name for name, column in table.columns.items() if column.type == "color"]

    def colored(cell: str | list[str]) -> Value:
        return color(cell) if isinstance(cell, str) else [color(each) for each in cell]

    return [dict(sorted((row | {name: colored(row[name]) for name in colors}).items())) for row in table.rows]


def _audio(stem: str, assets: Mapping[str, bytes]) -> str:
    """The path of a sound or a track, or "" for silence."""
    return next(
        (layout.res(layout.asset(stem + suffix)) for suffix in layout.AUDIO_SUFFIXES if stem + suffix in assets), ""
    )
