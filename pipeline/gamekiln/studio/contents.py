"""What a game holds, as the desks show it: entities, settings, sounds, and the patches laid over them."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args
from urllib.parse import quote

from gamekiln.assets.art.sprites.sheet import Point, Sheet, image_path, parse_sheet, sheet_path
from gamekiln.assets.audio.music import music_key
from gamekiln.design.owned import is_part_of_level, patch_of
from gamekiln.graph import patches
from gamekiln.graph.kit import Format
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Entity, Game
from gamekiln.graph.patches import OVERRIDES, TUNING
from gamekiln.graph.placing import cell_position
from gamekiln.graph.source import SettingsSource
from gamekiln.kits.design import KitDesign
from gamekiln.kits.editor import Editor
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.kit import Playtester
from gamekiln.studio.fields import Field, fields_of
from gamekiln.studio.guard import Refusal
from gamekiln.studio.overrides import Setting
from gamekiln.studio.sources import Sources, Versions
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import digest


@dataclass(frozen=True)
class Picture:
    sheet: Sheet
    url: str
    outline: tuple[Point, ...]


@dataclass(frozen=True)
class EntityView:
    entity: Entity
    picture: Picture | None
    depth: float
    """Pixels from the top of a cell down to its centre, when it is placed there."""
    placed: int
    placed_with_own_values: int
    request: str
    """An example of a tweak to it."""
    portrait: str = ""
    look: str = ""
    """In a kit with no sprites, the URL of a picture of it, and what that shows."""
    is_implied: bool = False


@dataclass(frozen=True)
class SoundView:
    name: str
    kind: Literal["sound", "music"]
    source: str
    url: str | None


@dataclass(frozen=True)
class PatchEntry:
    path: tuple[str, ...]
    value: Any
    reason: str


@dataclass
class GameView:
    """From the last good build, and empty if there has been none."""

    versions: Versions
    overrides: list[PatchEntry]
    tuning: list[PatchEntry]
    is_built: bool = False
    player: str | None = None
    second_player: str = ""
    """Empty for a game with no avatar."""
    has_audit: bool = False
    has_reach: bool = False
    has_win_rates: bool = True
    is_endless: bool = False
    has_sprites: bool = True
    requests: tuple[str, ...] | None = None
    """Examples of tweaks. None if words cannot change this kind of game."""
    first_components: list[str] = field(default_factory=list)
    folded_components: tuple[str, ...] = ()
    levels: dict[str, str] = field(default_factory=dict)
    """Titles by name."""
    entities: dict[str, EntityView] = field(default_factory=dict)
    looks: dict[str, EntityView] = field(default_factory=dict)
    """Entities as placements with a sprite or a colour of their own draw them."""
    manifest: Manifest = field(default_factory=dict)
    settings: list[Field] = field(default_factory=list)
    sounds: list[SoundView] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)


def describe(sources: Sources, game: Game | None) -> GameView:
    view = GameView(sources.versions(OVERRIDES, TUNING), _entries(sources, OVERRIDES), _entries(sources, TUNING))
    if game:
        used = {name for entity in game.entities.values() for name in entity.components}
        view.manifest = {name: spec for name, spec in load_manifest(game.kit, sources.files).items() if name in used}
        kit = kit_of(game)
        design, format = kit.design(), kit.format()
        view.is_built, view.player, view.requests = True, game.player, design.requests if design else None
        view.second_player = game.second_player
        view.has_audit = type(format).audit is not Format.audit
        view.has_reach = type(kit.playtester(game)).reachable_area is not Playtester.reachable_area
        view.has_win_rates = kit.playtester(game).has_win_rates and not game.settings.endless
        view.is_endless = game.settings.endless
        view.first_components, view.folded_components = [each.movement for each in kit.genres.values()], format.implied
        view.levels = {level.name: level.title for level in game.levels}
        editor = kit.editor()
        view.has_sprites = editor.has_sprites
        view.entities = {name: _entity(sources, game, name, design, editor) for name in game.entities}
        drawn = game.drawn()
        view.looks = {
            key: replace(view.entities[look.entity], entity=drawn[key], picture=_picture(sources, key, drawn[key]))
            for key, look in game.looks.items()
        }
        settings = set(get_args(Setting)) - set(editor.idle_settings)
        view.settings = fields_of(SettingsSource, game.settings.model_dump(include=settings))
        view.sounds = _sounds(sources, game)
        view.tables = list(game.tables)
    return view


def _entries(sources: Sources, name: str) -> list[PatchEntry]:
    with suppress(GamekilnError):  # The build reports a file that cannot be read.
        patch, changes = patch_of(sources.read(name) or b""), patches.read_changes(sources.files, name)
        return [PatchEntry(*x) for x in changes if x.path[-1] == "map" or not is_part_of_level(patch, x.path)]
    return []


def _entity(sources: Sources, game: Game, name: str, design: KitDesign | None, editor: Editor) -> EntityView:
    placed = [each for level in game.levels for each in level.placements if each.entity == name]
    picture = _picture(sources, name, game.entities[name])
    special = sum(bool(each.components) for each in placed)
    request = design.request_for(game.entities[name]) if design else ""
    entity = game.entities[name]
    view = EntityView(entity, picture, cell_position(game, name, 0, 0)[1], len(placed), special, request)
    if editor.has_sprites:
        return view
    look, asset = editor.look(entity)
    version = digest(entity.model_dump_json(include={"own", "shape"}).encode() + _asset(sources, asset))[:12]
    portrait = f"entities/{quote(name)}/portrait?v={version}"
    return replace(view, portrait=portrait, look=look, is_implied=editor.is_implied(entity))


def _asset(sources: Sources, path: str) -> bytes:
    return (path and sources.read(f"build/assets/{path}")) or b""


def portrait(sources: Sources, game: Game | None, name: str) -> bytes:
    if game is None or name not in game.entities or (editor := kit_of(game).editor()).has_sprites:
        raise Refusal(404, "no such entity has been built")
    asset = editor.look(game.entities[name])[1]
    return editor.portrait(game.entities[name], {asset: data} if (data := _asset(sources, asset)) else {})


def _picture(sources: Sources, name: str, entity: Entity) -> Picture | None:
    description = sources.read(f"build/assets/{sheet_path(name)}")
    if not (entity.sprite and description and (url := _asset_url(sources, image_path(name)))):
        return None
    sheet = parse_sheet(description)
    return Picture(sheet, url, sheet.outline())


def _sounds(sources: Sources, game: Game) -> list[SoundView]:
    def url(stem: str) -> str | None:
        return next(filter(None, (_asset_url(sources, stem + end) for end in (".wav", ".ogg", ".mp3"))), None)

    sounds = [
        SoundView(name, "sound", sound.file or "synthesized", url(f"sounds/{name}"))
        for name, sound in game.sounds.items()
    ]
    for level in game.levels:
        source = {"auto": f"composed for the {level.theme} theme", "none": "silent"}.get(level.music, level.music)
        sounds.append(SoundView(level.name, "music", source, url(f"music/{music_key(game, level)}")))
    return sounds


def _asset_url(sources: Sources, path: str) -> str | None:
    data = sources.read(f"build/assets/{path}")
    return None if data is None else f"built/assets/{path}?v={digest(data)[:12]}"
