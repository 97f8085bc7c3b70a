"""Warnings about what a game lacks, where neither a rule nor one of its own scripts makes up for it."""

import re
from collections.abc import Iterator, Sequence

from gamekiln.graph.checks.scripts import Scripts
from gamekiln.graph.codes import SAY_ENDLESS
from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.graph.manifest.spec import listed
from gamekiln.graph.manifest.traits import arms_of, traits_of
from gamekiln.graph.placing import components_of
from gamekiln.graph.rules import ast
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.playtest.bots.rulebook import ANY_ENTITY, ANY_ITEM, RuleBook, builtins
from gamekiln.system.files import Files

_WINNING = {"win", "next_level", "won", "game_won"}
_WOUNDING = {"damage", "kill", "wound"}


def missing_parts(book: RuleBook, files: Files, audited: Sequence[Diagnostic]) -> Iterator[Diagnostic]:
    """`audited` is what the audit has said already."""
    scripts = Scripts(book.game, files)
    said = _WINNING | _WOUNDING if scripts.loads_more else set(re.findall(r"\w+", scripts.code))
    is_told = any(each.code in ("E_UNWINNABLE", "W_UNWINNABLE") for each in audited)
    if not (book.game.settings.endless or said & _WINNING or is_told):
        yield from _no_win(book, said)
    if not said & _WOUNDING:
        yield from _unhurt(book)
    yield from _harmless_shots(book)
    yield from _zones_for_nobody(book)
    if not book.has_own_code:
        yield from _never_armed(book)


def _zones_for_nobody(book: RuleBook) -> Iterator[Diagnostic]:
    game = book.game
    known = sorted({"player", "enemy", "neutral", *game.entities, *game.groups()})
    for name, traits in book.traits.items():
        if "trigger" in traits and (group := traits["trigger"]["group"]) and group not in known:
            problem = f"nothing sets {name} off: there is no team, entity, tag or placement {quote(group)} in the game"
            yield warning("W_NO_EFFECT", f"entities.{name}", problem, did_you_mean(group, known))


def _never_armed(book: RuleBook) -> Iterator[Diagnostic]:
    game = book.game
    for name, role, item in ((each, *arm) for each in game.players for arm in arms_of(book.traits[each]).items()):
        placed = (components_of(game, each) for level in game.levels for each in level.placements if each.components)
        every = [*book.traits.values(), *(traits_of(each, book.manifest) for each in placed)]
        kinds = {traits["pickup"]["kind"] for traits in every if "pickup" in traits}
        kinds.update(kind for rule in book.every_rule for kind, _ in book.gives(rule))
        if not kinds & {item, ANY_ITEM}:
            component = next(each for each in game.entities[name].components if book.plays(each, role))
            verb = "swing" if role == "melee" else "fire"
            problem = f"{name} can never {verb}: nothing gives an item of the kind {quote(item)}"
            hint = did_you_mean(item, sorted(kinds), f"add a Collectible of that kind, or add_item('{item}', 1)")
            yield warning("W_NO_EFFECT", f"entities.{name}.components.{component}.needs_item", problem, hint)


def _no_win(book: RuleBook, said: set[str]) -> Iterator[Diagnostic]:
    game = book.game
    last = next(level for level in reversed(game.levels) if level.has_start)
    rooms = game.levels[game.levels.index(last) + 1 :]
    if any(any(builtins(rule, "next_level")) for room in rooms for rule in book.rules(room)):
        return  # It is left to the audit to find out whether that can run.
    # A rule for all levels may wait for an exit that the last one lacks.
    parts = [each.components for each in game.entities.values()] + [each.components for each in last.placements]
    named = {value for each in parts for values in each.values() for value in values.values() if isinstance(value, str)}
    named.update(name for each in game.entities.values() for name, _ in book.products(each.components))
    named.update(name for each in last.placements for name, _ in book.products(components_of(game, each)))
    present = {"", *said, *named, *(each.entity for each in last.placements)}
    present.update(*map(book.made_by, book.rules(last)))
    if (
        any(any(builtins(rule, "win")) for rule in book.every_rule)
        or any(any(builtins(rule, "next_level")) for rule in book.rules(last) if rule.event.entity in present)
        or (book.has_unknowns and not game.scripts)
    ):
        return
    problem = "the game has no way to be won: no rule calls win(), and nothing in the last level calls next_level()"
    hint = f'add a rule such as {{"on": "Exit.triggered", "do": "win()"}}; {SAY_ENDLESS}'
    path = f"{last.path}.rules" if last.rules else "rules" if game.rules else last.path
    yield warning("W_UNWINNABLE", path, problem, hint)


def _unhurt(book: RuleBook) -> Iterator[Diagnostic]:
    entities = book.game.entities
    wounded = {
        book.target(rule, action.target)
        for rule in book.every_rule
        for action in rule.actions
        if isinstance(action, ast.MethodCall) and book.plays(action.component, "health") and action.method in _WOUNDING
    }
    attackers = {
        name
        for name, entity in entities.items()
        if "melee" in book.traits[name]
        or ((hitbox := book.traits[name].get("hitbox")) and (entity.body != "static" or hitbox["size_scale"] > 1))
    }
    for name, entity in entities.items():
        if "health" not in book.traits[name] or "hurtbox" in book.traits[name] or wounded & {name, ANY_ENTITY}:
            continue
        # With nothing about that could hit it, a player's Health is there to be shown, or for falls.
        if name not in book.game.players or attackers - {name} - set(dict(book.products(entity.components))):
            health = next(each for each in entity.components if book.plays(each, "health"))
            problem, hint = f"{name} has {health} but no Hurtbox, so no hit can hurt it", 'add "Hurtbox": {}'
            yield warning("W_NO_EFFECT", f"entities.{name}.components.{health}", problem, hint)


def _harmless_shots(book: RuleBook) -> Iterator[Diagnostic]:
    game = book.game
    changed = (components_of(game, each) for level in game.levels for each in level.placements if each.components)
    every = [*book.traits.values(), *(traits_of(each, book.manifest) for each in changed)]
    shots = {traits["weapon"]["projectile"] for traits in every if "weapon" in traits}
    for rule in book.every_rule:
        shots.update(*(names for action, names in book.assigned(rule) if book.plays(action.component, "weapon")))
    # A shot may be there to set something off, or be something to pick up.
    noticed = {traits["trigger"]["group"] for traits in every if "trigger" in traits}
    noticed |= {kind for name, kinds in game.groups().items() if name in noticed for kind in kinds}
    pressers = {name for traits in every for name in listed(traits.get("switch", {}).get("pressers", ""))}
    noticed |= shots if "shot" in pressers else book.targets_of(pressers)
    noticed |= {rule.event.entity for rule in book.every_rule}
    for name in sorted(shots & game.entities.keys() - noticed):
        acting = [part for part in game.entities[name].components if not book.having("cosmetic", [part])]
        if len(acting) == 1 and book.plays(acting[0], "projectile"):
            problem, hint = f"{name} is fired but has no Hitbox, so it hurts nothing", 'add "Hitbox": {}'
            yield warning("W_NO_EFFECT", f"entities.{name}.components.{acting[0]}", problem, hint)
