"""The six goals, and the scoring, as rules."""

import math
from typing import Any, NamedTuple

from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import Brief, Enemy

Rule = dict[str, Any]

_POINTS = {"walker": 20, "hopper": 30, "chaser": 30, "shooter": 40, "turret": 50}
_BOSS_POINTS, _PICKUP_POINTS = 500, 10
_SHARE_NEEDED = 0.75
"""A score target can be met without finding everything."""
_SECONDS = {"short": 30, "medium": 45, "long": 75}


class Scoring(NamedTuple):
    pickup: int
    foes: dict[str, int]
    target: int


def scoring_of(brief: Brief) -> Scoring:
    """Points are scaled up until the target is within reach of each level."""
    troops = [enemy for enemy in brief.enemies if not enemy.boss and brief.is_armed]
    available = brief.collectible.count * _PICKUP_POINTS + sum(enemy.count * _points(enemy) for enemy in troops)
    usual = max(10, int(available * _SHARE_NEEDED) // 10 * 10)
    target = brief.target or usual
    scale = math.ceil(target / usual) if brief.goal == "score_target" else 1
    return Scoring(_PICKUP_POINTS * scale, {enemy.name: _points(enemy) * scale for enemy in brief.enemies}, target)


def target_of(brief: Brief) -> int:
    return (brief.target or _SECONDS[brief.length]) if brief.goal == "survive" else scoring_of(brief).target


def _points(enemy: Enemy) -> int:
    return _BOSS_POINTS if enemy.boss else _POINTS[enemy.archetype]


def game_rules(brief: Brief) -> list[Rule]:
    rules = [_rule(f"{name}.died", "", f"add_score({points})") for name, points in scoring_of(brief).foes.items()]
    if brief.boss:
        rules.append(_rule(f"{brief.boss.name}.phase_changed", "", "shake(0.5)"))
    if brief.collectible.count and brief.goal in ("reach_exit", "defeat_all", "survive"):
        item, cheer = brief.collectible.name, f"message('You found all the {names.plural(brief.collectible.name)}!')"
        rules.append(_rule(f"{item}.collected", _none_left(item), "add_score(200)", "sound('powerup')", cheer))
    return rules


def level_rules(brief: Brief, index: int) -> list[Rule]:
    """A boss waits in the last level, which it holds shut, unless the goal is only to outlast it."""
    is_last = index == brief.levels - 1
    finish = "win()" if is_last else "next_level()"
    boss = brief.boss.name if brief.boss and is_last else ""
    item, items = brief.collectible.name, names.plural(brief.collectible.name)
    foes = [enemy.name for enemy in brief.enemies if not enemy.boss or is_last]
    unguarded = _none_left(boss) if boss else ""
    guarded = [
        _rule(f"{names.EXIT}.triggered", f"count('{boss}') > 0", f"message('Defeat the {names.spaced(boss)} first')")
    ]
    guarded *= bool(boss)
    and_boss = f", and defeat the {names.spaced(boss)}" if boss else ""

    def aim(text: str) -> Rule:
        return _rule("Game.ready", "", f"message('{text}', 3)")

    def wins(condition: str, *events: str) -> list[Rule]:
        return [_rule(event, " and ".join(filter(None, (condition, unguarded))), finish) for event in events]

    def or_boss(event: str) -> list[str]:
        return [event, *[f"{boss}.died"] * bool(boss)]

    match brief.goal:
        case "reach_exit":
            return [aim(f"Reach the exit{and_boss}"), *guarded, *wins("", f"{names.EXIT}.triggered")]
        case "collect_all":
            few_left = _rule(f"{item}.collected", f"count('{item}') == 3", "message('Three to go')")
            ending = wins(_none_left(item), *or_boss(f"{item}.collected"))
            return [aim(f"Collect all the {items}{and_boss}"), *[few_left] * (brief.collectible.count > 5), *ending]
        case "collect_all_then_exit":
            return [
                aim(f"Collect all the {items}, then reach the exit"),
                _rule(f"{item}.collected", _none_left(item), "sound('powerup')", "message('Now for the exit!')"),
                *guarded,
                _rule(
                    f"{names.EXIT}.triggered", f"count('{item}') > 0", f"message(count('{item}') + ' still to find')"
                ),
                *wins(_none_left(item), f"{names.EXIT}.triggered"),
            ]
        case "defeat_all":
            cleared = " and ".join(map(_none_left, foes))
            return [aim("Defeat every foe"), *(_rule(f"{foe}.died", cleared, finish) for foe in foes)]
        case "score_target":
            target = scoring_of(brief).target * (index + 1)
            return [
                aim(f"Score {target} points{and_boss}"),
                *wins(f"score >= {target}", *or_boss("GameState.score_changed")),
            ]
        case "survive":
            seconds = target_of(brief)
            warning = _rule(
                "GameState.second_passed", f"event.seconds == {seconds - 10}", "message('Ten more seconds!')"
            )
            ending = [_rule("GameState.second_passed", f"time >= {seconds}", finish)]
            return [aim(f"Survive for {seconds} seconds"), *[warning] * (seconds >= 20), *ending]


def _none_left(entity: str) -> str:
    return f"count('{entity}') == 0"


def _rule(on: str, condition: str, *actions: str) -> Rule:
    return (
        {"on": on} | ({"if": condition} if condition else {}) | {"do": actions[0] if len(actions) == 1 else [*actions]}
    )
