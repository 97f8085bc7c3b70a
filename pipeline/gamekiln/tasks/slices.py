"""Each task's own part of the graph. `validate` cuts them, and a task is stale only when its slice differs.

A slice's keys are graph paths wherever possible, since `doit info` shows them.
"""

import json
from typing import Any

from pydantic import BaseModel

from gamekiln.assets.art.emblems.request import EMBLEM_PART
from gamekiln.assets.art.scenery.own_parallax import replaces_backdrop
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.assets.art.sprites.stage import sprite_look
from gamekiln.assets.art.ui.skin import skin_slices
from gamekiln.assets.audio.music import music_request
from gamekiln.graph.model import Game
from gamekiln.kits.registry import kit_of
from gamekiln.system.files import Files, digest
from gamekiln.tasks.pipeline import PLAYED_FROM, PROOF_PART

Slices = dict[str, dict[str, Any]]
"""By part; the stage's own task has the empty name."""


def cut(game: Game, files: Files) -> dict[str, Slices]:
    return {
        **asset_slices(game),
        "godot": _godot(game),
        "web": _web(game),
        "playtest": _playtest(game, files),
    }


def asset_slices(game: Game) -> dict[str, Slices]:
    scenes = kit_of(game).scenes()
    models = {name: dict(given) for name, given in scenes.models(game).items()}
    levels = {name: {"kit": game.kit, **given} for name, given in scenes.levels(game).items()}
    return {"sfx": _sfx(game), "sprites": _sprites(game), "models": models, "levels": levels}


def _sfx(game: Game) -> Slices:
    slices: Slices = {name: {f"sounds.{name}": _plain(sound)} for name, sound in game.sounds.items()}
    for level in game.levels:
        if request := music_request(game, level):
            slices[f"music.{request.key}"] = {"music": _plain(request)}
    return slices


def _sprites(game: Game) -> Slices:
    slices: Slices = {}
    for name, entity in game.drawn().items():
        if entity.sprite:
            drawn = entity.model_dump(mode="json", exclude={"components", "tags", "vars"})
            slices[name] = {f"entities.{name}": drawn, "look": _plain(sprite_look(game, name))}
    if not kit_of(game).scenes().has_scenery:
        return slices | skin_slices(game)
    for level in game.levels:
        request = scenery_request(game, level)
        slices[f"tiles.{request.key}"] = slices[f"backdrop.{request.key}"] = {"scenery": _plain(request)}
        slices |= {f"map.{page.key}": {"a map's art": page} for page in (level.art.pages if level.art else ())}
    shown = {scenery_request(game, level).key for level in game.levels if not replaces_backdrop(level)}
    for key in {scenery_request(game, level).key for level in game.levels} - shown:
        slices[f"backdrop.{key}"] = slices[f"backdrop.{key}"] | {"parallax": True}
    for name, group in kit_of(game).scenes().emblems(game).items():
        slices[EMBLEM_PART + name] = {
            "pictures": [each.model_dump(mode="json", exclude_defaults=True) for each in group]
        }
    return slices | skin_slices(game)


def _godot(game: Game) -> Slices:
    scenes = kit_of(game).scenes()
    return {"": _by_path(game)} | {level.name: _by_path(scenes.level_view(game, level)) for level in game.levels}


def _web(game: Game) -> Slices:
    return {"engine": {}, "": {"name": game.name, "settings": _plain(game.settings), "words": game.words}}


def _playtest(game: Game, files: Files) -> Slices:
    """The proof is joined from the levels' wins. A level that notices what is brought into it waits for the proof."""
    tester = kit_of(game).playtester(game, files)
    driver = {"kit": game.kit, "has win rates": tester.has_win_rates or game.settings.endless}
    played = {level.name: tester.play_slice(level) | driver for level in game.levels}
    if tester.plans_across_levels():
        for name, plan in _plain(tester.plan())["levels"].items():
            played[name]["the bots' plan"] = digest(json.dumps(plan).encode())
    later = {level.name for level in game.levels if tester.may_need_carried(level)}
    whole: dict[str, Any] = {f"how {name} plays": digest(json.dumps(each).encode()) for name, each in played.items()}
    following: Slices = {}
    for first, *others in tester.regions:
        played[first] |= {f"how {name} plays": whole[f"how {name} plays"] for name in others}
        following |= {name: {PLAYED_FROM: first, "after": [first]} for name in others}
        later |= {first} if later.intersection(others) and first != game.levels[0].name else set()
    before = [name for name in played if name not in later and name not in following]
    whole |= {"order of the levels": [*played], "after": before}
    return played | {name: played[name] | {"after": [PROOF_PART]} for name in later} | following | {PROOF_PART: whole}


def _by_path(game: Game) -> dict[str, Any]:
    levels: dict[str, Any] = {}
    for level in game.levels:
        levels[level.path if level.rows else f"levels.{level.name}"] = _plain(level)
    return game.model_dump(mode="json", exclude={"levels"}) | levels


def _plain(value: BaseModel) -> Any:
    return value.model_dump(mode="json")
