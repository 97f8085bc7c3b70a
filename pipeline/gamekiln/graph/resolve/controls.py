"""A game's actions: the built-in ones, its kit's and genre's, and what the graph adds or changes."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from gamekiln.graph import limits
from gamekiln.graph.checks.scripts import Scripts
from gamekiln.graph.controls import BUILT_IN, BUILT_IN_NAMES, DIRECTIONS, KEYS, PAD, POINTER, SYSTEM
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.model import Action, Controls, Game
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.rules import ast
from gamekiln.graph.source import ActionSource
from gamekiln.graph.suggest import closest, did_you_mean, fold, match, nearest_or, quote

NAME = r"^[A-Za-z][A-Za-z0-9_]{0,31}$"
_TAKEN = re.compile(rf"wait|click|{POINTER}|ui_.*|(move|aim|menu)_(left|right|up|down)", re.IGNORECASE)
_SLOTS = ("keys", "keys2", "pad")
_KEY_HINT = "name a letter, a digit, or a key such as Space, Enter, Shift, Tab, Left, F1, Comma or MouseRight"
_ACTION_READ = re.compile(
    r"""(?:frame|of_player\(\w+\))\.(?:held|just_pressed|just_released)\(\s*&?["'](\w+)["']\s*\)"""
)
_POINTER_READ = re.compile(r"\.pointer\b")


class Declared(NamedTuple):
    actions: dict[str, Action]
    written: dict[tuple[str, str], Path]
    """Where the graph gives an action (with "") or one of its lists of buttons."""


def read_actions(raw: Mapping[str, Any], defaults: Iterable[Action], two_players: bool, context: Context) -> Declared:
    report = context.report
    found = Declared({each.name: each for each in (*BUILT_IN, *defaults)}, {})
    within = report.within_limit(("actions",), len(raw), limits.INPUT_ACTIONS, "actions")
    for typed, value in raw.items() if within else ():
        if not is_remark(typed) and (name := _name(typed, found, context)):
            found.written[name, ""] = ("actions", typed)
            found.actions[name] = _action(found.actions.get(name, Action(name=name)), value, found, context)
    seconds = {key for each in found.actions.values() for key in each.keys2} if two_players else set()
    for name, action in found.actions.items():
        keys = action.keys if (name, "keys") in found.written else tuple(k for k in action.keys if k not in seconds)
        keys2 = action.keys2 if two_players else ()
        found.actions[name] = action.model_copy(update={"keys": keys or action.keys, "keys2": keys2})
        if not two_players and (name, "keys2") in found.written and not report.errors:
            hint = "add a second player, or remove it"
            report.warning("W_NO_EFFECT", found.written[name, "keys2"], "this game has one player", hint, key=True)
    return found


def _name(typed: str, found: Declared, context: Context) -> str | None:
    report, path = context.report, ("actions", typed)
    name = match(typed, found.actions) or typed
    if not re.fullmatch(NAME, name):
        hint = "use up to 32 English letters, digits and _, such as 'use_item'"
        report.error("E_NAME", path, f"{quote(typed)} is not a usable action name", hint, key=True)
    elif _TAKEN.fullmatch(name):
        way = next((each for each in DIRECTIONS if fold(name) == f"move{each}"), None)
        hint = f"did you mean {quote(way)}?" if way else "rename the action"
        report.error("E_NAME", path, f"{quote(typed)} already has a meaning in a game's input", hint, key=True)
    elif (name, "") in found.written:
        report.error("E_DUPLICATE_KEY", path, f"{quote(name)} is given twice", "keep one", key=True)
    else:
        return name
    return None


def _action(start: Action, raw: Any, found: Declared, context: Context) -> Action:
    """What is written takes the place of the default. `"jump": ["K"]` is short for its keys."""
    path = found.written[start.name, ""]
    is_short = isinstance(raw, str | int | list)
    source = read_part(ActionSource, {"keys": raw} if is_short else raw, path, context.report)
    changes = {key: getattr(source, key) for key in source.model_fields_set}
    for slot in changes.keys() & _SLOTS:
        found.written[start.name, slot] = path if is_short else (*path, slot)
    for slot in filter(changes.__contains__, _SLOTS):
        changes[slot] = _buttons(changes[slot], slot == "pad", found.written[start.name, slot], context)
    if source.icon:
        changes["icon"] = context.choose(source.icon, context.media.icons(), "icon", (*path, "icon"), "E_SCHEMA") or ""
    return start.model_copy(update=changes)


def _buttons(raw: Any, on_pad: bool, path: Path, context: Context) -> tuple[str, ...]:
    report, known, what = context.report, PAD if on_pad else KEYS, "pad button" if on_pad else "key"
    listed = [(each, (*path, at)) for at, each in enumerate(raw)] if isinstance(raw, list) else [(raw, path)]
    names = []
    for each, place in listed if report.within_limit(path, len(listed), limits.KEYS_PER_ACTION, f"{what}s") else ():
        if not isinstance(each, str | int) or isinstance(each, bool):
            report.error("E_SCHEMA", place, f"expected a {what}, found {shown(each)}", 'write its name, such as "A"')
        elif name := (str(each) in known and str(each)) or (fold(str(each)) and match(str(each), known)):
            names.append(known[name])
        else:
            word = str(each)
            hint = did_you_mean(word, dict.fromkeys(PAD.values())) if on_pad else nearest_or(word, KEYS, _KEY_HINT)
            if not fold(word) and not on_pad:
                hint = _KEY_HINT
            elif re.search(r"\w ?[+,] ?\w", word):
                hint = f'give each {what} by itself, as in ["A", "B"]; any one of them does the action'
            report.error("E_SCHEMA", place, f"there is no {what} {quote(word)}", hint)
    return tuple(dict.fromkeys(names))


def read_by(rules: Sequence[ast.ParsedRule], on_screen: Iterable[ast.Expr]) -> set[str]:
    """The actions that these read, with POINTER; and `*` if the name of one is worked out in play."""
    events = (rule.event for rule in rules if rule.event.source == "state")
    read = {event.only or POINTER for event in events if event.signal.startswith(("action_", "pointer_"))}
    for node in chain(*(rule.nodes() for rule in rules), *map(ast.walk, on_screen)):
        if isinstance(node, ast.Call) and node.function in ("is_held", POINTER):
            name = str(node.arguments[0].value) if isinstance(node.arguments[0], ast.Constant) else "*"
            read.add(POINTER if node.function == POINTER else name)
    return read


def finish_controls(
    game: Game, declared: Declared, of_kit: Collection[str], of_rules: Collection[str], context: Context
) -> Controls:
    """`of_kit` and `of_rules` are the actions that they read, with POINTER for the pointer."""
    scripts = Scripts(game, context.files)
    code = scripts.code
    in_code = {each[1] or each[2] for each in re.finditer(r"""["'](\w+)["']|\.(jump|dash|fire|interact)\b""", code)}
    read = {*of_kit, *of_rules, *in_code, *SYSTEM, *(declared.actions if "*" in of_rules else ())}
    used = [name for name in declared.actions if name in read or name not in BUILT_IN_NAMES]
    if not context.report.errors:
        _check_clashes([declared.actions[name] for name in used], declared, context)
        may_read_any = scripts.names_given_to("held|just_pressed|just_released") is None
        for name in used:
            _check_own(declared.actions[name], name in read or may_read_any, declared, game, context)
        _check_scripts(scripts, [name for name in declared.actions if name not in SYSTEM], context)
    return Controls(
        actions=tuple(declared.actions.values()),
        used=tuple(used),
        pointer=POINTER in of_kit or POINTER in of_rules or bool(_POINTER_READ.search(code)),
    )


def _check_scripts(scripts: Scripts, actions: list[str], context: Context) -> None:
    for file, code in scripts.by_file.items():
        for found in (each for each in _ACTION_READ.finditer(code) if each[1] not in actions):
            line, column = code.count("\n", 0, found.start(1)) + 1, found.start(1) - code.rfind("\n", 0, found.start(1))
            message = f"there is no action {quote(found[1])} that a script can read, so this is always false"
            hint = did_you_mean(found[1], actions, 'or define it under "actions"')
            context.report.add(Diagnostic("warning", "W_NO_EFFECT", "actions", message, hint, file, line, column))


def _check_own(action: Action, is_read: bool, declared: Declared, game: Game, context: Context) -> None:
    path, name = declared.written.get((action.name, "")), action.name
    if path is None or name in BUILT_IN_NAMES:
        return
    if not is_read:
        near = closest(name, BUILT_IN_NAMES)
        hint = f"did you mean {quote(near)}?" if near else f'add a rule with "on": "Input.{name}.pressed"'
        context.report.warning("W_NO_EFFECT", path, f"nothing reads the action {name}", hint, key=True)
    elif not action.keys and not (game.second_player and action.keys2) and (name, "keys") not in declared.written:
        hint = 'add "keys": ["F"], or "keys": [] if that is meant'
        context.report.warning("W_NO_EFFECT", path, f"no key does the action {name}", hint, key=True)


def _check_clashes(actions: list[Action], declared: Declared, context: Context) -> None:
    """One warning for each button that the graph gives and something else has. Up may also jump."""
    holders: dict[tuple[bool, str], tuple[str, str]] = {}
    slots = [(action, slot) for action in actions for slot in _SLOTS]
    for action, slot in sorted(slots, key=lambda each: (each[0].name, each[1]) in declared.written):
        for button in getattr(action, slot):
            other, its_slot = holders.setdefault((slot == "pad", button), (action.name, slot))
            is_meant = its_slot == slot and (other == action.name or {other, action.name} == {"up", "jump"})
            if not is_meant and (path := declared.written.get((action.name, slot))):
                both = " and ".join(
                    f"player 2's {name}" if where == "keys2" else name
                    for name, where in ((other, its_slot), (action.name, slot))
                )
                rest = ", ".join(f'"{each}"' for each in getattr(declared.actions[other], its_slot) if each != button)
                hint = f'choose another, or free it with "{other}": {{"{its_slot}": [{rest}]}}'
                what = "pad button" if slot == "pad" else "key"
                context.report.warning("W_KEY_CLASH", path, f"the {what} {button} does both {both}", hint)
