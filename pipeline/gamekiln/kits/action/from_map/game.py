"""The graph around a map. It is validated as it grows, so that what is written builds."""

import math
import posixpath
from collections.abc import Iterator
from typing import Any

from gamekiln.assets.maps.canvas import Cell
from gamekiln.assets.maps.drawing import Property
from gamekiln.assets.maps.gathering import Gathered
from gamekiln.assets.maps.tiled_properties import class_of
from gamekiln.assets.maps.worlds import is_world, level_name, short_name
from gamekiln.graph.codes import UNWINNABLE
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Game
from gamekiln.graph.suggest import listing, quote
from gamekiln.graph.versions import VERSION
from gamekiln.kits.action.from_map.cast import ROLE, entity_for, guess_objects
from gamekiln.kits.action.from_map.draft import Draft, Noted, commented
from gamekiln.kits.action.from_map.survey import Survey, SurveyedLevel
from gamekiln.kits.action.from_map.walls import guess_walls, is_side_view
from gamekiln.kits.action.from_map.ways import Ways, Where
from gamekiln.kits.kit import Check, MapGame
from gamekiln.system.files import Files

_USUAL_TILE, _USUAL_JUMP = 32, 620
_VIEW = (960, 540)
_PROBE = "ProbeOfTheMap"
_ROUNDS = 12
_IGNORE_HINT = '": "ignore" to "properties"'
_MOST_AIR_JUMPS = 2


def around_map(gathered: Gathered, files: Files, genres: list[Genre], check: Check) -> MapGame:
    """`genres` are those to choose from."""
    survey = Survey(files, gathered.main, gathered.linked, gathered.project)
    side_view, why = is_side_view(survey)
    genre = next((each for each in genres if each.side_view == side_view), genres[0])
    return _Maker(gathered, survey, genre, f"since {why}" if genres[1:] else "as you asked", check).made()


class _Maker:
    def __init__(self, gathered: Gathered, survey: Survey, genre: Genre, why: str, check: Check) -> None:
        self._gathered, self._survey, self._genre, self._why, self._check = gathered, survey, genre, why, check
        self._draft = draft = Draft(genre.side_view)
        draft.tell("Genre", f"{genre.name}, {why}")
        entity_for(ROLE["player"], "", draft)
        guess_walls(survey, draft)
        guess_objects(survey, draft)
        if gathered.project:
            draft.tell("Classes", f"their defaults come from {gathered.project}")
        elif not survey.is_ldtk and any(thing.node and class_of(thing.node) for _, _, thing in survey.things()):
            draft.tell("Classes", "no .tiled-project was found; if yours gives them defaults, copy it beside the map")
        self._tile = _tile_size(survey.grid[0])
        self._no_look = self._why_no_look()
        self._placed: dict[int, list[Noted]] = {}
        self._first, self._is_joined, self._air_jumps, self._is_endless = 0, False, 0, False
        self._has_tried_jumps = False
        self._zoom, self._far = 1, dict[int, Where]()

    def made(self) -> MapGame:
        self._lay_out(self._probe())
        for _ in range(_ROUNDS):
            before = commented(self._graph())
            self._mend(self._problems())
            if commented(self._graph()) == before:
                break
        text = f"// Made from {self._gathered.main}. Each comment marks a guess: change what is wrong.\n"
        told = [
            f"{subject}: {'; '.join(texts[:12])}{'; ...' * (len(texts) > 12)}."
            for subject, texts in self._draft.told.items()
            if texts
        ]
        return MapGame((text.replace("\n", " ").strip() + "\n" + commented(self._graph()) + "\n").encode(), told)

    def _why_no_look(self) -> str:
        """A picture layer or a tile object whose picture is missing is hidden; without its tiles there is no look."""
        survey, draft = self._survey, self._draft
        shown = [grid for grid in survey.grids.values() if grid.kind == "tiles" and grid.name not in draft.hide]
        if survey.is_ldtk:
            layers = [layer for _, layer in survey.layers() if layer.node and layer.node.text("__tilesetRelPath")]
            lacking = any(layer.node and not survey.has_picture(layer.node, "__tilesetRelPath") for layer in layers)
            if any(
                level.node and level.node.text("bgRelPath") and not survey.has_picture(level.node, "bgRelPath")
                for level in survey.levels
            ):
                draft.hide["background"] = "its picture is missing"
        else:
            layers = [layer for _, layer in survey.layers() if layer.node and (layer.patches or layer.is_picture)]
            lacking = any(survey.is_absent(tile) for grid in shown for tile in grid.tiles.values())
            for _, layer in survey.layers():
                tiles = filter(None, map(survey.tile_of, layer.things))
                if any(map(survey.is_absent, tiles)) or (
                    layer.is_picture and layer.node and not survey.has_picture(layer.node, "image")
                ):
                    draft.hide[layer.names[0]] = "its picture is missing"
        for _, layer in survey.layers():
            if layer.is_picture and (lacking or layer.names[0] in draft.hide):
                draft.enter("layers", layer.names[0], "ignore", "only to be looked at")
        if lacking:
            return "its pictures are missing"
        return "" if layers else "it has no pictures"

    def _probe(self) -> Game:
        """Each level by itself, with entities that do nothing: its terrain, and where things are."""
        draft = self._draft
        hero: dict[str, Any] = {"components": {"PlayerInput": {}, self._genre.movement: {}}}
        entities = {name: {"body": "area"} for name in draft.entities} | {_PROBE: hero}
        ignored = dict.fromkeys((each.name for each in self._properties()), "ignore")
        levels = [
            {"map": self._map(each) | {"join": False}, "placements": [{"at": [0, 0], "entity": _PROBE}]}
            for each in self._survey.levels
        ]
        graph = {"name": "probe", "genre": self._genre.name, "entities": entities, "levels": levels}
        game, found = self._check(
            commented(graph | {"mapping": draft.tables | {"properties": ignored} | self._project()}).encode(), False
        )
        if game is None:
            raise DiagnosticError([each for each in found if each.severity == "error"])
        return game

    def _lay_out(self, probe: Game) -> None:
        """Whether the levels are rooms or follow one another, and a start and an exit wherever one is lacking."""
        draft, levels = self._draft, probe.levels

        def placed(*names: str) -> list[Where]:
            return [
                (at, each.column, each.row)
                for at, level in enumerate(levels)
                for each in level.placements
                if each.entity in names
            ]

        entries = placed(*draft.with_role("entry"))
        starts, exits = placed("Player"), placed("Exit")
        self._first = next((at for at, _, _ in starts or entries), 0)
        world = Ways(probe, self._corners(), draft.roles)
        start = next(iter(starts or entries), None) or world.best_start(self._first) or (self._first, 0, 0)
        daring = Ways(probe, self._corners(), draft.roles, bold=True)
        self._is_joined = bool(levels[1:]) and (
            bool(draft.with_role("doorway")) or any(at != self._first for at, _, _ in daring.reached_from(start))
        )
        if levels[1:]:
            draft.tell(
                "Levels", f"{len(levels)}, " + ("joined as rooms" if self._is_joined else "played one after another")
            )
        self._first = self._first if self._is_joined else 0
        for at in [self._first] if self._is_joined else range(len(levels)):
            ways = world if self._is_joined else Ways(probe, {at: (0, 0)}, draft.roles)
            marked = next((each for each in (*starts, *entries) if each[0] == at), None)
            start = marked or ways.best_start(at) or (at, 0, 0)
            if start in starts:
                draft.tell("Start", "where the map has it")
            else:
                why = "the first of the map's several" if marked else "the map marks none"
                self._place("Player", "Start", start, why)
            if far := ways.reached_from(start)[-1:]:
                self._far[at] = far[0]
            if not any(self._is_joined or each[0] == at for each in exits):
                self._add_exit(at, "the map marks none, and this is the farthest place")
        width, height = (
            max(sizes) * self._tile
            for sizes in zip(*((len(each.rows[0]), len(each.rows)) for each in levels), strict=True)
        )
        self._zoom = max(1, min(4, _VIEW[0] // width, _VIEW[1] // height))

    def _add_exit(self, at: int, why: str) -> None:
        if at in self._far:
            self._place(entity_for(ROLE["exit"], "", self._draft), "Exit", self._far.pop(at), why)
        else:
            self._is_endless = True
            self._draft.tell("Exit", "none, so the game has no end yet")

    def _place(self, entity: str, subject: str, where: Where, why: str) -> None:
        at, column, row = where
        self._placed.setdefault(at, []).append(Noted({"at": [column, row], "entity": entity}, why))
        member = self._survey.levels[at].member
        self._draft.tell(
            subject,
            f"at [{column}, {row}]{f' of {quote(member.name)}' if member and self._survey.levels[1:] else ''} ({why})",
        )

    def _corners(self) -> dict[int, Cell]:
        levels, grid = self._survey.levels, self._survey.grid
        first = levels[self._first].member
        return {self._first: (0, 0)} | {
            at: (round(member.corner[0] / grid[0]) + each.box[0], round(member.corner[1] / grid[1]) + each.box[1])
            for at, each in enumerate(levels)
            if first and (member := each.member) and member.corner and member.world == first.world
        }

    def _properties(self) -> Iterator[Property]:
        for level in self._survey.levels:
            yield from level.drawing.properties
        for _, layer in self._survey.layers():
            yield from layer.properties
            yield from (each for thing in layer.things for each in thing.properties)
        yield from (
            each
            for grid in self._survey.grids.values()
            for tile in grid.tiles.values()
            for each in tile.value.properties
        )

    def _problems(self) -> list[Diagnostic]:
        return self._check(commented(self._graph()).encode(), True).diagnostics

    def _mend(self, found: list[Diagnostic]) -> None:
        """One kind of fault at a time, since an error may hide others."""
        errors = [each for each in found if each.severity == "error"]
        places = {(each.file, each.line, each.column) for each in errors if each.code not in UNWINNABLE}
        unfit = [each.name for each in self._properties() if places and tuple(each.spot()) in places]
        for name in filter(None, map(_property_named, found)):
            self._ignore(name, "nothing takes it")
        if unfit:
            for name in unfit:
                table = self._draft.tables["properties"]
                self._draft.tables["properties"] = {key: table[key] for key in table if not key.endswith(f".{name}")}
                self._ignore(name, "a value of it does not fit the parameter")
        elif unusable := [each.message for each in errors if each.code == "E_ASSET"]:
            self._no_look = self._no_look or unusable[0]
        elif not self._jump_higher(found) and any(each.code in UNWINNABLE for each in errors):
            for at in list(self._far) or [0]:
                self._add_exit(at, "the map's own seems out of reach")

    def _ignore(self, name: str, why: str) -> None:
        self._draft.enter("properties", name, "ignore", why)
        self._draft.tell("Properties left out", quote(name))

    def _jump_higher(self, found: list[Diagnostic]) -> bool:
        """The map was drawn for some other jump. True if more jumps in the air leave less out of reach."""

        def out_of_reach(problems: list[Diagnostic]) -> int:
            return sum(100 if each.code in UNWINNABLE else each.code == "W_UNREACHABLE" for each in problems)

        if self._has_tried_jumps or not (self._genre.side_view and out_of_reach(found)):
            return False
        self._has_tried_jumps, results = True, [out_of_reach(found)]
        while results[-1] and len(results) <= _MOST_AIR_JUMPS:
            self._air_jumps = len(results)
            results.append(out_of_reach(self._problems()))
        self._air_jumps = results.index(min(results))
        if self._air_jumps:
            self._draft.tell("Player", f"jumps {self._air_jumps + 1} times, since once does not reach everything")
        return self._air_jumps > 0

    def _graph(self) -> dict[str, Any]:
        draft, survey = self._draft, self._survey
        stem = posixpath.splitext(posixpath.basename(self._gathered.main))[0]
        title = (
            "".join(each if each.isprintable() else " " for each in stem.replace("_", " ")).strip()[:80] or "My Game"
        )
        settings: dict[str, Any] = {}
        if self._tile != _USUAL_TILE:
            settings["tile_size"] = Noted(self._tile, f"fits the map's tiles of {survey.grid[0]:g} pixels")
        settings |= {"zoom": Noted(self._zoom, "the map is small")} if self._zoom > 1 else {}
        settings |= {"endless": Noted(True, "until it has an exit")} if self._is_endless else {}
        levels = self._levels()
        wins = "win()" if self._is_joined or len(survey.levels) == 1 else "next_level()"
        return {
            "$schema": "",
            "gamekiln": VERSION,
            "name": title[:1].upper() + title[1:],
            "genre": Noted(self._genre.name, self._why),
            **({"settings": settings} if settings else {}),
            "entities": draft.entities | {"Player": self._player()},
            "mapping": Noted(
                self._mapping(),
                'What the map\'s layers, tiles and objects are: terrain such as "solid", an entity, or "ignore".',
            ),
            **({"level": levels[0]} if len(survey.levels) == 1 else {"levels": levels}),
            **(
                {"rules": [{"on": "Exit.triggered", "do": wins}]}
                if "Exit" in draft.entities and not self._is_endless
                else {}
            ),
        }

    def _player(self) -> dict[str, Any]:
        player, moves = self._draft.entities["Player"], dict[str, Any]()
        if self._genre.side_view and self._tile > _USUAL_TILE:
            speed = round(_USUAL_JUMP * math.sqrt(self._tile / _USUAL_TILE))
            moves["jump_velocity"] = Noted(speed, "three tiles high")
        moves |= {"air_jumps": Noted(self._air_jumps, "one jump does not reach everything")} if self._air_jumps else {}
        needed = self._genre.side_view or self._draft.with_role("enemy", "flyer")
        components = {name: each for name, each in player["components"].items() if needed or name != "Melee"}
        return {"sprite": "auto", "components": components | {self._genre.movement: moves}}

    def _mapping(self) -> dict[str, Any]:
        draft = self._draft
        hidden = [Noted(name, why) for name, why in draft.hide.items()]
        look: dict[str, Any] = {"look": "map"} | ({"hide": hidden} if hidden else {})
        draft.told["Look"] = [
            "the map's own" + (f", without {listing(list(map(quote, draft.hide)))}" if hidden else "")
        ]
        if self._no_look:
            look = {"look": Noted("theme", f'Write "map" for its own art. For now, {self._no_look}.')}
            draft.told["Look"] = [f"a theme's, since {self._no_look}"]
        return look | self._project() | {name: table for name, table in draft.tables.items() if table}

    def _project(self) -> dict[str, str]:
        return {"project": self._gathered.project} if self._gathered.project else {}

    def _levels(self) -> list[Any]:
        """A level is listed by itself only where it has to be, so that a new one in the editor joins the game."""
        levels, main = self._survey.levels, self._gathered.main
        is_whole = levels[0].member is not None and len(levels) > 1
        alone = [at for at, each in enumerate(levels) if at in self._placed or each.member is None or not is_whole]
        if not self._is_joined and alone:
            alone = list(range(len(levels)))
        elif self._is_joined and (alone or self._first):
            alone = [self._first, *(at for at in alone if at != self._first)]
        apart = {} if self._is_joined or not is_whole else {"join": False}
        found: list[Any] = []
        for at in alone:
            source = self._map(levels[at]) | apart
            entry = {"name": _free_name(levels[at], found)} if levels[1:] else {}
            found.append(
                entry
                | {"map": source if source.keys() - {"file"} else source["file"]}
                | ({"placements": self._placed[at]} if at in self._placed else {})
            )
        if len(alone) < len(levels):
            every = {"file": main} | ({} if is_world(main) else {"level": "*"}) | apart
            found.append(Noted({"map": every}, "all the others" if alone else "every level"))
        return found

    def _map(self, level: SurveyedLevel) -> dict[str, Any]:
        return {"file": level.file} | ({"level": level.member.name} if level.member and self._survey.levels[1:] else {})


def _free_name(level: SurveyedLevel, others: list[Any]) -> str:
    stem = level_name(
        short_name(level.member) if level.member else posixpath.splitext(posixpath.basename(level.file))[0]
    )
    taken = {each["name"].lower() for each in others}
    return next(
        name for name in (stem, *(f"{stem}_{at}" for at in range(2, len(taken) + 2))) if name.lower() not in taken
    )


def _tile_size(pixels: float) -> int:
    """A whole multiple or part of the map's tile, near the size that characters are drawn for."""
    even = [size for size in range(24, 65) if max(size, pixels) % min(size, pixels) == 0]
    return min(even, key=lambda size: (size < _USUAL_TILE - 4, abs(size - _USUAL_TILE)), default=_USUAL_TILE)


def _property_named(found: Diagnostic) -> str:
    """The one that a warning offers to ignore."""
    return found.hint.rpartition('add "')[2].removesuffix(_IGNORE_HINT) if found.hint.endswith(_IGNORE_HINT) else ""
