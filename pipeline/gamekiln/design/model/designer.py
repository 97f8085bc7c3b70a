"""Has a language model fill the brief."""

from typing import Any

from gamekiln.design.brief import Brief, Design, fields_of
from gamekiln.design.genres.recipes import cannot_build, recipes
from gamekiln.design.model.chat import Chat, UnusableError
from gamekiln.design.model.rounds import Accepted, converse, with_examples
from gamekiln.design.model.schema import strict_schema
from gamekiln.design.model.server import Server
from gamekiln.design.normalize import normalize

OTHER_GENRE = "other"
_NOT_ASKED = ("speed_scale",)
_FEWEST_FIELDS = 3

# A server enforces the schema but never shows it to the model, so the fields are described here.
_INSTRUCTIONS = """\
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

_EXAMPLES = {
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


def design_with(server: Server, prompt: str) -> Design:
    genres = "; ".join(f'"{name}" ({each.facts.summary.rstrip(".").lower()})' for name, each in recipes().items())
    examples = [(asked, _as_answer(Brief.model_validate(fields))) for asked, fields in _EXAMPLES.items()]
    schema = strict_schema(Brief, {"genre": [*recipes(), OTHER_GENRE]}, _NOT_ASKED)
    messages = with_examples(_INSTRUCTIONS.format(genres=genres), examples, prompt)
    accepted = converse(Chat(server, "brief", schema, temperature=0.2), "brief", messages, _accept)
    return Design(accepted.value, accepted.repairs, [f"designed by {server.model or 'the model'}"], accepted.calls)


def _accept(answer: dict[str, Any]) -> Accepted[Brief]:
    if len(answer) == 1 and isinstance(inner := next(iter(answer.values())), dict):
        answer = inner  # As in {"brief": {...}}.
    if answer.get("genre") == OTHER_GENRE:
        raise cannot_build("another kind of game")
    if len(answer.keys() & Brief.model_fields.keys()) < _FEWEST_FIELDS:
        raise UnusableError("the answer lacks the brief's fields")
    brief, repairs = normalize(answer)
    return Accepted(brief, _as_answer(brief), repairs)


def _as_answer(brief: Brief) -> dict[str, Any]:
    fields = fields_of(brief)
    return fields | {"player": {key: value for key, value in fields["player"].items() if key not in _NOT_ASKED}}
