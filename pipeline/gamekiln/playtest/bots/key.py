"""What affects play. Runs are cached by this, so it holds no colour, theme, sound, effect or text.

Where in doubt a value stays in. The proof does not rest on this: it is played again whenever the pack changes.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gamekiln.graph.manifest.traits import arms_of, traits_of
from gamekiln.graph.model import Components, Entity, Game, Level, Rule
from gamekiln.graph.placing import components_of
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.parser import parse_rules
from gamekiln.graph.rules.vocabulary import FUNCTIONS
from gamekiln.graph.tables import entities_in, with_linked
from gamekiln.graph.text import read_text
from gamekiln.playtest.kit import Playtester, played

if TYPE_CHECKING:
    from gamekiln.playtest.replay import Carried

_SETTINGS = ("tile_size", "lives", "gravity", "seed")
# Fields that play_slice cuts down itself, or that others decide. Any other joins it whole.
_OF_GENRE = ("kit", "genre", "side_view", "floor_is_wall")
_OF_GAME = (
    "terrain",
    "player",
    "second_player",
    "controls",
    "settings",
    "entities",
    "levels",
    "rules",
    "tables",
    "menus",
)
_OF_LEVEL = ("name", "rows", "rules", "placements", "named", "links", "camera")
_OF_PLACEMENT = ("entity", "column", "row", "components", "name", "vars")
_OF_ENTITY = ("body", "team", "shape", "traced", "anchor", "components")
_SHOWING_ACTION = re.compile(r"\s*(message|sound|shake|freeze)\s*\(")
_DRAWS = re.compile("|".join(rf"\b{name}\s*\(" for name, each in FUNCTIONS.items() if each.draws))
_NAMING = ("spawn", "spawn_at", "set_param")
_CARRIED_WORDS = {"vars", "score", "lives", "score_changed", "lives_changed", "var_changed", "items", "item_changed"}


class PlayKey(Playtester):
    def play_slice(self, level: Level) -> dict[str, Any]:
        game, said = self.game, self._said(level)
        # A rule can use a component without naming it, as in `Hero.state`, and any parameter may shape what it gets.
        said |= {name for name, members in self._cosmetic.items() if not said.isdisjoint(members)}
        found: dict[str, Any] = played(game, *_OF_GENRE, *_OF_GAME) | {
            "genre": game.genre,
            "settings": game.settings.model_dump(mode="json", include={*_SETTINGS}) | played(game.settings),
            "scripts": game.scripts,
            "rules": self._shared_rules,
            "levels before": _levels_before(game, level) if "goto_level" in said else level is not game.levels[0],
            "is the last level": level is game.levels[-1],
            # By name, so that a new level ahead of this one leaves it be.
            level.path if level.path == "level" else f"levels.{level.name}": {
                "map": level.rows,
                "rules": _played_rules(level.rules),
                "placements": [
                    [each.entity, each.column, each.row, self._played_components(each.components, said)]
                    + [each.name, each.vars] * bool(each.name or each.vars)
                    + [*played(each, *_OF_PLACEMENT).items()]
                    for each in level.placements
                ],
                **played(self._played_level(level), *_OF_LEVEL),
            },
        }
        if any(each.room for each in game.levels):
            found["the next level"] = game.level_after(level.name)
        present = self.colliders(level)
        for name in present:
            entity = self._played_entity(name, level)
            found[f"entities.{name}"] = {
                "body": entity.body,
                "team": entity.team,
                "shape": {"type": entity.shape.type, "size": entity.shape.size},
                "traced": entity.traced,
                # Stored tuning is stamped with a hash of all this, so a key cannot be renamed.
                "perch": entity.anchor,
                "has a sprite": entity.sprite is not None,
                "components": self._played_components(entity.components, said),
            } | played(entity, *_OF_ENTITY)
        parts = [each.components for each in level.placements] + [game.entities[x].components for x in present]
        for name in game.tables if game.scripts else with_linked(said.union(*map(_strings, parts)), game.tables):
            found[f"tables.{name}"] = game.tables[name].model_dump(mode="json")
        if level.camera.mode == "scroll":
            found["camera"] = level.camera.model_dump(mode="json")
        found |= {f"menus.{name}": menu.played() for name, menu in game.menus.items()}
        if self._works_out((*game.rules, *level.rules), "goto_level"):
            found["names of the levels"] = [each.name for each in game.levels]
        return found

    def _played_level(self, level: Level) -> Level:
        """A kit leaves out whatever of the level's `own` is only shown."""
        return level

    def _played_entity(self, name: str, level: Level) -> Entity:
        """Likewise."""
        return self.game.entities[name]

    def plans_across_levels(self) -> bool:
        # What a placement's name, an entity's variable or a worked-out name can stand for is gathered from every level.
        game = self.game
        rules = (*game.rules, *(rule for level in game.levels for rule in level.rules))
        has_vars = any(entity.vars for entity in game.entities.values())
        is_shared = has_vars or game.settings.endless or bool(game.groups() or self.regions)
        return is_shared or self._works_out(rules, *_NAMING, "goto_level")

    def colliders(self, level: Level) -> list[str]:
        """Every entity that is in the level, or is named by something that is."""
        game = self.game
        if self._may_name_any or self._works_out(level.rules, *_NAMING):
            return list(game.entities)
        actions = [action for rule in (*game.rules, *level.rules) for action in rule.all_actions]
        names = {placement.entity for placement in level.placements}
        names |= _words(action for action in actions if "spawn" in action or "set_param" in action)
        names = names.union(*(self._named(placement.components) for placement in level.placements))
        while True:
            known = (names | entities_in(names, game.tables)) & game.entities.keys()
            names = known.union(*(self._named(game.entities[name].components) for name in known))
            names |= entities_in(names, game.tables)
            if names & game.entities.keys() == known:
                return sorted(known)

    def may_need_carried(self, level: Level) -> bool:
        if level is self.game.levels[0]:
            return False
        return bool(self.game.scripts or _CARRIED_WORDS & self._said(level) or self._keys_taken(level))

    def noticed_start(self, level: Level, carried: "Carried") -> "Carried":
        from gamekiln.playtest.replay import Carried

        assert self.files
        said = self._said(level) | _words(read_text(self.files, path) for path in self.game.scripts.values())
        keys = self._keys_taken(level)
        return Carried(
            score=carried.score if said & {"score", "score_changed"} else 0,
            lives=carried.lives if said & {"lives", "lives_changed"} else None,
            vars={name: value for name, value in carried.vars.items() if _words([name]) <= said},
            items={
                kind: count for kind, count in carried.items.items() if kind in keys or said & {"items", "item_changed"}
            },
        )

    @cached_property
    def _shared_rules(self) -> list[dict[str, Any]]:
        return _played_rules(self.game.rules)

    @cached_property
    def _may_name_any(self) -> bool:
        return bool(self.game.scripts) or self._works_out(self.game.rules, *_NAMING)

    @cached_property
    def _cosmetic(self) -> dict[str, set[str]]:
        """The members of each built-in component that is only shown. A game's own is not taken at its word."""
        specs = (spec for spec in self.manifest.values() if spec.builtin and "cosmetic" in spec.audit.get("", ()))
        return {spec.name: {*spec.parameters, *spec.readable, *spec.signals, *spec.methods} for spec in specs}

    def _said(self, level: Level) -> set[str]:
        rules = (*self._shared_rules, *_played_rules(level.rules))
        return _words(
            text for rule in rules for text in (rule["on"], rule["if"] or "", *rule["do"], *rule.get("else", ()))
        ) | _words(option.condition for menu in self.game.menus.values() for option in menu.options)

    def _keys_taken(self, level: Level) -> set[str]:
        present = [self.game.entities[name].components for name in self.colliders(level)]
        present += [components_of(self.game, each) for each in level.placements if each.components]
        every = [traits_of(each, self.manifest) for each in present]
        arms = {item for traits in every for item in arms_of(traits).values()}
        return arms | {str(traits["lock"].get("key")) for traits in every if "lock" in traits}

    def _named(self, components: Components) -> set[str]:
        """Every text in them, and each entity in a list of names."""
        given = (
            (self.manifest[x].parameters[key], value) for x, each in components.items() for key, value in each.items()
        )
        return _strings(components).union(*(each.names(value) for each, value in given if each.refers == "entity"))

    def _works_out(self, rules: Iterable[Rule], *actions: str) -> bool:
        """Whether one of these actions is given an entity or a level whose name is known only in play."""
        suspects = [rule for rule in rules if not _words(rule.all_actions).isdisjoint(actions)]
        parsed = parse_rules(suspects, self.game, self.manifest) if suspects else ()
        for action in (action for rule in parsed for action in (*rule.actions, *rule.otherwise)):
            if isinstance(action, ast.Builtin) and action.name in actions:
                name = action.arguments[0]
            elif isinstance(action, ast.SetParameter) and "set_param" in actions:
                if self.manifest[action.component].parameters[action.name].refers != "entity":
                    continue
                name = action.value
            else:
                continue
            if not isinstance(name, ast.Constant | ast.EntityRef):
                return True
        return False

    def _played_components(self, components: Components, said: set[str]) -> Components:
        """What is only shown still counts where a rule may read it."""
        return {
            name: {
                key: value if key in said else self._played(name, key, value)
                for key, value in values.items()
                if not self._is_as_released(name, key, value)
            }
            for name, values in components.items()
            if name in said or name not in self._cosmetic
        }

    def _is_as_released(self, component: str, parameter: str, value: Any) -> bool:
        """Stored tuning was stamped without the parameters that came later, so they count only once they are set."""
        spec = None if component in self.game.scripts else self.manifest[component]
        return (
            spec is not None
            and "added" in spec.audit.get(parameter, ())
            and value == spec.parameters[parameter].default
        )

    def _played(self, component: str, parameter: str, value: Any) -> object:
        words = () if component in self.game.scripts else self.manifest[component].audit.get(parameter, ())
        if "counted" in words:
            return len(value) if isinstance(value, list | tuple) else bool(value)
        return None if "shown" in words else value


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(texts)))


def _levels_before(game: Game, level: Level) -> list[str]:
    names = [each.name for each in game.levels]
    return names[: names.index(level.name)]


def _played_rules(rules: Iterable[Rule]) -> list[dict[str, Any]]:
    def kept(actions: Iterable[str]) -> list[str]:
        return [action for action in actions if not _SHOWING_ACTION.match(action) or _DRAWS.search(action)]

    return [
        {"on": rule.on, "if": rule.condition, "do": do} | ({"else": otherwise} if otherwise else {})
        for rule, do, otherwise in ((rule, kept(rule.do), kept(rule.otherwise)) for rule in rules)
        if do or otherwise or _DRAWS.search(rule.condition or "")
    ]


def _strings(components: Components) -> set[str]:
    return {value for values in components.values() for value in values.values() if isinstance(value, str)}
