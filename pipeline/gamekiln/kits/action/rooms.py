"""Joins levels into rooms, checks the ways between them, and gives a room with no player a place to start."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from gamekiln.graph.checks.scripts import Scripts
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import EMPTY, Game, Level, Placement
from gamekiln.graph.paths import Path
from gamekiln.graph.placing import components_of
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.edges import OPPOSITE, border_cell, is_wall, joined_worlds, open_cells, with_edges
from gamekiln.graph.resolve.rules import CheckedRule
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.analysis import possible_names
from gamekiln.graph.suggest import did_you_mean, nearest_or, quote
from gamekiln.kits.action.ways import DOOR, Way, arrivals, door_of, made_door, placed_doors, ways_of

Cell = tuple[int, int]
_IN_ONE_ROOM = ("spawn", "spawn_at", "destroy", "teleport", "teleport_to", "set_terrain")


def join_rooms(game: Game, shared: list[CheckedRule], by_level: Sequence[list[CheckedRule]], context: Context) -> Game:
    game = game.model_copy(update={"levels": tuple(with_edges(game, context))})
    levels = {level.name: level for level in game.levels}
    rules = {level.name: shared + own for level, own in zip(game.levels, by_level, strict=True)}
    ways = [each for level in game.levels for each in _ways_out(game, level, rules[level.name], context)]
    rooms = {name for names in joined_worlds(context) for name in names}
    rooms |= {name for level in game.levels for edge in level.edges for name in (level.name, edge.to)}
    rooms |= {name for way, _ in ways for name in (way.level, way.to)}
    for way, path in ways:
        if way.to in levels and levels[way.to].rows:
            _check_way(game, way, levels[way.to], path, context)
    _check_players(game, rooms, context)
    if not rooms or context.report.errors:
        return game
    ways_in = [way for way, _ in ways]
    joined = [_as_room(game, level, ways_in) if level.name in rooms and level.rows else level for level in game.levels]
    game = game.model_copy(
        update={"levels": tuple(joined), "own": game.own | {"travelling": _travelling(game, shared)}}
    )
    if not context.report.incomplete:
        _check_ways_in(game, ways_in, rules, context)
        _check_variables(game, shared, [rule for own in by_level for rule in own], context)
    return game


def _actions(rule: CheckedRule) -> Iterator[tuple[Path, ast.Action]]:
    for key, actions in (("do", rule.parsed.actions), ("else", rule.parsed.otherwise)):
        yield from (((*rule.path, key, at), action) for at, action in enumerate(actions))


def _cell_path(level: Level, placement: Placement, context: Context) -> Path:
    notes, cell = context.level_notes[level.name], (placement.column, placement.row)
    return notes.listed.get(cell, (*notes.path, "map", placement.row, placement.column))


def _ways_out(game: Game, level: Level, rules: list[CheckedRule], context: Context) -> Iterator[tuple[Way, Path]]:
    """Each with the place where it is written."""
    for way in placed_doors(game, level):
        assert way.door
        own = way.door.components.get(DOOR, {})
        is_own = own.keys() & {"to", "entry"}
        yield way, _cell_path(level, way.door, context) if is_own else ("entities", way.door.entity, "components", DOOR)
    has_doors = any(DOOR in entity.components for entity in game.entities.values())
    if not has_doors and not any("goto_level" in text for rule in rules for text in rule.rule.all_actions):
        return
    placed = {each.entity for each in level.placements}
    made = _made_in(game, level, rules, context.library.manifest)
    for name in sorted(made):
        if door := made_door(game, level, name):
            yield door, ("entities", name, "components", DOOR)
    for rule in (rule for rule in rules if _can_run(game, level, rule, placed | made)):
        yield from ((way, path) for path, action in _actions(rule) for way in ways_of(game, level, action))


def _can_run(game: Game, level: Level, rule: CheckedRule, present: set[str]) -> bool:
    event = rule.parsed.event
    if event.source != "entity" or event.entity in (*game.players, *level.named):
        return True
    return not present.isdisjoint(game.tags().get(event.entity, [event.entity]))


def _made_in(game: Game, level: Level, rules: list[CheckedRule], manifest: Manifest) -> set[str]:
    """The entities that a level's rules spawn, and that its entities may make."""
    placed = {each.entity for each in level.placements}
    made: set[str] = set()
    while True:
        parts = [game.entities[name].components for name in placed | made]
        parts += [each.components for each in level.placements]
        values = (
            value
            for each in parts
            for name, own in each.items()
            for key, value in own.items()
            if "makes" in manifest[name].audit.get(key, ()) or not manifest[name].builtin
        )
        named = (each for value in values for each in (value if isinstance(value, list) else [value]))
        found = made | {name for name in named if isinstance(name, str) and name in game.entities}
        for rule in (rule for rule in rules if _can_run(game, level, rule, placed | made)):
            for _, action in _actions(rule):
                if isinstance(action, ast.Builtin) and action.name in ("spawn", "spawn_at"):
                    found |= possible_names(action.arguments[0], game.entities, game)
        if found == made:
            return made
        made = found


def _check_way(game: Game, way: Way, room: Level, path: Path, context: Context) -> None:
    report, found = context.report, arrivals(game, way, room)
    if report.failed(path) or report.failed(context.level_notes[room.name].path):
        return
    what = f"the {way.door.entity} at [{way.door.column}, {way.door.row}] of {way.level}" if way.door else "this"
    if way.entry and not found:
        elsewhere = next((each.name for each in game.levels if way.entry in each.named), "")
        hint = did_you_mean(way.entry, room.named, f'give a placement in {room.name} "name": "{way.entry[:64]}"')
        hint = f"that is in {elsewhere}: lead there, or name a placement of {room.name}" if elsewhere else hint
        report.error("E_REFERENCE", path, f"{room.name} has no entry {quote(way.entry)}", hint)
    elif way.entry == "" and way.to == way.level and not found:
        report.error("E_ROOM", path, f"{what} leads nowhere", 'set "to" to a level, or "entry" to a name in this one')
    elif way.entry == "" and not found and context.level_notes[room.name].lacks:
        hint = f'set "entry" to the name of a placement in {room.name}, or put a {DOOR} to {way.level} there'
        report.error("E_ROOM", path, f"{what} has nowhere to come out in {room.name}", hint)
    elif way.entry == "" and found and not _is_one_door(found):
        problem = f"{room.name} has several doors to {way.level}, and {what} comes out at the first"
        report.warning("W_ROOM", path, problem, 'give the right one a "name", and set "entry" to that')
    for entry in found[:1] if way.entry is not None else ():
        _check_entry(game, room, entry, context)


def _is_one_door(cells: list[Placement]) -> bool:
    """A door may be several cells wide."""
    columns, rows = [each.column for each in cells], [each.row for each in cells]
    return (max(columns) - min(columns) + 1) * (max(rows) - min(rows) + 1) <= len(cells)


def _check_entry(game: Game, room: Level, entry: Placement, context: Context) -> None:
    def is_open(column: int, row: int) -> bool:
        return (
            0 <= row < len(room.rows) and 0 <= column < len(room.rows[0]) and not is_wall(game, room.rows[row][column])
        )

    column, row, path = entry.column, entry.row, _cell_path(room, entry, context)
    if is_open(column, row):
        return
    problem = f"the entry {entry.name or entry.entity} at [{column}, {row}] of {room.name} is inside a wall"
    beside = [(column + x, row + y) for x, y in ((0, -1), (-1, 0), (1, 0), (0, 1)) if is_open(column + x, row + y)]
    if not beside:
        context.report.error("E_ROOM", path, problem, "move it to an empty cell")
    elif len(beside) > 1 or not door_of(game, entry):  # A door in the face of a wall has only one way out.
        hint = f"move it to an empty cell, such as [{beside[0][0]}, {beside[0][1]}]"
        context.report.warning("W_ROOM", path, f"{problem}, so the player is pushed out of it", hint)


def _check_players(game: Game, rooms: set[str], context: Context) -> None:
    report = context.report
    has_doors = any(DOOR in entity.components for entity in game.entities.values())
    may_join = has_doors or any(notes.edges or notes.place for notes in context.level_notes.values())
    # What could not be read may have led here.
    is_unsure = may_join and len(game.levels) > 1 and (report.errors or report.incomplete)
    for name, notes in context.level_notes.items():
        is_first = name == game.levels[0].name
        for player, hint in notes.lacks.items() if is_first or not (name in rooms or is_unsure) else ():
            if rooms:
                hint += "; the game starts in the first level" if is_first else "; or lead a door or an edge here"
            report.error("E_PLAYER", (*notes.path, "map"), f"{player} is not placed in this level", hint)


def _as_room(game: Game, level: Level, ways: list[Way]) -> Level:
    """Players that it lacks are put at its first way in, which is where a run of this room alone starts."""
    own = [each for each in level.placements if each.entity in game.players]
    lacking = [name for name in game.players if all(each.entity != name for each in own)]
    column, row = (own[0].column, own[0].row) if own else next(_starts(game, level, ways), (0, 0))
    placements = [*level.placements, *(_visitor(game, level, name, column, row) for name in lacking)]
    placements.sort(key=lambda each: (each.row, each.column, each.entity))
    return level.model_copy(update={"room": True, "has_start": bool(own), "placements": tuple(placements)})


def _visitor(game: Game, room: Level, player: str, column: int, row: int) -> Placement:
    """With the look and the parameters that the player was last placed with, as by a tile or an object in an editor."""
    before = takewhile(lambda each: each.name != room.name, game.levels)
    placed = [each for level in before for each in level.placements if each.entity == player]
    own = {"look": placed[-1].look, "components": placed[-1].components} if placed else {}
    return Placement(entity=player, column=column, row=row).model_copy(update=own)


def _starts(game: Game, room: Level, ways: list[Way]) -> Iterator[Cell]:
    """The best first: where the player comes in, and from the side with ground underfoot."""
    cells: list[Cell] = []
    for level in game.levels:
        for way in (each for each in ways if (each.level, each.to) == (level.name, room.name)):
            cells += [(each.column, each.row) for each in arrivals(game, way, room)]
        for edge in (each for each in level.edges if each.to == room.name):
            along = open_cells(game, level, edge)
            along = along[len(along) // 2 :] + along[: len(along) // 2]
            cells += [border_cell(room, OPPOSITE[edge.side], at + edge.shift) for at in along]
    rows = room.rows
    anywhere = [(x, y) for y, line in enumerate(rows) for x, cell in enumerate(line) if not is_wall(game, cell)]
    if game.side_view:
        yield from ((x, y) for x, y in cells if y + 1 < len(rows) and rows[y + 1][x] != EMPTY)
        yield from ((x, y) for x, y in cells if any(line[x] != EMPTY for line in rows[y + 1 :]))
        near = cells[0] if cells else (0, len(rows))
        grounded = [(x, y) for x, y in anywhere if y + 1 < len(rows) and is_wall(game, rows[y + 1][x])]
        yield from sorted(grounded, key=lambda cell: abs(cell[0] - near[0]) + abs(cell[1] - near[1]))
    yield from (*cells, *anywhere)


def _travelling(game: Game, shared: list[CheckedRule]) -> dict[str, list[str]]:
    """The waits and timers that go on from room to room: those that touch nothing in the room where they began."""

    def touches_the_room(rule: CheckedRule, actions: Sequence[ast.Action]) -> bool:
        for node in (node for action in actions for node in ast.walk(action)):
            match node:
                case ast.Builtin(name) if name in _IN_ONE_ROOM:
                    return True
                case ast.EntityRef(name) | ast.Count(name) if name not in game.players:
                    return True
                case ast.Emitter() if rule.parsed.event.entity not in game.players:
                    return True
        return False

    def after_wait(actions: Sequence[ast.Action]) -> list[ast.Action]:
        return list(dropwhile(lambda each: not (isinstance(each, ast.Builtin) and each.name == "wait"), actions))

    waiting = [(rule, after_wait(rule.parsed.actions) + after_wait(rule.parsed.otherwise)) for rule in shared]
    timed = [rule for rule in shared if rule.parsed.event.source == "timer"]
    staying = {each.parsed.event.signal for each in timed if touches_the_room(each, [x for _, x in _actions(each)])}
    timers = {rule.parsed.event.signal for rule in timed} - staying
    return {
        "rules": [rule.rule.path for rule, rest in waiting if rest and not touches_the_room(rule, rest)],
        "timers": sorted(timers | {item.value for item in game.hud if item.kind == "timer"}),
    }


def _check_ways_in(game: Game, ways: list[Way], rules: dict[str, list[CheckedRule]], context: Context) -> None:
    if game.scripts:
        return  # They may lead anywhere.
    names = [level.name for level in game.levels]
    led_to = {way.to for way in ways if way.to != way.level}
    led_to |= {edge.to for level in game.levels for edge in level.edges if edge.to != level.name}
    goes_on = game.settings.level_select == "all"
    for action in (action for own in rules.values() for rule in own for _, action in _actions(rule)):
        if isinstance(action, ast.Builtin) and action.name == "goto_level":
            led_to |= possible_names(action.arguments[0], names, game)
        goes_on |= isinstance(action, ast.Builtin) and action.name == "next_level"
    for level in game.levels[1:]:
        if level.room and level.name not in led_to and not (goes_on and level.has_start):
            hint = f'give another level a {DOOR} with "to": "{level.name}", or an opening in an edge that they share'
            path = context.level_notes[level.name].path
            context.report.warning("W_ROOM", path, f"nothing leads to the room {level.name}", hint)


def _check_variables(game: Game, shared: list[CheckedRule], own: list[CheckedRule], context: Context) -> None:
    def written(rule: CheckedRule) -> Iterator[tuple[Path, str]]:
        for path, action in _actions(rule):
            if isinstance(action, ast.Builtin) and action.name in ("set_var", "add_var"):
                name = action.arguments[0]
                yield path, str(name.value) if isinstance(name, ast.Constant) else "*"

    starts = [rule for rule in shared if rule.parsed.event.source == "game" and rule.parsed.condition is None]
    changed = {name for rule in (*shared, *own) if rule not in starts for _, name in written(rule)}
    for path, name in (each for rule in starts for each in written(rule) if each[1] in changed):
        problem = f"Game.ready comes each time that a room is entered, so this sets vars.{name} again"
        hint = 'to do it once, add "if": "not vars.begun" and the action set_var(\'begun\', true)'
        context.report.warning("W_ROOM", path, problem, hint)
    by_scripts = Scripts(game, context.files).names_given_to(r"set_var|add_var|GameState\.vars")
    known = changed | {name for rule in starts for _, name in written(rule)} | (by_scripts or set())
    for level in game.levels if by_scripts is not None and "*" not in known else ():
        for placement in (each for each in level.placements if "Resets" in game.entities[each.entity].components):
            if (name := components_of(game, placement)["Resets"]["until"]) and name not in known:
                is_own = "Resets" in placement.components
                path = ("entities", placement.entity, "components", "Resets", "until")
                path = _cell_path(level, placement, context) if is_own else path
                hint = nearest_or(name, sorted(known), f"set it with set_var({quote(name)}, true)")
                known.add(name)
                problem = f"no rule sets the variable {quote(name)}, so {placement.entity} always resets"
                context.report.warning("W_UNSET_VAR", path, problem, hint)
