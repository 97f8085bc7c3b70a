"""Builds a graph into a project and a pack, with no doit, and runs it in the real engine."""

import json
from dataclasses import dataclass
from pathlib import Path

from gamekiln.engine.log import script_errors
from gamekiln.engine.pack import with_extras, write_pack
from gamekiln.engine.process import run_godot
from gamekiln.engine.project import project_files
from gamekiln.engine.toolchain import find_godot
from gamekiln.graph.model import Game
from gamekiln.kits.registry import kit_of
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data


def godot():
    return find_godot().command


def small_graph(**changes):
    """Walk right, take the coin, reach the exit."""
    hero = {"PlatformerMovement": {}, "PlayerInput": {}, "Health": {}, "Hurtbox": {}}
    return {
        "name": "Small",
        "genre": "platformer",
        "entities": {
            "Player": {"shape": {"type": "capsule", "size": [20, 30]}, "components": hero},
            "Coin": {"body": "area", "shape": {"type": "circle", "size": [14, 14]}, "components": {"Collectible": {}}},
            "Exit": {"body": "area", "components": {"TriggerZone": {}}},
        },
        "level": {
            "map": ["............", "............", "............", ".P...c....E.", "############"],
            "legend": {"#": "solid", "P": "Player", "c": "Coin", "E": "Exit"},
        },
        "rules": [{"on": "Exit.triggered", "do": "win()"}],
    } | changes


def make_assets(game, files, art=True):
    """What the stages before `godot` hand on. Without `art`, only the tiles and backdrop."""
    from gamekiln.assets.art.scenery.backdrop import backdrop_files
    from gamekiln.assets.art.scenery.request import scenery_request
    from gamekiln.assets.art.scenery.tileset import tileset_files
    from gamekiln.assets.art.ui.skin import skin_files, skin_slices
    from gamekiln.assets.maps.art.painting import page_files

    assets = {}
    for request in {scenery_request(game, level) for level in game.levels}:
        assets |= tileset_files(request, files) | backdrop_files(request)
    for given in skin_slices(game).values():
        assets |= skin_files(given, files)
    for page in {page for level in game.levels if level.art for page in level.art.pages}:
        assets |= page_files(page, files)
    if not art:
        return assets

    from gamekiln.assets.art.emblems.stage import emblem_files
    from gamekiln.assets.art.sprites.stage import sprite_files, sprite_look
    from gamekiln.assets.audio.music import music_files, music_request
    from gamekiln.assets.audio.sfx import sound_files

    for name, entity in game.drawn().items():
        if entity.sprite:
            assets |= sprite_files(name, entity, sprite_look(game, name), files)
    for group in kit_of(game).scenes().emblems(game).values():
        assets |= emblem_files(group, files)
    for name, sound in game.sounds.items():
        assets |= sound_files(name, sound, files)
    for request in {music_request(game, level) for level in game.levels} - {None}:
        assets |= music_files(request, files)
    return assets


def write_files(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@dataclass
class Built:
    game: Game
    diagnostics: list
    assets: dict
    project: dict
    pack: Path
    folder: Path

    def write_project(self):
        return write_files(self.folder / "godot", self.project)

    def run(self, script, *args, timeout=60, check=True):
        """Runs a driver: the source of a script that extends Node, or its res:// path. It must quit by itself."""
        pack = self.pack
        if not script.startswith("res://"):
            pack = self.folder / "driven.pck"
            pack.write_bytes(with_extras(self.pack.read_bytes(), (), {"test_driver.gd": script.encode()}))
            script = "res://test_driver.gd"
        return run_pack(pack, f"--driver={script}", *args, timeout=timeout, check=check)


def build(graph, folder, art=False, extras=(), files=None):
    """Without `art` the game has flat scenery, and no sprites, sounds or music."""
    folder = write_files(Path(folder), files or {})
    folder.mkdir(parents=True, exist_ok=True)
    sources = Files(folder)
    game, diagnostics = validate_data(graph, sources)
    assert game is not None, diagnostics
    if not art:
        flat = tuple(level.model_copy(update={"theme": "flat"}) for level in game.levels)
        game = game.model_copy(update={"levels": flat})
    assets = make_assets(game, sources, art)
    project = project_files(game, assets, sources, kit_of(game).scenes())
    pack = folder / "game.pck"
    pack.write_bytes(write_pack(project, extras))
    return Built(game, list(diagnostics), assets, project, pack, folder)


def run_pack(pack, *args, timeout=60, check=True):
    """With `check`, the run is stopped at its first script error, and that fails the test."""
    failed = []
    finished = run_godot(
        godot(),
        ["--main-pack", str(Path(pack).resolve()), "--fixed-fps", "60", "--", *args],
        timeout=timeout,
        on_line=lambda line: failed.append(line) if line.startswith("SCRIPT ERROR") else None,
        cancelled=lambda: check and bool(failed),
    )
    if check:
        assert not (script_errors(finished.log) or finished.timed_out), finished.log[:4000]
    return finished


def reports(finished):
    """The JSON of each line that a driver printed as `REPORT <json>`."""
    lines = finished.log.split("\n")
    return [json.loads(line.removeprefix("REPORT ")) for line in lines if line.startswith("REPORT ")]
