"""A level's terrain in the three kinds that the search knows, with every doubt in the player's favour.

A cell that may change is open, and can be stood on. A slope, water and moving air are climbed like ladders.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.manifest.traits import number, traits_of
from gamekiln.graph.model import EMPTY, ONEWAY, PLAIN_TERRAIN, SOLID, Game, Level, TerrainKind
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.analysis import possible_names, possible_values
from gamekiln.graph.rules.parser import parse_rules
from gamekiln.kits.action.reach.things import Box

Kinds = frozenset[str]
"""The names of all that one cell may be in the course of play."""


class Ground:
    def __init__(self, game: Game, level: Level, manifest: Manifest) -> None:
        self._game, self._level, self._manifest = game, level, manifest
        self._by_name = {kind.name: kind for kind in game.terrain.values()}
        self._actions = [action for rule in (*game.rules, *level.rules) for action in rule.all_actions]
        self._rows = list(level.rows)
        self._kinds = {each: self._with_remains([kind.name]) for each, kind in game.terrain.items()}
        self._set: set[str] = set()
        for columns, rows, names in self._set_by_rules():
            self._set |= names
            self._allow(columns, rows, names)
        cells = "".join(self._rows)
        self._kinds = {each: names for each, names in self._kinds.items() if each in cells}
        self._plans: dict[tuple[bool, str], tuple[str, ...]] = {}

    def plan(self, flies: bool, without: str = "") -> tuple[str, ...]:
        """Rows of EMPTY, SOLID and ONEWAY, for a body that may or may not pass over what stops feet."""

        def cell(kinds: list[TerrainKind]) -> str:
            if all(kind.solid or (kind.stops_feet and not flies) for kind in kinds):
                return SOLID
            return ONEWAY if all(kind.oneway for kind in kinds) else EMPTY

        if (flies, without) not in self._plans:
            cells = {each: EMPTY if each in without else cell(kinds) for each, kinds in self._table()}
            self._plans[flies, without] = _translated(self._rows, cells)
        return self._plans[flies, without]

    @property
    def unbroken(self) -> str:
        """The characters of the cells that have hit points, and nothing that can take them."""
        return "".join(each for each, kinds in self._table() if all(kind.hit_points for kind in kinds))

    @cached_property
    def at_start(self) -> tuple[str, ...]:
        """The same as the level is drawn, with slopes for walls."""
        table = self._game.terrain.items()
        cells = {each: ONEWAY if kind.oneway else SOLID if kind.is_ground else EMPTY for each, kind in table}
        return _translated(self._level.rows, cells)

    @cached_property
    def ledges(self) -> tuple[Box, ...]:
        """The cells that may be stood on at one time and passed at another."""
        return self._boxes(lambda kinds: len({(x.is_wall, x.oneway) for x in kinds}) > 1)

    @cached_property
    def ladders(self) -> tuple[Box, ...]:
        return self._boxes(lambda kinds: any(x.slope or x.swim or (any(x.push) and not x.is_ground) for x in kinds))

    @cached_property
    def springs(self) -> tuple[tuple[Box, float], ...]:
        """Rising air throws a body on above its top."""
        speeds = sorted({-kind.push[1] for kind in self._every_kind() if kind.push[1] < 0})
        boxes = self._boxes(lambda kinds: any(kind.push[1] < 0 for kind in kinds))
        return tuple((box, speeds[-1]) for box in boxes)

    @cached_property
    def hazards(self) -> tuple[Box, ...]:
        return self._boxes(lambda kinds: any(kind.damage for kind in kinds))

    @property
    def is_plain(self) -> bool:
        """Nothing here changes how a body moves, or what it can stand on."""
        felt = (kind.speed != 1 or kind.grip != 1 or any(kind.push) for kind in self._every_kind())
        return not (self.ledges or self.ladders or any(felt))

    @property
    def fastest(self) -> float:
        """The most that top speed is multiplied by."""
        return max([1.0, *(kind.speed for kind in self._every_kind())])

    @property
    def defeats(self) -> bool:
        """Whether the terrain may do away with an enemy: by hurting it, or by dropping it out of the map."""
        drops = bool(self.ledges) and not self._game.floor_is_wall
        return drops or any(kind.damage and kind.hurts == "all" for kind in self._every_kind())

    @property
    def may_close(self) -> bool:
        """Whether a cell may close on a body, which is then put wherever there is room, even beyond a wall."""
        remains = (kind.becomes for kind in self._every_kind() if kind.hit_points and not kind.is_wall)
        return any(self._by_name[name].is_wall or self._by_name[name].slope for name in self._set.union(remains))

    @property
    def may_take_wing(self) -> bool:
        return any("set_param" in action and "flies" in action for action in self._actions)

    def _table(self) -> Iterator[tuple[str, list[TerrainKind]]]:
        return ((each, [self._by_name[name] for name in names]) for each, names in self._kinds.items())

    def _every_kind(self) -> Iterator[TerrainKind]:
        return (kind for _, kinds in self._table() for kind in kinds)

    def _boxes(self, fits: Callable[[list[TerrainKind]], bool]) -> tuple[Box, ...]:
        """One for each run of such cells in a row."""
        characters = "".join(each for each, kinds in self._table() if fits(kinds))
        if not characters:
            return ()
        run, tile = re.compile(f"[{re.escape(characters)}]+"), self._game.settings.tile_size
        return tuple(
            Box(found.start() * tile, row * tile, found.end() * tile, (row + 1) * tile)
            for row, cells in enumerate(self._rows)
            for found in run.finditer(cells)
        )

    def _with_remains(self, names: Iterable[str]) -> Kinds:
        found = list(names)
        for name in found:
            kind = self._by_name[name]
            if kind.hit_points and kind.becomes not in found and any(map(self._can_strike, kind.broken_by)):
                found.append(kind.becomes)
        return frozenset(found)

    def _can_strike(self, word: str) -> bool:
        return self._blows.get(word, True) or bool(self._game.scripts)

    @cached_property
    def _blows(self) -> dict[str, bool]:
        game, manifest = self._game, self._manifest
        ours = [traits_of(each.components, manifest) for each in game.entities.values() if each.team == "player"]
        parts = {name for entity in game.entities.values() for name in entity.components}
        attacks = (manifest[name] for name in parts if "attacks" in (manifest[name].declared() or ()))
        placed = (values for each in self._level.placements for values in each.components.values())
        speeds = (number(values, "dash_speed") for values in (*(x for each in ours for x in each.values()), *placed))
        return {
            "shot": any(not traits.keys().isdisjoint(("weapon", "projectile", "spawner")) for traits in ours),
            "melee": any(spec.roles.keys().isdisjoint(("weapon", "stomp", "hitbox")) for spec in attacks),
            "head": game.side_view,
            "dash": any(speeds) or any("dash_speed" in action for action in self._actions),
        }

    def _set_by_rules(self) -> Iterator[tuple[set[int] | None, set[int] | None, Kinds]]:
        """The columns and the rows that each set_terrain may reach, None for all, and what it may put there."""
        game = self._game
        rules = [rule for rule in (*game.rules, *self._level.rules) if "set_terrain" in "".join(rule.all_actions)]
        for rule in parse_rules(rules, game, self._manifest) if rules else ():
            for action in (*rule.actions, *rule.otherwise):
                if isinstance(action, ast.Builtin) and action.name == "set_terrain":
                    column, row, kind = action.arguments
                    names = self._with_remains(possible_names(kind, self._by_name, game))
                    yield _whole_numbers(column, game), _whole_numbers(row, game), names

    def _allow(self, columns: set[int] | None, rows: set[int] | None, names: Kinds) -> None:
        """Cells that may become these kinds get characters that stand for that, from beyond ASCII."""
        own = {kinds: each for each, kinds in self._kinds.items() if not each.isascii()}

        def wider(cells: str) -> str:
            table = {}
            for each in sorted(set(cells)):
                kinds = self._kinds[each] | names
                table[ord(each)] = character = own.setdefault(kinds, chr(0x100 + len(own)))
                self._kinds[character] = kinds
            return cells.translate(table)

        for at in range(len(self._rows)) if rows is None else (row for row in rows if 0 <= row < len(self._rows)):
            cells = self._rows[at]
            for column in (column for column in columns or () if 0 <= column < len(cells)):
                cells = cells[:column] + wider(cells[column]) + cells[column + 1 :]
            self._rows[at] = wider(cells) if columns is None else cells


def _whole_numbers(value: ast.Expr, game: Game) -> set[int] | None:
    values = possible_values(value, game)
    # A table gives null for a row that it lacks, and that counts as 0.
    numbers = [each for each in values or () if isinstance(each, int | float)]
    is_sure = values is not None and len(numbers) == len(values)
    return {*map(math.floor, numbers), *[0] * isinstance(value, ast.Cell)} if is_sure else None


def _translated(rows: Sequence[str], cells: dict[str, str]) -> tuple[str, ...]:
    if all(each == cell and each in PLAIN_TERRAIN for each, cell in cells.items()):
        return tuple(rows)
    table = str.maketrans(cells)
    return tuple(row.translate(table) for row in rows)
