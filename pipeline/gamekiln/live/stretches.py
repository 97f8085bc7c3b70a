"""Makes a check of a stretch of play: its input, and as expectations what changed in the tab meanwhile."""

import json
import re
import textwrap
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.model import Game
from gamekiln.graph.report import Report
from gamekiln.graph.text import load_document
from gamekiln.kits.registry import kit_of
from gamekiln.live.builds import Build
from gamekiln.live.recorded import (
    UNSTEADY,
    Draft,
    Drafts,
    Name,
    Play,
    Sent,
    Take,
    gist,
    no_waiting,
    tidied,
    tidyings,
)
from gamekiln.playtest.checking import run_check
from gamekiln.playtest.checks import read_check
from gamekiln.playtest.expectations import GameNames, read_expectation
from gamekiln.playtest.replay import Carried
from gamekiln.playtest.scripted import Script, run_script
from gamekiln.playtest.words import Inputs, cut_inputs, ticks_in, write_words
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import CHECKS, Files

_MOST_EXPECTATIONS = 200
_LINES = textwrap.TextWrapper(100, break_long_words=False, break_on_hyphens=False)
_WHAT_IS_TESTED = ("level", "start", "overrides", "input", "expect")


class Moment(Sent):
    level: Name
    phase: Literal["playing", "won", "lost"]
    carried: Carried
    players: dict[Name, tuple[float, float] | tuple[float, float, float]] = Field(max_length=2)
    """Where each is on the map, in pixels; and in a world with depth, how high."""

    def values(self) -> dict[str, Any]:
        """By the expression that reads each."""
        carried = self.carried
        found = {"phase": self.phase, "level": self.level, "score": carried.score, "lives": carried.lives}
        found |= {_member("items", kind): count for kind, count in carried.items.items()}
        return found | {_member("vars", name): value for name, value in carried.vars.items()}


class Stretch(Play):
    kind: Literal["check"]
    name: Name = ""
    play: Take
    since: int = Field(ge=0)
    """The tick of `before`. The input up to it is only the way there."""
    before: Moment
    after: Moment
    is_preview: bool = False

    def all_takes(self) -> Sequence[Take]:
        return [self.play]

    def expectations(self, build: Build, root: Path) -> list[str]:
        names = _names(build.game, root)
        return _readable(self._at_end(build.game, self._changed()), names) or [f"phase == '{self.after.phase}'"]

    def drafts(self, build: Build, root: Path, godot: Sequence[str]) -> Drafts:
        game, names = build.game, _names(build.game, root)
        self.play.insist_on_replayable(game)
        if self.since >= ticks_in(self.play.inputs):
            raise GamekilnError("nothing was played in that stretch")
        parts = self._tidy_parts(build, godot)
        before = self.before.values()
        earlier = _readable([_equality(each, before.get(each, 0)) for each in self._changed()], names)
        at_first = [{"at": ticks_in(parts[0]), "that": earlier}] if earlier and parts[0] else []
        data = self._file(game, parts, [*at_first, *self.expectations(build, root)])
        # What stayed the same in the tab is not written down, but it too must come out the same.
        everything = _readable(self._at_end(game, list(self.after.values())), names)
        for each in (self._file(game, parts, everything), data):
            self._insist_that_it_passes(each, build, root, godot)
        return Drafts([Draft(CHECKS, self.name.strip() or self.play.level, data, partial(_tests_the_same, data))])

    def _changed(self) -> list[str]:
        """To a rule, what was never set is 0."""
        before = self.before.values()
        return [each for each, value in self.after.values().items() if value != before.get(each, 0)]

    def _at_end(self, game: Game, expressions: Sequence[str]) -> list[str]:
        values, tile = self.after.values(), game.settings.tile_size
        found = [_equality(each, values[each]) for each in expressions[:_MOST_EXPECTATIONS]]
        for kind, (x, y, *height) in self.after.players.items():
            if kind not in game.entities:
                continue
            if kit_of(game).is_turn_based:
                found += [f"{kind}.column == {x // tile:.0f}", f"{kind}.row == {y // tile:.0f}"]
            elif height:
                place = {"x": x / tile, "y": height[0], "z": y / tile}
                found += [_near(f"{kind}.{axis}", round(value, 1), 0.5) for axis, value in place.items()]
            else:
                found += [_near(f"{kind}.x", round(x), tile // 2), _near(f"{kind}.y", round(y), tile // 2)]
        return found

    def _tidy_parts(self, build: Build, godot: Sequence[str]) -> Sequence[Inputs]:
        """The way there, and the stretch itself."""

        def outcome(parts: Sequence[Inputs]) -> object:
            scripts = (Script(inputs, self.play.level, self.play.carried(build.game)) for inputs in accumulate(parts))
            return [gist(run_script(script, build.game, build.pack, godot).state) for script in scripts]

        ways = tidyings(build.game) + [no_waiting] * kit_of(build.game).is_turn_based
        inputs = self.play.inputs
        return tidied([cut_inputs(inputs, self.since), cut_inputs(inputs, ticks_in(inputs), self.since)], ways, outcome)

    def _file(self, game: Game, parts: Sequence[Inputs], expect: Sequence[object]) -> bytes:
        start = self.play.carried(game).model_dump(exclude_defaults=True)
        if "vars" in start:
            start["vars"] = {name: _whole(value) for name, value in start["vars"].items()}
        lines = [line for part in parts for line in _LINES.wrap(write_words(part))]
        fields: dict[str, object] = {"level": self.play.level} | ({"start": start} if start else {})
        fields |= {"input": lines if len(lines) > 1 else "".join(lines), "expect": expect}
        return ("{\n" + ",\n".join(f'  "{key}": {_json(value)}' for key, value in fields.items()) + "\n}\n").encode()

    def _insist_that_it_passes(self, data: bytes, build: Build, root: Path, godot: Sequence[str]) -> None:
        game = build.game
        try:
            check = read_check(load_document(data, "the check"), game, kit_of(game).format(), Files(root))
        except DiagnosticError as problem:
            raise GamekilnError(f"a check cannot hold it: {problem.diagnostics[0].message}") from None
        found = run_check(check, game, build.pack, godot).diagnostics
        if fault := next((each.message for each in found if each.severity == "error"), ""):
            if self.play.swapped:
                message = f"the game has changed since you played this, and it now goes another way: {fault}"
                raise GamekilnError(message, "start the level again, and play it in the game as it is now")
            message = f"it goes another way when it is played again: {fault}"
            raise GamekilnError(message, UNSTEADY)


def _names(game: Game, root: Path) -> GameNames:
    return GameNames(game, kit_of(game).format(), Files(root))


def _readable(expressions: Sequence[str], names: GameNames) -> list[str]:
    """Not every name that a script can give is one that an expression can read."""

    def is_readable(expression: str) -> bool:
        report = Report()
        return read_expectation(expression, None, (), names, report) is not None and not report.errors

    return [each for each in expressions if is_readable(each)]


def _member(collection: str, name: str) -> str:
    return f"{collection}.{name}" if re.fullmatch(r"[^\W\d]\w*", name) else f"{collection}[{_literal(name)}]"


def _equality(expression: str, value: object) -> str:
    if isinstance(value, float) and round(value, 2) != value:
        return _near(expression, round(value, 2), 0.01)
    return f"{expression} == {_literal(value)}"


def _near(expression: str, value: float, within: float) -> str:
    return f"abs({expression} {'+' if value < 0 else '-'} {_literal(abs(value))}) <= {within}"


def _literal(value: object) -> str:
    if isinstance(value, str):
        return "'" + re.sub(r"['\\]", r"\\\g<0>", value).replace("\n", r"\n").replace("\t", r"\t") + "'"
    return json.dumps(_whole(value))


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _json(value: object) -> str:
    """A list has a line for each entry."""
    write = partial(json.dumps, ensure_ascii=False)
    return (
        "[\n" + ",\n".join(f"    {write(each)}" for each in value) + "\n  ]"
        if isinstance(value, list)
        else write(value)
    )


def _tests_the_same(ours: bytes, theirs: bytes) -> bool:
    one, other = (load_document(each, "").value for each in (ours, theirs))
    return isinstance(other, dict) and all(one.get(key) == other.get(key) for key in _WHAT_IS_TESTED)
