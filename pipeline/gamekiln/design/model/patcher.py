"""Has a language model write a patch. It is data: edits, parameters, and rules in the rule language."""

from typing import Any

from pydantic import ValidationError

from gamekiln.design.model.chat import Chat, UnusableError
from gamekiln.design.model.rounds import Accepted, converse, with_examples
from gamekiln.design.model.schema import strict_schema
from gamekiln.design.model.server import Server
from gamekiln.design.tweaks.apply import apply_patch, differences, new_findings
from gamekiln.design.tweaks.draft import Draft
from gamekiln.design.tweaks.edits import ENEMIES, Patch
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.graph.manifest.spec import ComponentSpec
from gamekiln.graph.paths import spell
from gamekiln.graph.rules.vocabulary import ACTIONS
from gamekiln.graph.tidy import inline

MOST_PARTS = 12
_MOST_SHOWN = 40

_INSTRUCTIONS = """\
You change a small 2D game. Answer with one JSON object that has the lists edits, settings and rules, and nothing else.
Change only what is asked; leave the other lists empty. Never do arithmetic: name the operation and the number.
operation: set, add, percent (20 for 20% more, -20 for 20% less), multiply or remove.

An edit has aspect, who, operation, number and word. who: an entity, "enemies", or "" for the player or the whole game.
With a number: jump (in tiles), speed, health, damage, fire_rate, size, points, count, gravity, lives, difficulty \
(1 to 5), levels, target (seconds or score).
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
time, count('Entity') and randf()) and do, a list of these actions: {actions}."""

_CREATIVE = "Make this game more fun with a small patch: up to three settings and two rules. Keep it winnable."


def _edit(aspect: str, who: str, operation: str, number: float = 0, word: str = "") -> dict[str, Any]:
    return {"aspect": aspect, "who": who, "operation": operation, "number": number, "word": word}


_EXAMPLES = [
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


def ask_for_patch(
    server: Server, before: Draft, request: str, entity: str = "", creative: bool = False
) -> Accepted[Draft]:
    """The draft after a patch that leaves the game sound."""
    cast = before.cast
    scope = [entity] if entity else cast.everyone
    choices = {
        "who": ["", *scope, *[ENEMIES] * (not entity)],
        "entity": cast.everyone,
        "component": list(before.manifest),
    }
    actions = ", ".join(signature.usage(name) for name, signature in ACTIONS.items())
    instructions = _INSTRUCTIONS.format(
        components="\n".join(map(_component_line, before.manifest.values())), actions=actions
    )
    task = f"{_CREATIVE} {request}".strip() if creative else f"{request} (change only {entity})" if entity else request
    messages = with_examples(instructions, _EXAMPLES, f"{_description(before, entity)}\nRequest: {task}")
    kind = "creative" if creative else "entity" if entity else "tweak"
    chat = Chat(server, "patch", strict_schema(Patch, choices), temperature=0.8 if creative else 0)
    return converse(chat, kind, messages, lambda answer: _tried(answer, before, entity, creative))


def _tried(answer: dict[str, Any], before: Draft, entity: str, creative: bool) -> Accepted[Draft]:
    try:
        patch = Patch.model_validate(answer)
    except ValidationError as failure:
        raise UnusableError(
            "\n".join(f"{spell(each['loc'])}: {each['msg']}" for each in failure.errors()[:6])
        ) from None
    if len(patch) > MOST_PARTS:
        raise UnusableError(f"the patch has {len(patch)} parts; use at most {MOST_PARTS}")
    after = before.copy()
    if creative and any(
        edit.aspect in ("layout", "length", "levels", "terrain", "mechanic", "goal") for edit in patch.edits
    ):
        raise UnusableError("leave the levels and the goal as they are")
    try:
        problems = [
            f"{each.message} ({each.hint})" if each.hint else each.message for each in apply_patch(after, patch, entity)
        ]
        problems += map(_spelled, new_findings(before, after))
    except DiagnosticError as failure:
        problems = [_spelled(each) for each in failure.diagnostics if each.severity == "error"]
    if problems or not differences(before, after):
        raise UnusableError("\n".join(problems[:6]) or "the patch changes nothing")
    return Accepted(after, patch.model_dump(mode="json"), [])


def _spelled(found: Diagnostic) -> str:
    return f"{found.code} at {found.path}: {found.message} ({found.hint})"


def _component_line(spec: ComponentSpec) -> str:
    shown = [
        name
        for name, each in spec.parameters.items()
        if each.type in ("int", "float", "bool") or each.choices or each.refers == "entity"
    ]
    return f"{spec.name}: {', '.join(shown)}" + (f"; signals {', '.join(spec.signals)}" if spec.signals else "")


def _description(draft: Draft, entity: str) -> str:
    """Only what differs from a default, to keep it short."""
    game = draft.game
    lines = [
        f"Game: {game.name}, a {game.levels[0].theme} {game.genre} game with {game.settings.lives} lives.",
        f"The player is {game.player}.",
    ]
    for name in [entity] if entity else list(game.entities)[:_MOST_SHOWN]:
        components = {
            component: {
                key: value
                for key, value in values.items()
                if value != draft.manifest[component].parameters[key].default
            }
            for component, values in game.entities[name].components.items()
            if component not in ("Juice", "Animator")
        }
        lines.append(f"{name}: {inline(components)}")
    rules = [rule for rule in (*game.rules, *game.levels[0].rules) if rule.on.startswith(entity)]
    lines += [f"Rule on {rule.on} if {rule.condition or 'true'}: {', '.join(rule.do)}" for rule in rules[:_MOST_SHOWN]]
    return "\n".join(lines)
