"""Spells a pattern out into forms: one for each direction, and for each layer that a group's members are on.

A form is plain tests and writes, which the runtime carries out. Nothing here looks at a board.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from gamekiln.kits.board.phrases import COMPASS, WALL, Cell, Names, PhraseError, Term

MOST_FORMS = 512

_DIRECTIONS = {"any": COMPASS, "horizontal": ("left", "right"), "vertical": ("up", "down")}
_CLOCK = ("up", "right", "down", "left")
_QUARTER_TURNS = {
    "forward": (0,),
    "clockwise": (1,),
    "backward": (2,),
    "counterclockwise": (3,),
    "sideways": (1, 3),
    "anywhere": (0, 1, 2, 3),
}

Data = dict[str, Any]
Objects = tuple[str, ...]


class Cast(NamedTuple):
    names: Names
    layers: Mapping[str, str]
    """By object. Walls have a layer of their own."""

    def by_layer(self, name: str) -> list[Objects]:
        split: dict[str, list[str]] = {}
        for each in self.names[name]:
            split.setdefault(self.layers[each], []).append(each)
        return [tuple(objects) for objects in split.values()]


class FormError(PhraseError):
    """`key` is `find` or `replace`, and `line` the text of it that is meant."""

    def __init__(self, key: str, line: int, offset: int, message: str, hint: str) -> None:
        super().__init__(offset, message, hint)
        self.key, self.line = key, line


class Use(NamedTuple):
    """A term where it stands. A line is cut into rows at its gaps, and a gap's terms are in cell -1 of the next row."""

    term: Term
    line: int
    row: int
    cell: int

    @property
    def spot(self) -> tuple[int, int]:
        return self.row, self.cell


class Row(NamedTuple):
    length: int
    after_gap: bool


def spell_out(find: list[list[Cell]], replace: list[list[Cell]] | None, direction: str, cast: Cast) -> list[Data]:
    rows, sought = _laid_out(find)
    written = None if replace is None else _written(find, replace)
    directions = _DIRECTIONS.get(direction, (direction,))
    turns = any(use.term.way in _QUARTER_TURNS and use.term.way != "anywhere" for use in [*sought, *(written or [])])
    if not turns and all(row == Row(1, False) for row in rows):
        directions = directions[:1]
    forms = []
    for chosen in _choices(sought, len(directions), cast):
        for way in directions:
            writes = [] if written is None else _writes(sought, chosen, written, way, cast)
            tested = [_row(at, row, sought, chosen, way, cast) for at, row in enumerate(rows)]
            forms.append({"direction": way, "rows": tested, "writes": writes})
    return forms


def _laid_out(lines: list[list[Cell]]) -> tuple[list[Row], list[Use]]:
    rows: list[Row] = []
    uses: list[Use] = []
    for line, cells in enumerate(lines):
        rows.append(Row(0, False))
        for cell in cells:
            rows += [Row(0, True)] * cell.gap
            uses += [Use(term, line, len(rows) - 1, -1 if cell.gap else rows[-1].length) for term in cell.terms]
            rows[-1] = rows[-1]._replace(length=rows[-1].length + (not cell.gap))
    return rows, uses


def _written(find: list[list[Cell]], replace: list[list[Cell]]) -> list[Use]:
    if len(find) != len(replace):
        message = f"`find` has {len(find)} lines of cells and `replace` has {len(replace)}"
        raise FormError("replace", 0, 0, message, 'give both the same number; "" is an empty cell')
    for line, (before, after) in enumerate(zip(find, replace, strict=True)):
        if len(before) != len(after):
            message = f"`find` has {len(before)} cells and `replace` has {len(after)}"
            raise FormError("replace", line, 0, message, 'give both the same number; a cell may be empty: "Player | "')
        for old, new in zip(before, after, strict=True):
            if old.gap != new.gap or (new.gap and not {_said(t) for t in new.terms} <= {_said(t) for t in old.terms}):
                message = "the cells that ... stands for cannot be changed"
                raise FormError("replace", line, new.offset, message, "write ... alone, in the same place as in `find`")
    return [use for use in _laid_out(replace)[1] if use.cell >= 0]


def _said(term: Term) -> Term:
    return term._replace(offset=0)


def _choices(sought: list[Use], directions: int, cast: Cast) -> list[dict[Use, Objects]]:
    """Each way of narrowing every term to one layer, and those tied by `same` to one object."""
    present = [use for use in sought if not use.term.absent]
    leaders: dict[Use, Use] = {}
    for use in present:
        first = next(other for other in present if other.term.name == use.term.name)
        if use.term.same and first == use:
            hint = 'name the group first, as in "Gem | same Gem"'
            raise FormError("find", use.line, use.term.offset, "there is nothing for it to be the same as", hint)
        if use.cell < 0 and len(cast.by_layer(use.term.name)) > 1:
            message = f"after ..., a group must be all on one layer, and {use.term.name} is not"
            raise FormError("find", use.line, use.term.offset, message, "say what must be absent instead, with `no`")
        leaders[use] = first if use.term.same else use
    tied = {leader for use, leader in leaders.items() if leader != use}
    options = {
        use: [(each,) for each in cast.names[use.term.name]] if use in tied else cast.by_layer(use.term.name)
        for use in dict.fromkeys(leaders.values())
    }
    if (count := directions * math.prod(map(len, options.values()))) > MOST_FORMS:
        message = f"its groups and directions make {count} combinations; the limit is {MOST_FORMS}"
        raise FormError("find", 0, 0, message, "use groups whose members share a layer, or split the pattern")
    picks = (dict(zip(options, each, strict=True)) for each in product(*options.values()))
    choices = [{use: pick[leader] for use, leader in leaders.items()} for pick in picks]
    clashes = [_clash(sought, chosen, cast) for chosen in choices]
    if all(clashes) and clashes[0]:
        raise clashes[0]
    return [chosen for chosen, clash in zip(choices, clashes, strict=True) if not clash]


def _clash(sought: list[Use], chosen: dict[Use, Objects], cast: Cast) -> FormError | None:
    for use, objects in chosen.items():
        for other in sought:
            if other.spot != use.spot or other == use:
                continue
            if other.term.absent and set(objects) <= set(cast.names[other.term.name]):
                message = f"a cell cannot hold {use.term.name} and no {other.term.name}"
            elif other in chosen and exclusive(objects, chosen[other], cast):
                message = f"{use.term.name} and {other.term.name} can never share a cell"
            else:
                continue
            hint = "put | between cells; things in one cell must be on different layers"
            return FormError("find", other.line, other.term.offset, message, hint)
    return None


def exclusive(some: Objects, others: Objects, cast: Cast) -> bool:
    same_layer = cast.layers[some[0]] == cast.layers[others[0]]
    return set(some).isdisjoint(others) and (same_layer or WALL in (*some, *others))


def _motions(term: Term, direction: str) -> list[str]:
    if term.verb == "still":
        return ["STILL", "CLICKED", *(f"BLOCKED_{way}".upper() for way in COMPASS)]
    if term.way in _QUARTER_TURNS:
        ways = [_CLOCK[(_CLOCK.index(direction) + turns) % 4] for turns in _QUARTER_TURNS[term.way]]
        return [f"{term.verb}_{way}".upper() for way in ways]
    return [f"{term.verb}_{term.way}".upper().rstrip("_")]


def _row(at: int, row: Row, sought: list[Use], chosen: dict[Use, Objects], direction: str, cast: Cast) -> Data:
    def tests(cell: int) -> Iterator[Data]:
        uses = [use for use in sought if use.spot == (at, cell)]
        place = {"cell": max(cell, 0)}
        if not any(chosen.get(use) == (WALL,) for use in uses):
            yield place | {"objects": [WALL], "absent": True}
        for use in uses:
            if use.term.absent:
                yield from (place | {"objects": list(each), "absent": True} for each in cast.by_layer(use.term.name))
            else:
                motions = {"motions": _motions(use.term, direction)} if use.term.verb else {}
                yield place | {"objects": list(chosen[use])} | motions

    data: Data = {"length": row.length, "tests": [test for cell in range(row.length) for test in tests(cell)]}
    return data | ({"gap": {"length": 1, "tests": list(tests(-1))}} if row.after_gap else {})


def _sources(chosen: dict[Use, Objects], written: list[Use], cast: Cast) -> dict[Use, Use | None]:
    """The thing found that each thing written is: one in its own cell, else one that left another. None if new."""
    found = [use for use in chosen if use.cell >= 0]
    spare = list(found)
    sources: dict[Use, Use | None] = {use: None for use in written if not use.term.absent}
    for in_place in (True, False):
        for use in [each for each, source in sources.items() if source is None]:
            named = (each for each in spare if each.term.name == use.term.name)
            if source := next((each for each in named if each.spot == use.spot or not in_place), None):
                sources[use] = source
                spare.remove(source)
    for use in [each for each, source in sources.items() if source is None and len(cast.names[each.term.name]) > 1]:
        sources[use] = next((each for each in found if each.term.name == use.term.name), None)
        if sources[use] is None:
            message = f"{use.term.name} is a group that `find` does not name, so it could be any of its members"
            raise FormError("replace", use.line, use.term.offset, message, "name one of them")
    return sources


def _new_motion(use: Use, source: Use | None, direction: str) -> Data:
    """Nothing where the thing keeps the motion that it has."""
    term = use.term
    if source and (term.verb, term.way) == (source.term.verb, source.term.way):
        return {}
    if not term.verb:
        return {"motion": "STILL"} if source and source.term.verb in ("moving", "acting", "clicked") else {}
    if term.verb in ("moved", "blocked", "clicked"):
        message = f"`{term.verb}` says what has happened, so it cannot be set"
        raise FormError("replace", use.line, term.offset, message, "write moving, still, or the name alone")
    if term.way in ("sideways", "anywhere"):
        message = f"`{term.way}` does not say which way to go"
        raise FormError("replace", use.line, term.offset, message, "write clockwise, backward, up or another one way")
    return {"motion": _motions(term, direction)[0]}


def _writes(sought: list[Use], chosen: dict[Use, Objects], written: list[Use], way: str, cast: Cast) -> list[Data]:
    writes: list[Data] = []
    taken: dict[tuple[int, int, str], Use] = {}
    walls = {use.spot for use, objects in chosen.items() if objects == (WALL,)}

    def write(key: str, use: Use, objects: Objects, what: Data) -> None:
        if WALL in objects or use.spot in walls:
            hint = "keep `solid` as it is on both sides; for a wall that changes, use an entity"
            raise FormError(key, use.line, use.term.offset, "a pattern cannot change a wall", hint)
        writes.append({"row": use.row, "cell": use.cell, "objects": list(objects)} | what)

    for use, source in _sources(chosen, written, cast).items():
        objects = chosen[source] if source else cast.names[use.term.name]
        motion = _new_motion(use, source, way)
        stays = source is not None and source.spot == use.spot
        other = taken.setdefault((*use.spot, cast.layers[objects[0]]), use)
        if other != use and not stays:
            message = f"{other.term.name} and {use.term.name} are on one layer, so a cell cannot hold both"
            raise FormError("replace", use.line, use.term.offset, message, "give one of them another `layer`")
        if motion or not stays:
            what = {"do": "put", "from": list(source.spot)} if source else {"do": "create"}
            write("replace", use, objects, what | motion)
    gone = [("find", use, objects) for use, objects in chosen.items() if use.cell >= 0]
    known = {(use.spot, use.term.name) for use in sought if use.term.absent}
    for use in written:
        if use.term.absent and (use.spot, use.term.name) not in known:
            gone += [("replace", use, objects) for objects in cast.by_layer(use.term.name) if objects != (WALL,)]
    for key, use, objects in gone:
        if (*use.spot, cast.layers[objects[0]]) not in taken:
            write(key, use, objects, {"do": "remove"})
    return writes
