"""What a language model is told, to fill a brief or to write a patch."""

from typing import Any

from gamekiln.kits.action.design.brief import Brief
from gamekiln.kits.action.design.genres import cannot_build, recipes
from gamekiln.kits.action.design.normalize import normalize
from gamekiln.kits.action.design.tweaks.edits import ENEMIES, Patch
from gamekiln.kits.design import Draft, Fields, Question, fields_of

OTHER_GENRE = "other"
_NOT_ASKED = ("speed_scale",)
_FEWEST_FIELDS = 3

# A server enforces the schema but never shows it to the model, so the fields are described here.
_FOR_A_BRIEF = """\
You design a small 2D game from one request, which may be in any language. Answer with one JSON object and nothing else.
Follow everything that the request states, and choose something fitting for the rest.
title: a short name, in the request's language.
genre: {genres}; or "other" for a game that is none of these, such as racing, cards, puzzles or 3D.
palette: night, forest, desert, neon, candy, ocean, lava or snow. scenery: "space" among the stars, else "auto".
terrain: open, cave, halls (indoors), islands (in the sky) or climb (upward).
goal: reach_exit, collect_all, collect_all_then_exit, defeat_all, score_target or survive.
target: the seconds to survive or the score to reach, else 0.
difficulty: 1 (very easy) to 5 (brutal). length: short, medium or long. levels: 1 unless more are asked for.
feel: snappy, floaty or heavy. juice (shake and squash): subtle, normal or wild.
player: character; abilities, from double_jump, dash, stomp and shoot; jump_tiles, 1.5 to 8 and usually 3.5; \
speed (slow, normal or fast); health; lives.
enemies: up to 5 kinds, each with name; archetype (walker, hopper, chaser, shooter or turret); count; speed; flies; \
boss (true for one large foe at the end).
collectible: name and count. hazards: from spikes and pits.
mechanics: from springs, moving_platforms, crumbling_platforms and ladders, or locked_door in a top-down game.
Every name is a singular English noun in PascalCase, such as Ninja, FireBat or Star."""

_BRIEFS = {
    "an easy platformer in the snow: a penguin picks up 12 gems and avoids wolves, no spikes": {
        "title": "Penguin Peaks",
        "palette": "snow",
        "goal": "collect_all",
        "player": {"character": "Penguin", "abilities": ["stomp"]},
        "enemies": [{"name": "Wolf", "archetype": "chaser", "count": 5}],
        "collectible": {"name": "Gem", "count": 12},
        "hazards": ["pits"],
        "mechanics": ["springs"],
    },
    "vista cenital, difícil: un mago debe sobrevivir 40 segundos en un volcán contra 6 robots que disparan": {
        "title": "El mago del volcán",
        "genre": "topdown",
        "palette": "lava",
        "terrain": "cave",
        "goal": "survive",
        "target": 40,
        "difficulty": 4,
        "player": {"character": "Wizard", "abilities": ["shoot", "dash"], "health": 5},
        "enemies": [{"name": "Robot", "archetype": "shooter", "count": 6}],
        "collectible": {"name": "Potion", "count": 8},
        "hazards": ["spikes"],
    },
}


_FOR_A_PATCH = """\
You change a small 2D game. Answer with one JSON object that has the lists edits, settings and rules, and nothing else.
Change only what is asked; leave the other lists empty. Never do arithmetic: name the operation and the number.
operation: set, add, percent (20 for 20% more, -20 for 20% less), multiply or remove.

An edit has aspect, who, operation, number and word. who: an entity, "enemies", or "" for the player or the whole game.
With a number: jump (in tiles), speed, health, damage, fire_rate, size, points, count, danger, gravity, lives, \
difficulty (1 to 5), levels, target (seconds or score).
With a word: ability (double_jump, dash, stomp, shoot), behaviour (walker, hopper, chaser, shooter, turret, flies, \
boss), projectile (what it shoots), color (#rrggbb), character (what it turns into), enemy (a new foe's name), palette \
(night, forest, desert, neon, candy, ocean, lava, snow, space), terrain (open, cave, halls, islands, climb), length \
(short, medium, long), feel (snappy, floaty, heavy), juice (subtle, normal, wild), goal (reach_exit, collect_all, \
collect_all_then_exit, defeat_all, score_target, survive), title, hazard (spikes, pits), mechanic (springs, \
moving_platforms, crumbling_platforms, ladders, locked_door), layout (for new levels).

A setting, for what no edit covers, has entity, component, parameter, operation and value. A missing component is added.
Components, with their parameters and signals:
{components}

A rule has on (Entity.signal, Game.ready or GameState.second_passed), condition ("" for none; it may use score, lives, \
time, items.KIND, count('Entity'), distance(self, Entity) and randf()) and do, a list of these actions: {actions}."""


def _edit(aspect: str, who: str, operation: str, number: float = 0, word: str = "") -> dict[str, Any]:
    return {"aspect": aspect, "who": who, "operation": operation, "number": number, "word": word}


_PATCHES = [
    (
        "Request: jump 30% higher, and give it desert colours",
        {
            "edits": [_edit("jump", "", "percent", 30), _edit("palette", "", "set", word="desert")],
            "settings": [],
            "rules": [],
        },
    ),
    (
        "Request: die Krabben sollen doppelt so schnell sein und manchmal eine Münze fallen lassen",
        {
            "edits": [_edit("speed", "Crab", "multiply", 2)],
            "settings": [],
            "rules": [{"on": "Crab.died", "condition": "randf() < 0.5", "do": ["spawn('Coin')"]}],
        },
    ),
    (
        "Request: I want more time to recover after a hit",
        {
            "edits": [],
            "settings": [
                {
                    "entity": "Player",
                    "component": "Health",
                    "parameter": "invincibility_time",
                    "operation": "percent",
                    "value": 50,
                }
            ],
            "rules": [],
        },
    ),
]


def brief_question() -> Question:
    genres = "; ".join(f'"{name}" ({each.facts.summary.rstrip(".").lower()})' for name, each in recipes().items())
    examples = [(asked, _as_answer(Brief.model_validate(fields))) for asked, fields in _BRIEFS.items()]
    choices = {"genre": [*recipes(), OTHER_GENRE]}
    return Question(_FOR_A_BRIEF.format(genres=genres), examples, Brief, choices, _NOT_ASKED)


def patch_question(draft: Draft, entity: str) -> Question:
    everyone = list(draft.game.entities)
    who = ["", entity] if entity else ["", *everyone, ENEMIES]
    return Question(_FOR_A_PATCH, _PATCHES, Patch, {"who": who, "entity": everyone, "component": list(draft.manifest)})


def repaired(answer: Fields) -> tuple[Brief, Fields, list[str]] | None:
    if answer.get("genre") == OTHER_GENRE:
        raise cannot_build("another kind of game")
    if len(answer.keys() & Brief.model_fields.keys()) < _FEWEST_FIELDS:
        return None
    brief, repairs = normalize(answer)
    return brief, _as_answer(brief), repairs


def _as_answer(brief: Brief) -> dict[str, Any]:
    fields = fields_of(brief)
    return fields | {"player": {key: value for key, value in fields["player"].items() if key not in _NOT_ASKED}}
