"""The table of terrain: the built-in kinds of tile, and what a graph's `terrain` adds or changes."""

import re
import string
import zlib
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from gamekiln.graph import limits
from gamekiln.graph.model import PLAIN_TERRAIN, Game, TerrainKind
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.names import PATTERNS
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.analysis import possible_values
from gamekiln.graph.rules.values import text
from gamekiln.graph.source import Color, FileName, Flag, Int, Number, Source, part
from gamekiln.graph.suggest import closest, did_you_mean, fold, match, quote

BLOWS = ("shot", "melee", "head", "dash")
"""The ways in which a player breaks a tile."""
_SHAPES: dict[str, Any] = {"solid": False, "oneway": False, "stops_feet": False, "slope": None}
"""A kind has one of these at most."""
_BELT = 90
_BUILT_IN: dict[str, tuple[str, dict[str, Any]]] = {
    "slope_up": ("/", {"slope": (0, 1)}),
    "slope_down": ("`", {"slope": (1, 0)}),
    "slope_up_low": ("(", {"slope": (0, 0.5)}),
    "slope_up_high": ("[", {"slope": (0.5, 1)}),
    "slope_down_high": ("]", {"slope": (1, 0.5)}),
    "slope_down_low": (")", {"slope": (0.5, 0)}),
    "ice": ("_", {"solid": True, "grip": 0.12}),
    "conveyor_left": ("<", {"solid": True, "push": (-_BELT, 0)}),
    "conveyor_right": (">", {"solid": True, "push": (_BELT, 0)}),
    "conveyor_up": ("^", {"solid": True, "push": (0, -_BELT)}),
    "conveyor_down": (",", {"solid": True, "push": (0, _BELT)}),
    "water": ("~", {"swim": True, "speed": 0.6, "grip": 0.5}),
    "deep_water": ("&", {"stops_feet": True}),
    "pit": ("@", {"stops_feet": True}),
    "thorns": ("!", {"damage": 1}),
    "lava": ("$", {"damage": 999, "speed": 0.5}),
    "breakable": ("%", {"solid": True, "hit_points": 1}),
}
NAMES = (*(kind.name for kind in PLAIN_TERRAIN.values()), *_BUILT_IN)
_FLOORS = ("ice", "conveyor_left", "conveyor_right", "conveyor_up", "conveyor_down")
_ONLY_FROM_ABOVE = {
    "conveyor_up": 'for an updraught, define a kind with "push": [0, -200]',
    "conveyor_down": 'for a downdraught, define a kind with "push": [0, 200]',
    "deep_water": 'use "water", which is swum in',
    "pit": "leave a hole in the floor",
}
_OWN_CHARACTERS = string.ascii_letters + string.digits + "+-:;?|"

Height = Annotated[Number, Field(ge=0, le=1)]
Speed = Annotated[Number, Field(ge=-2000, le=2000)]
KindName = Annotated[str, part("terrain_name")]


class KindSource(Source):
    extends: KindName | None = Field(None, description="The kind to start from.")
    solid: Flag | None = Field(None, description="It stops bodies, shots and sight.")
    oneway: Flag | None = Field(None, description="It can be stood on, and jumped through from below.")
    stops_feet: Flag | None = Field(None, description="It stops bodies, but not shots, sight or flyers.")
    slope: tuple[Height, Height] | None = Field(
        None, description="The ground's height at the cell's left and right, from 0 to 1."
    )
    swim: Flag | None = Field(None, description="Bodies swim in it.")
    speed: Annotated[Number, Field(ge=0.05, le=4)] | None = Field(None, description="Multiplies top speed.")
    grip: Annotated[Number, Field(ge=0.01, le=4)] | None = Field(
        None, description="Multiplies how fast a body gains speed and stops."
    )
    push: tuple[Speed, Speed] | None = Field(None, description="Carries bodies right and down, in px/s.")
    damage: Annotated[Int, Field(ge=0, le=999)] | None = Field(None, description="The health that a touch takes.")
    hurts: Literal["players", "all"] | None = Field(None, description="Whom it does damage to.")
    hit_points: Annotated[Int, Field(ge=0, le=999)] | None = Field(
        None, description="The damage that breaks it. With 0 nothing does."
    )
    becomes: KindName | None = Field(None, description="What it leaves when it breaks.")
    broken_by: Annotated[list[Annotated[str, part("breaker")]], Field(max_length=64, fail_fast=True)] | None = Field(
        None, description="Any of `shot`, `melee`, `head` and `dash`, and names of entities or tags."
    )
    art: Annotated[str, part("terrain_art")] | None = Field(None, description="The built-in kind that it is drawn as.")
    color: Color | None = Field(None, description="Its main colour.")
    picture: FileName | None = Field(None, description="An image of one cell, in place of the built-in drawing.")


def built_in_kinds(side_view: bool) -> dict[str, TerrainKind]:
    """By character. From above, what is a block to stand on is floor."""
    kinds = dict(PLAIN_TERRAIN)
    for name, (character, row) in _BUILT_IN.items():
        floor = {"solid": False} if name in _FLOORS and not side_view else {}
        kinds[character] = TerrainKind.model_validate({"name": name, "art": name, **row, **floor})
    return kinds


def read_terrain(raw: dict[str, Any], context: Context) -> None:
    """Fills in every kind that the graph may name. The entities have been read."""
    report, path = context.report, ("terrain",)
    if "terrain" not in context.abilities:
        if raw:
            hint = "remove it; in this genre a cell is solid or empty, and all else is an entity"
            report.error("E_SCHEMA", path, "this genre has no kinds of terrain", hint, key=True)
        return
    context.terrain = built_in_kinds(context.genre.side_view)
    raw = {name: each for name, each in raw.items() if isinstance(each, dict) or not is_remark(name)}
    if raw and report.within_limit(path, len(raw), limits.TERRAIN_KINDS, "kinds of terrain"):
        _Reader(raw, context).read()


class _Reader:
    def __init__(self, raw: dict[str, Any], context: Context) -> None:
        self._context, self._report = context, context.report
        self._built_in = {kind.name: kind for kind in context.terrain.values()}
        self._written: dict[str, tuple[KindSource, Path]] = {}
        self._done: dict[str, TerrainKind] = {}
        for typed, each in raw.items():
            name, path = match(typed, NAMES) or typed, ("terrain", typed)
            if problem := self._why_not(name):
                self._report.error("E_NAME", path, *problem, key=True)
            self._written.setdefault(name, (read_part(KindSource, each, path, self._report), path))
        self._names = [*dict.fromkeys([*NAMES, *self._written])]

    def read(self) -> None:
        table = self._context.terrain
        characters = {kind.name: character for character, kind in table.items()}
        for name in sorted(self._written):
            # From the name, so that a new kind leaves the rows of the levels that lack it as they were.
            start = zlib.crc32(name.encode(errors="replace")) % len(_OWN_CHARACTERS)
            free = (each for each in _OWN_CHARACTERS[start:] + _OWN_CHARACTERS if each not in table)
            table[characters.get(name) or next(free)] = self._kind(name, ())
        self._context.listed_terrain = set(self._written)

    def _why_not(self, name: str) -> tuple[str, str] | None:
        if not re.fullmatch(PATTERNS["entity"], name) or fold(name) == "ignore":
            return f"{quote(name)} is not a usable name for terrain", "use up to 64 English letters, digits and _"
        if other := match(name, self._written):
            return f"there is already a kind of terrain {quote(other)}", "keep one of them"
        if name in self._context.entities:
            return f"a legend could not tell this from the entity {quote(name)}", "rename one of them"
        return None

    def _kind(self, name: str, heirs: tuple[str, ...]) -> TerrainKind:
        if name not in self._written:
            return self._built_in[name]
        if name not in self._done:
            source, path = self._written[name]
            self._done[name] = self._changed(self._base(name, source, path, heirs), name, source, path)
        return self._done[name]

    def _base(self, name: str, source: KindSource, path: Path, heirs: tuple[str, ...]) -> TerrainKind:
        blank, place = self._built_in.get(name, self._built_in["empty"]), (*path, "extends")
        base = source.extends and self._context.choose(source.extends, self._names, "terrain", place, "E_EXTENDS")
        if not base or (base == name and name in self._built_in):
            return blank
        if base in (*heirs, name):
            circle = " extends ".join([*(*heirs, name)[(*heirs, name).index(base) :], base])
            self._report.error("E_EXTENDS", place, circle, "remove one of these")
            return blank
        return self._kind(base, (*heirs, name))

    def _changed(self, base: TerrainKind, name: str, source: KindSource, path: Path) -> TerrainKind:
        context = self._context
        given = source.model_dump(exclude_none=True, exclude={"extends"})
        if shapes := [key for key in _SHAPES if given.get(key)]:
            given |= _SHAPES | {shapes[-1]: given[shapes[-1]]}
        if len(shapes) > 1 and shapes != ["solid", "slope"]:
            message = f"a kind cannot have both {shapes[0]} and {shapes[1]}"
            self._report.error("E_TERRAIN", (*path, shapes[1]), message, "keep one of them", key=True)
        for key, choices in (("becomes", self._names), ("art", NAMES)):
            if key in given:
                chosen = context.choose(given[key], choices, "terrain", (*path, key), "E_REFERENCE")
                given[key] = chosen or getattr(base, key)
        if "broken_by" in given:
            found = (self._breaker(word, (*path, "broken_by", at)) for at, word in enumerate(given["broken_by"]))
            given["broken_by"] = tuple(sorted(set(filter(None, found))))
        if "picture" in given:
            given["picture"] = context.existing_file(given["picture"], (*path, "picture"))
            if given["picture"]:
                with context.blaming((*path, "picture")):
                    context.media.check_cell_picture(given["picture"], context.settings.tile_size, context.files)
        kind = base.model_copy(update=given | {"name": name})
        if "art" not in given and name not in self._built_in and (base.art == "empty" or _shape(kind) != _shape(base)):
            is_icy_slope = kind.slope and base.art == "ice"
            kind = kind if is_icy_slope else kind.model_copy(update={"art": self._art_for(kind)})
        self._check(kind, source, path)
        return kind

    def _breaker(self, word: str, path: Path) -> str | None:
        """An entity may be called Shot, so the four words are taken for themselves only as they are written here."""
        context = self._context
        names = [*context.entities, *(tag for entity in context.entities.values() for tag in entity.tags)]
        if word in BLOWS or (match(word, BLOWS) and not match(word, names)):
            return match(word, BLOWS)
        if not match(word, names) and closest(word, BLOWS):
            self._report.error("E_REFERENCE", path, f"nothing is called {quote(word)}", did_you_mean(word, BLOWS))
            return None
        return context.choose(word, [*dict.fromkeys(names or BLOWS)], "entity or tag", path, "E_REFERENCE")

    def _art_for(self, kind: TerrainKind) -> str:
        if slope := kind.slope:
            slopes = {each.slope: each.name for each in self._built_in.values() if each.slope}
            return slopes[min(slopes, key=lambda other: abs(other[0] - slope[0]) + abs(other[1] - slope[1]))]
        likely = {
            "breakable": kind.solid and kind.hit_points,
            "solid": kind.solid,
            "oneway": kind.oneway,
            "pit": kind.stops_feet,
            "water": kind.swim,
            "thorns": kind.damage,
        }
        return next((art for art, fits in likely.items() if fits), "empty")

    def _check(self, kind: TerrainKind, source: KindSource, path: Path) -> None:
        report = self._report
        if kind.name in NAMES[:3] and _shape(kind) != _shape(self._built_in[kind.name]):
            hint = f'give the new kind a name of its own, with "extends": "{kind.name}"'
            report.error("E_TERRAIN", path, f"what {kind.name} stops cannot be changed", hint, key=True)
        if kind.slope == (0, 0):
            report.error("E_TERRAIN", (*path, "slope"), "this slope has no height", "write [0, 1] for 45 degrees")
        if kind.swim and any(_shape(kind)):
            hint = 'remove "swim", or extend "water"'
            report.error("E_TERRAIN", path, f"nothing can get into {kind.name} to swim in it", hint, key=True)
        needs = {"becomes": "hit_points", "broken_by": "hit_points", "hurts": "damage"}
        for key in (key for key, need in needs.items() if getattr(source, key) and not getattr(kind, need)):
            message = f"{key} does nothing, since {kind.name} has no {needs[key]}"
            report.warning("W_NO_EFFECT", (*path, key), message, f'add "{needs[key]}": 1')


def _shape(kind: TerrainKind) -> list[Any]:
    return [getattr(kind, key) for key in _SHAPES]


def with_used_terrain(game: Game, rules: Iterable[ast.ParsedRule], context: Context) -> Game:
    """Keeps the kinds that a map holds, a rule sets or `terrain` lists, and what those break into."""
    table = context.terrain
    characters = {kind.name: character for character, kind in table.items()}
    used: dict[str, Path] = {name: ("terrain", name) for name in (*NAMES[:3], *sorted(context.listed_terrain))}
    for at, level in enumerate(game.levels):
        cells, path = "".join(level.rows), ("level",) if level.path == "level" else ("levels", at)
        for character in table.keys() - PLAIN_TERRAIN.keys():
            if (index := cells.find(character)) >= 0:
                used.setdefault(table[character].name, (*path, "map", *divmod(index, len(level.rows[0]))))
    settable = set(characters if context.library.own else ())
    for rule in rules:
        for action in (*rule.actions, *rule.otherwise):
            if isinstance(action, ast.Builtin) and action.name == "set_terrain":
                names = [*filter(characters.__contains__, map(text, possible_values(action.arguments[2], game) or ()))]
                settable.update(names or characters)
                for name in names:
                    used.setdefault(name, tuple(int(x) if x.isdigit() else x for x in re.findall(r"\w+", rule.path)))
    waiting = [*used]
    for name in waiting:
        kind = table[characters[name]]
        _check_view(kind, used[name], context)
        if kind.becomes not in used:
            used[kind.becomes] = (*used[name], "becomes")
            waiting.append(kind.becomes)
    settable -= set(NAMES[:3])
    kept = {
        character: kind.model_copy(update={"anywhere": True}) if kind.name in settable else kind
        for character, kind in table.items()
        if kind.name in used
    }
    return game.model_copy(update={"terrain": kept})


def _check_view(kind: TerrainKind, path: Path, context: Context) -> None:
    if kind.slope and not context.genre.side_view:
        message = f"{kind.name} is a slope, and this game is seen from above"
        context.report.error("E_TERRAIN", path, message, 'use "solid", or a genre that is seen from the side')
    elif context.genre.side_view and kind.name in _ONLY_FROM_ABOVE.keys() - context.listed_terrain:
        message = f"{kind.name} is for games that are seen from above"
        context.report.error("E_TERRAIN", path, message, _ONLY_FROM_ABOVE[kind.name])
