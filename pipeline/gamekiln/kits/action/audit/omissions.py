"""Warnings about what a game lacks, where neither a rule nor one of its own scripts makes up for it."""

import re
from collections.abc import Iterator, Sequence

from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.graph.placing import components_of
from gamekiln.graph.rules import ast
from gamekiln.graph.text import read_text
from gamekiln.kits.action.audit.script import ANY_ENTITY, Script, builtins
from gamekiln.system.files import Files

_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*""")
_OTHER_CODE = re.compile(r"""\.(?:gd|tscn|tres)["']""")
_WINNING = {"win", "next_level", "won", "game_won"}
_WOUNDING = {"damage", "kill", "wound"}


def missing_parts(script: Script, files: Files, audited: Sequence[Diagnostic]) -> Iterator[Diagnostic]:
    """`audited` is what the audit has said already."""
    code = "\n".join(_COMMENT.sub(r"\1", read_text(files, path)) for path in script.game.scripts.values())
    # The scripts are not run, so a word in them is the only sign of what they do. What they load may do anything.
    said = _WINNING | _WOUNDING if _OTHER_CODE.search(code) else set(re.findall(r"\w+", code))
    if not said & _WINNING and not any(each.code in ("E_UNWINNABLE", "W_UNWINNABLE") for each in audited):
        yield from _no_win(script, said)
    if not said & _WOUNDING:
        yield from _unhurt(script)
    yield from _harmless_shots(script)


def _no_win(script: Script, said: set[str]) -> Iterator[Diagnostic]:
    game = script.game
    last = game.levels[-1]
    # A rule for all levels may wait for an exit that the last one lacks.
    parts = [each.components for each in game.entities.values()] + [each.components for each in last.placements]
    named = {value for each in parts for values in each.values() for value in values.values() if isinstance(value, str)}
    present = {"", *said, *named, *(each.entity for each in last.placements)}
    present.update(*map(script.made_by, script.rules(last)))
    if (
        any(any(builtins(rule, "win")) for rule in script.every_rule)
        or any(any(builtins(rule, "next_level")) for rule in script.rules(last) if rule.event.entity in present)
        or (script.has_unknowns and not game.scripts)
    ):
        return
    problem = "the game has no way to be won: no rule calls win(), and nothing in the last level calls next_level()"
    hint = 'add a rule such as {"on": "Exit.triggered", "do": "win()"}, unless the game is meant to be endless'
    path = f"{last.path}.rules" if last.rules else "rules" if game.rules else last.path
    yield warning("W_UNWINNABLE", path, problem, hint)


def _unhurt(script: Script) -> Iterator[Diagnostic]:
    entities = script.game.entities
    wounded = {
        script.target(rule, action.target)
        for rule in script.every_rule
        for action in rule.actions
        if isinstance(action, ast.MethodCall) and action.component == "Health" and action.method in _WOUNDING
    }
    attackers = {
        name
        for name, entity in entities.items()
        if (hitbox := entity.components.get("Hitbox")) and (entity.body != "static" or hitbox["size_scale"] > 1)
    }
    for name, entity in entities.items():
        if "Health" not in entity.components or "Hurtbox" in entity.components or wounded & {name, ANY_ENTITY}:
            continue
        # With nothing about that could hit it, a player's Health is there to be shown, or for falls.
        if name != script.player or attackers - {name} - set(dict(script.products(entity.components))):
            problem, hint = f"{name} has Health but no Hurtbox, so no hit can hurt it", 'add "Hurtbox": {}'
            yield warning("W_NO_EFFECT", f"entities.{name}.components.Health", problem, hint)


def _harmless_shots(script: Script) -> Iterator[Diagnostic]:
    game = script.game
    every = [entity.components for entity in game.entities.values()]
    every += [components_of(game, each) for level in game.levels for each in level.placements if each.components]
    shots = {parts["Weapon"]["projectile"] for parts in every if "Weapon" in parts}
    for rule in script.every_rule:
        shots.update(*(names for action, names in script.assigned(rule) if action.component == "Weapon"))
    # A shot may be there to set something off, or be something to pick up.
    noticed = {parts["TriggerZone"]["group"] for parts in every if "TriggerZone" in parts}
    noticed |= {rule.event.entity for rule in script.every_rule}
    for name in sorted(shots & game.entities.keys() - noticed):
        acting = {part for part in game.entities[name].components if not script.having("cosmetic", [part])}
        if acting == {"Projectile"}:
            problem, hint = f"{name} is fired but has no Hitbox, so it hurts nothing", 'add "Hitbox": {}'
            yield warning("W_NO_EFFECT", f"entities.{name}.components.Projectile", problem, hint)
