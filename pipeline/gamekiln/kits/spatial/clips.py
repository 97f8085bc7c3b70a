"""The clips that Animators and rules name: each must exist, and is kept when its model is baked."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from gamekiln.assets.models.clip_names import ROLES, find_clip, find_roles
from gamekiln.graph.model import Game
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report
from gamekiln.graph.resolve.rules import CheckedRule
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.analysis import possible_values
from gamekiln.graph.rules.values import text
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.kits.realtime import every_use
from gamekiln.kits.spatial.models import PLAYED_CLIPS

_ANIMATOR = "Animator"
_CLIPS, _LAYERS = ("clips",), ("layers",)
_TAKES = {"play": _CLIPS + _LAYERS, "rest": _CLIPS, "weigh": _LAYERS}


class _Mention(NamedTuple):
    entities: list[str]
    names: list[str] | None
    """None if only play can tell."""
    among: tuple[str, ...]
    path: Path


def with_played_clips(game: Game, rules: Iterable[CheckedRule], report: Report) -> Game:
    played: dict[str, set[str]] = {}
    for mention in (*_in_parameters(game), *_in_rules(game, rules)):
        uses = [use for name in mention.entities if (use := game.entities[name].own.get("model"))]
        for use in uses if "clips" in mention.among else ():
            found = (find_clip(name, use["clips"]) for name in mention.names or ())
            played.setdefault(use["key"], set()).update(use["clips"] if mention.names is None else filter(None, found))
        if not any(report.failed(("entities", name, "model")) for name in mention.entities):
            for name in filter(None, mention.names or ()):
                if mention.entities and not any(_has(use, name, mention, game) for use in uses):
                    _report(name, uses, mention, report)
    return game.model_copy(update={"own": game.own | {PLAYED_CLIPS: {key: sorted(played[key]) for key in played}}})


def _in_parameters(game: Game) -> Iterator[_Mention]:
    for name, parameters, path in every_use(game, _ANIMATOR):
        for role in filter(parameters.get, ROLES):
            yield _Mention([name], [parameters[role]], _CLIPS, (*path, role))


def _in_rules(game: Game, rules: Iterable[CheckedRule]) -> Iterator[_Mention]:
    animated = [name for name, entity in game.entities.items() if _ANIMATOR in entity.components]
    for rule in rules:
        for action in (*rule.parsed.actions, *rule.parsed.otherwise):
            match action:
                case ast.MethodCall(target, "Animator", method, (value, *_)) if method in _TAKES:
                    among = _TAKES[method]
                case ast.SetParameter(target, "Animator", parameter, value) if parameter in ROLES:
                    among = _CLIPS
                case _:
                    continue
            group = target.name if isinstance(target, ast.EntityRef) else rule.parsed.event.entity
            kinds = animated if isinstance(target, ast.EventArgument) else game.groups().get(group, [group])
            values = possible_values(value, game)
            names = None if values is None else list(map(text, values))
            yield _Mention([kind for kind in kinds if kind in animated], names, among, rule.path)


def _has(use: Mapping[str, Any], name: str, mention: _Mention, game: Game) -> bool:
    """A role counts too, if the model or an Animator has a clip for it."""
    if any(use[key] is None or find_clip(name, use[key]) for key in mention.among):
        return True
    given = name in ROLES and any(
        game.entities[each].components[_ANIMATOR].get(name) not in (None, "", name) for each in mention.entities
    )
    return "clips" in mention.among and (given or name == "idle" or name in find_roles(use["clips"]))


def _report(name: str, uses: list[Mapping[str, Any]], mention: _Mention, report: Report) -> None:
    what = "clip" if "clips" in mention.among else "layer"
    hint = did_you_mean(name, [each for use in uses for key in mention.among for each in use[key]])
    if what == "clip" and any(find_clip(name, use["left_out"]) for use in uses):
        hint = 'the model has it, but its "clips" leave it out: add it there'
    otherwise = (
        "a layer comes from the model's generator" if what == "layer" else "its model has none, or it has no model"
    )
    message = f"{' or '.join(mention.entities[:3])} has no {what} {quote(name)}"
    report.error("E_REFERENCE", mention.path, message, hint or otherwise)
