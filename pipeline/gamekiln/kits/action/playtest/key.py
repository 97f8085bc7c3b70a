"""What affects play. Runs are cached by this, so it holds no colour, theme, sound, effect or text.

Where in doubt a value stays in. The proof does not rest on this: it is played again whenever the pack changes.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.model import Components, Game, Level, Rule
from gamekiln.graph.placing import components_of
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.parser import parse_rule
from gamekiln.graph.text import read_text
from gamekiln.playtest.replay import Carried
from gamekiln.system.files import Files

_SETTINGS = {"tile_size", "lives", "gravity", "seed"}
_PRESENTATION = ("Juice", "Animator")
_ONLY_SHOWN: dict[tuple[str, str], Callable[[Any], object]] = {
    ("Dialogue", "text"): bool,
    ("Dialogue", "pages"): len,
    ("Dialogue", "speaker"): lambda value: None,
    ("Boss", "title"): lambda value: None,
    ("Collectible", "bob_height"): lambda value: None,
}
"""What is left of each such parameter for the game's logic."""
_SHOWING_ACTION = re.compile(r"\s*(message|sound|shake|freeze)\s*\((?!.*randf)", re.DOTALL)
_CARRIED_WORDS = {"vars", "score", "lives", "score_changed", "lives_changed", "var_changed"}


def play_slice(game: Game, level: Level) -> dict[str, Any]:
    """All of the graph that a run of this level depends on, by graph path."""
    said = rule_words(game, level)
    said |= _presentation_in_reach(said)
    found: dict[str, Any] = {
        "genre": game.genre,
        "settings": game.settings.model_dump(mode="json", include=_SETTINGS),
        "scripts": game.scripts,
        "rules": _played_rules(game.rules),
        "levels before": _levels_before(game, level) if "goto_level" in said else level is not game.levels[0],
        "is the last level": level is game.levels[-1],
        # By name, so that a new level ahead of this one leaves it be.
        level.path if level.path == "level" else f"levels.{level.name}": {
            "map": level.rows,
            "rules": _played_rules(level.rules),
            "placements": [
                [each.entity, each.column, each.row, _played_components(game, each.components, said)]
                for each in level.placements
            ],
        },
    }
    for name in cast(game, level):
        entity = game.entities[name]
        found[f"entities.{name}"] = {
            "body": entity.body,
            "team": entity.team,
            "shape": {"type": entity.shape.type, "size": entity.shape.size},
            "traced": entity.traced,
            "perch": entity.anchor,
            "has a sprite": entity.sprite is not None,
            "components": _played_components(game, entity.components, said),
        }
    return found


def cast(game: Game, level: Level) -> list[str]:
    """Every entity that is in the level, or is named by something that is."""
    if game.scripts or _works_out_a_name(game, (*game.rules, *level.rules)):
        return list(game.entities)
    actions = [action for rule in (*game.rules, *level.rules) for action in rule.do]
    names = {placement.entity for placement in level.placements}
    names |= words(action for action in actions if "spawn" in action or "set_param" in action)
    names = names.union(*(_strings(placement.components) for placement in level.placements))
    while True:
        known = names & game.entities.keys()
        names = known.union(*(_strings(game.entities[name].components) for name in known))
        if names & game.entities.keys() == known:
            return sorted(known)


def may_need_carried(game: Game, level: Level) -> bool:
    """Whether what the player brings from earlier levels could change how this one plays."""
    if level is game.levels[0]:
        return False
    has_locks = any("Lock" in game.entities[name].components for name in cast(game, level))
    return bool(game.scripts) or has_locks or not _CARRIED_WORDS.isdisjoint(rule_words(game, level))


def rule_words(game: Game, level: Level) -> set[str]:
    rules = _played_rules((*game.rules, *level.rules))
    return words(text for rule in rules for text in (rule["on"], rule["if"] or "", *rule["do"]))


def words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(texts)))


def _works_out_a_name(game: Game, rules: Iterable[Rule]) -> bool:
    """Whether a rule spawns, or points a parameter at, an entity whose name is known only in play."""
    suspects = [rule for rule in rules if not words(rule.do).isdisjoint(("spawn", "spawn_at", "set_param"))]
    manifest = load_manifest("action") if suspects else {}
    for action in (action for rule in suspects for action in parse_rule(rule, game, manifest).actions):
        if isinstance(action, ast.Builtin) and action.name in ("spawn", "spawn_at"):
            name = action.arguments[0]
        elif isinstance(action, ast.SetParameter):
            if manifest[action.component].parameters[action.name].refers != "entity":
                continue
            name = action.value
        else:
            continue
        if not isinstance(name, ast.Constant | ast.EntityRef):
            return True
    return False


def _presentation_in_reach(said: set[str]) -> set[str]:
    """A rule can use a component without naming it, as in `Hero.state`, and any parameter may shape what it gets."""
    manifest = load_manifest("action")
    specs = (manifest[name] for name in _PRESENTATION)
    return {
        spec.name
        for spec in specs
        if not said.isdisjoint((*spec.parameters, *spec.readable, *spec.signals, *spec.methods))
    }


def _levels_before(game: Game, level: Level) -> list[str]:
    names = [each.name for each in game.levels]
    return names[: names.index(level.name)]


def _played_rules(rules: Iterable[Rule]) -> list[dict[str, Any]]:
    played = [(rule, [action for action in rule.do if not _SHOWING_ACTION.match(action)]) for rule in rules]
    return [
        {"on": rule.on, "if": rule.condition, "do": actions}
        for rule, actions in played
        if actions or "randf" in (rule.condition or "")
    ]


def _played_components(game: Game, components: Components, said: set[str]) -> Components:
    """What is only shown still counts where a rule may read it."""
    return {
        name: {
            key: _ONLY_SHOWN[name, key](value) if (name, key) in _ONLY_SHOWN and key not in said else value
            for key, value in values.items()
        }
        for name, values in components.items()
        if name in said or name in game.scripts or name not in _PRESENTATION
    }


def _strings(components: Components) -> set[str]:
    return {value for values in components.values() for value in values.values() if isinstance(value, str)}


def noticed_start(game: Game, level: Level, carried: Carried, files: Files) -> Carried:
    """The part of what is brought into a level that the level can notice. The rest must not make its bots rerun."""
    said = rule_words(game, level) | words(read_text(files, path) for path in game.scripts.values())
    present = [game.entities[name].components for name in cast(game, level)]
    present += [components_of(game, placement) for placement in level.placements]
    keys = {components["Lock"]["key"] for components in present if "Lock" in components}
    return Carried(
        score=carried.score if said & {"score", "score_changed"} else 0,
        lives=carried.lives if said & {"lives", "lives_changed"} else None,
        vars={name: value for name, value in carried.vars.items() if words([name]) <= said},
        items={kind: count for kind, count in carried.items.items() if kind in keys or "items" in said},
    )
