"""A brief and a seed make a graph, the same one every time, with rough versions that are quick to build."""

import copy
import string
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any

from gamekiln.assets.art import catalog
from gamekiln.graph.model import EMPTY, ONEWAY, SOLID, GeneratedSprite, Settings
from gamekiln.graph.versions import VERSION
from gamekiln.kits.action.design import goals, names
from gamekiln.kits.action.design.brief import Brief, Layout
from gamekiln.kits.action.design.cast import cast_of
from gamekiln.kits.action.design.genres import recipe
from gamekiln.kits.action.design.normalize import normalize
from gamekiln.kits.action.design.recipe import Recipe
from gamekiln.kits.action.design.sketch import Cell, CrowdedError, Fixture, Sketch, populate
from gamekiln.kits.design import FINISHED, Assembly, Check, fields_of
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_ATTEMPTS = 24
_COMFORTABLE = 0.88
"""The share of the player's longest jump that a new level may ask for."""
_FOES_PER_SECTION, _PICKUPS_PER_SECTION = 3, 8
_ROOMY = {"short": 4, "medium": 7, "long": 10}
_SYMBOLS = {
    names.PLAYER: "P", names.EXIT: "E", names.SPIKES: "^", names.HEALING: "+", names.CHECKPOINT: "F",
    names.SPRING: "J", names.LIFT: "M", names.LEDGE: "~", names.LADDER: "H", names.LOCK: "L", names.KEY: "K",
}  # fmt: skip
_GAMEPLAY = 1
_FOR_MOVING = (names.PLAYER, names.SPRING, names.LIFT, names.LEDGE, names.LADDER, "solid", "oneway")


def assemble(check: Check, brief: Brief, seed: int = 0, layer: int = FINISHED, kept: Layout | None = None) -> Assembly:
    """`kept` is tried first, and holds unless the game could not then be won."""
    whole = _search(check, Brief.model_validate(fields_of(brief)), seed, kept)
    return whole._replace(graph=_at_layer(whole.graph, layer))


@lru_cache(maxsize=8)  # Each layer of a game needs the same search.
def _search(check: Check, written: Brief, seed: int, kept: Layout | None) -> Assembly:
    brief, repairs = normalize(fields_of(written))
    notes = [f"built with a repair: {repair}" for repair in repairs]
    genre, problem = recipe(brief.genre), ""
    if kept and not _fits(kept, brief, genre):
        kept = None
    for layout in [*filter(None, [kept]), *_fresh_layouts(brief, genre)]:
        try:
            graph, problem = _attempt(check, brief, genre, seed, layout)
        except CrowdedError:
            problem = "there is no room for so many foes and pickups"
        if not problem:
            return Assembly(graph, layout, notes)
        if layout is kept:
            notes.append(f"the brief's levels are laid out anew: in the old ones {problem}")
    raise GamekilnError(
        f"no level could be made for this brief: {problem}", "in brief.json, lower the counts or change the seed"
    )


def _fits(kept: Layout, brief: Brief, genre: Recipe) -> bool:
    """Not if the genre has changed since: levels with jumps need at least a step of one tile."""
    return len(kept.reach) > 1 if genre.reach(brief, 1) else not kept.reach


def _fresh_layouts(brief: Brief, genre: Recipe) -> Iterator[Layout]:
    foes = sum(enemy.count for enemy in brief.enemies)
    crowd = max(foes // _FOES_PER_SECTION, brief.collectible.count // _PICKUPS_PER_SECTION)
    for attempt in range(_ATTEMPTS):
        yield Layout(
            attempt=attempt,
            reach=genre.reach(brief, _COMFORTABLE),
            difficulty=brief.difficulty,
            arena=brief.goal == "survive" and attempt < _ATTEMPTS // 2,
            extra=max(0, crowd - _ROOMY[brief.length]) + attempt // 6,
        )


def _attempt(check: Check, brief: Brief, genre: Recipe, seed: int, layout: Layout) -> tuple[dict[str, Any], str]:
    """The graph, and what is wrong with it, if anything."""
    levels = []
    for index in range(brief.levels):
        is_last = index == brief.levels - 1
        here = brief if is_last else _without_boss(brief)
        easier = layout.model_copy(update={"difficulty": max(1, layout.difficulty - (brief.levels - index) // 2)})
        sketch = genre.sketch(here, easier, Random(f"{seed} {layout.attempt} {index}"))
        # The audit gives the player the benefit of every doubt, so it cannot be left to find this.
        if not all(jump.is_within(genre.reach(brief, 1)) for jump in sketch.jumps):
            return {}, "a jump is now too long or too high"
        levels.append((sketch, populate(sketch, here, is_last, genre.facts.side_view), here))
    graph = _graph(brief, genre, seed, levels)
    # This package's folder stands in for the game's: a brief uses none of a game's own files.
    found = check(graph, Files(Path(__file__).parent)).diagnostics
    return graph, found[0].message if found else ""


def _without_boss(brief: Brief) -> Brief:
    """Where it is the only foe and foes are the goal, the levels before it are won by their exits."""
    troops = tuple(enemy for enemy in brief.enemies if not enemy.boss)
    is_aimless = not troops and (
        brief.goal == "defeat_all" or (brief.goal == "score_target" and not brief.collectible.count)
    )
    return brief.model_copy(update={"enemies": troops, "goal": "reach_exit" if is_aimless else brief.goal})


def _graph(
    brief: Brief, genre: Recipe, seed: int, levels: list[tuple[Sketch, dict[Cell, Fixture], Brief]]
) -> dict[str, Any]:
    placed = {fixture.entity for _, fixtures, _ in levels for fixture in fixtures.values()}
    cast = cast_of(brief, genre, placed, goals.scoring_of(brief).pickup)
    symbols = _symbols([name for name in cast if name in placed], brief)
    scenery = brief.palette if brief.scenery == "auto" else brief.scenery
    graph: dict[str, Any] = {
        "gamekiln": VERSION,
        "name": brief.title,
        "genre": brief.genre,
        "settings": {"scenery": scenery, "lives": brief.player.lives, "difficulty": brief.difficulty, "seed": seed},
        "entities": cast,
    }
    legend = {SOLID: "solid", ONEWAY: "oneway"} | {symbol: name for name, symbol in symbols.items()}
    maps = [_level(sketch, fixtures, symbols) for sketch, fixtures, _ in levels]
    rules = [goals.level_rules(here, index) for index, (_, _, here) in enumerate(levels)]
    if len(levels) == 1:
        return graph | {"level": {"legend": legend} | maps[0], "rules": goals.game_rules(brief) + rules[0]}
    named = [
        {"name": f"level{at + 1}", "title": f"Level {at + 1}", **each, "rules": rules[at]}
        for at, each in enumerate(maps)
    ]
    return graph | {"legend": legend, "levels": named, "rules": goals.game_rules(brief)}


def _symbols(placed: list[str], brief: Brief) -> dict[str, str]:
    known = _SYMBOLS | {brief.collectible.name: "*"}
    symbols = {name: known[name] for name in placed if name in known}
    for name in placed:
        if name not in symbols:
            letters = filter(str.isalpha, name.lower() + string.ascii_lowercase)
            symbols[name] = next(letter for letter in letters if letter not in symbols.values())
    return symbols


def _level(sketch: Sketch, fixtures: dict[Cell, Fixture], symbols: dict[str, str]) -> dict[str, Any]:
    rows = [list(row) for row in sketch.grid]
    for (column, row), fixture in fixtures.items():
        rows[row][column] = symbols[fixture.entity]
    placements = [
        {"at": [*cell], "components": each.components} for cell, each in sorted(fixtures.items()) if each.components
    ]
    return {"map": ["".join(row) for row in rows]} | ({"placements": placements} if placements else {})


def _at_layer(finished: dict[str, Any], layer: int) -> dict[str, Any]:
    """Every layer has the same terrain, and bodies of the same size."""
    graph = copy.deepcopy(finished)
    if layer < FINISHED:
        _remove_art(graph)
    if layer < _GAMEPLAY:
        _remove_gameplay(graph)
    return graph


def _remove_art(graph: dict[str, Any]) -> None:
    graph["settings"] |= {"scenery": "flat", "tile_style": "flat", "juice": "none", "music": "none"}
    for entity in graph["entities"].values():
        sprite = GeneratedSprite.model_validate(entity.pop("sprite")["generate"])
        entity["shape"] = catalog.body_shape(sprite, Settings(), "body" not in entity).model_dump(mode="json")
        entity.pop("juice", None)


def _remove_gameplay(graph: dict[str, Any]) -> None:
    graph["entities"] = {name: entity for name, entity in graph["entities"].items() if name in _FOR_MOVING}
    for component in ("Weapon", "Aim", "Stomp"):
        graph["entities"][names.PLAYER]["components"].pop(component, None)
    levels = graph.get("levels") or [graph["level"]]
    legend = graph.get("legend") or graph["level"]["legend"]
    gone = [symbol for symbol, meaning in legend.items() if meaning not in _FOR_MOVING]
    for symbol in gone:
        del legend[symbol]
    for level in levels:
        level["map"] = [row.translate(dict.fromkeys(map(ord, gone), EMPTY)) for row in level["map"]]
        level["placements"] = [each for each in level.get("placements", ()) if "MovingPlatform" in each["components"]]
        level.pop("rules", None)
    graph["rules"] = []
