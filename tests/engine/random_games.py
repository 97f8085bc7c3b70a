"""Seeded random expressions and graphs, drawn from the manifest so that new components join in by themselves."""

import re

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.rules.vocabulary import ACTIONS, STATE_EVENTS
from gamekiln.validation.validate import validate_data

LEAVES = [
    *["0", "1", "2", "7", "0.5", "2.675", "0.005", "1000000", "999999999999999", "true", "false", "null"],
    *["''", "'a'", "'B'", "'10'", "'é🦊'", '" and "', "'%s'", "'x  # y'"],
    *["score", "lives", "time", "level", "randf()", "vars.n", "vars.s", "vars.b", "vars.unset"],
]
OPERATORS = ["+", "-", "*", "/", "%", "and", "or", "&&", "||"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
TEXTS = ["", "Hello", 'a "quoted" \\ word', "100%s [b]{0}[/b]", "日本語 🦊", "two\nlines", "long " * 60]
THEMES = ["night", "forest", "desert", "neon", "candy", "ocean", "lava", "snow", "space", "flat"]


def expression(rng, leaves=LEAVES, depth=4):
    def inner():
        return expression(rng, leaves, depth - 1)

    roll = rng.random()
    if depth == 0 or roll < 0.15:
        return rng.choice(leaves)
    if roll < 0.5:
        return f"({inner()}{''.join(f' {rng.choice(OPERATORS)} {inner()}' for _ in range(rng.choice([1, 1, 2, 3])))})"
    if roll < 0.72:
        return f"({inner()}{''.join(f' {rng.choice(COMPARISONS)} {inner()}' for _ in range(rng.choice([1, 1, 2, 3])))})"
    if roll < 0.82:
        return f"({rng.choice(['-', 'not ', '!'])}{inner()})"
    if roll < 0.92:
        return f"{rng.choice(['abs', 'floor', 'str'])}({inner()})"
    return f"{rng.choice(['min', 'max'])}({', '.join(inner() for _ in range(rng.randint(2, 3)))})"


def valid_graph(rng, files):
    """A random graph, less the rules, parameters and placements that validation refuses."""
    graph = _graph(rng, load_manifest("action"))
    for _ in range(20):
        errors = [each for each in validate_data(graph, files).diagnostics if each.severity == "error"]
        if not errors:
            return graph
        for path in sorted({each.path for each in errors}, key=_steps, reverse=True):
            _drop(graph, _steps(path))
    return None


def _steps(path):
    return [(int(step), "") if step.isdigit() else (-1, step) for step in re.findall(r"[^.\[\]]+", path)]


def _drop(graph, steps):
    match [name or index for index, name in steps]:
        case ["rules", index, *_] if index < len(graph["rules"]):
            del graph["rules"][index]
        case ["entities", entity, "components", component, parameter, *_] if parameter in (
            values := graph["entities"][entity]["components"].get(component, {})
        ):
            del values[parameter]
        case ["entities", entity, "components", component, *_]:
            graph["entities"][entity]["components"].pop(component, None)
        case ["levels", level, "map", row, column]:
            rows = graph["levels"][level]["map"]
            rows[row] = rows[row][:column] + "." + rows[row][column + 1 :]


def _graph(rng, manifest):
    genre, movement = rng.choice([("platformer", "PlatformerMovement"), ("topdown", "TopDownMovement")])
    names = [f"Thing{letter}" for letter in "ABCDEFGHIJKL"]
    shot = {"body": "area", "components": {"Projectile": {}, "Hitbox": {}}}
    entities = {"Player": _entity(rng, manifest, names, movement, ["PlayerInput", movement]), "Bullet": shot}
    entities |= {name: _entity(rng, manifest, names, movement, []) for name in names}
    settings = {
        "seed": rng.randint(-(2**31), 2**31 - 1),
        "tile_size": rng.choice([8, 17, 32, 32, 48, 128]),
        "viewport": rng.choice([[960, 540], [320, 240], [1152, 648], [540, 960]]),
        "zoom": rng.choice([0.5, 1, 1, 2.5, 4]),
        "pixel_size": rng.choice([1, 2]),
        "lives": rng.choice([1, 3, 99]),
    }
    return {
        "name": rng.choice(TEXTS[1:5]),
        "genre": genre,
        "settings": settings,
        "entities": entities,
        "legend": {"#": "solid", "=": "oneway", "@": "Player"} | {name[-1]: name for name in names},
        "levels": [{"name": name, "theme": rng.choice(THEMES), "map": _map(rng, names)} for name in ("one", "two")],
        "rules": [_rule(rng, manifest, entities) for _ in range(25)],
    }


def _map(rng, names):
    width, height = rng.randint(12, 24), rng.randint(6, 10)
    pool = "." * 50 + "###==" + "".join(name[-1] for name in names)
    rows = [[rng.choice(pool) for _ in range(width)] for _ in range(height)] + [["#"] * width]
    for row in rows[-4:-1]:
        row[1:4] = "..."
    rows[-2][2] = "@"
    return ["".join(row) for row in rows]


def _entity(rng, manifest, names, movement, wanted):
    body = "character" if wanted else rng.choice(["character", "area", "static"])
    unfit = {"PlayerInput", "Animator", "PlatformerMovement", "TopDownMovement"} - {movement}
    fit = [name for name, spec in manifest.items() if body in (spec.bodies or [body]) and name not in unfit]
    wanted, components = [*wanted, *rng.sample(fit, rng.randint(1, 5))], {}
    while wanted:
        spec = manifest[wanted.pop()]
        chosen = [each for each in spec.parameters.values() if each.refers or rng.random() < 0.4]
        components[spec.name] = {each.name: _value(rng, each, names) for each in chosen}
        wanted += [name for need in spec.needs for name in need.split("|") if name in fit and name not in components]
    shape = {"type": rng.choice(["rect", "circle", "capsule", "triangle", "spikes", "none"])}
    shape["size"] = [rng.choice([2, 7, 20, 31.5]), rng.choice([2, 7, 20, 31.5])]
    look = rng.choice([{"shape": shape}, {"sprite": "auto"}, {"shape": shape, "sprite": "auto"}])
    return {"body": body, **look, "components": components}


def _value(rng, parameter, names):
    if parameter.choices:
        return rng.choice(parameter.choices)
    if parameter.refers:
        return rng.choice({"entity": [*names, *["Bullet"] * 12], "sound": ["coin"], "level": ["two"]}[parameter.refers])
    if parameter.type in ("int", "float"):
        low, high = parameter.minimum or 0, parameter.maximum or 1
        value = rng.choice([low, high, rng.uniform(low, high)])
        return int(value) if parameter.type == "int" else value
    count = rng.randint(0, 3)
    return {
        "bool": rng.random() < 0.5,
        "String": rng.choice(TEXTS),
        "Color": "#12345678",
        "Vector2": [rng.uniform(-3, 3), 0],
        "PackedStringArray": rng.sample(TEXTS, count),
        "PackedVector2Array": [[rng.randint(-3, 3), rng.randint(-1, 1)] for _ in range(count)],
        "PackedFloat32Array": [rng.random() for _ in range(count)],
    }[parameter.type]


def _rule(rng, manifest, entities):
    def members(kind):
        return [
            (f"{entity}.{component}.{name}", member)
            for entity, body in entities.items()
            for component in body["components"]
            for name, member in getattr(manifest[component], kind).items()
        ]

    signals = [(name, [each.name for each in signal.arguments]) for name, signal in members("signals")]
    own = [("Game.ready", []), ("Timer.t", []), *((f"GameState.{name}", args) for name, args in STATE_EVENTS.items())]
    event, arguments = rng.choice(rng.choice([signals or own, own, own[:1]]))
    readable = [name for name, _ in members("readable")]
    leaves = [*LEAVES, *(f"event.{name}" for name in arguments), *rng.sample(readable, min(6, len(readable)))]
    entity = repr(rng.choice(list(entities)[1:]))
    fixed = {"entity": entity, "target": entity, "sound": "'coin'", "level": "'two'", "timer": "'t'"}
    fixed |= {
        "item": "'key'",
        "variable": rng.choice(["'n'", "'s'"]),
        "parameter": rng.choice(members("parameters"))[0],
    }

    def action():
        if rng.random() < 0.3:
            name, method = rng.choice(members("methods"))
            return f"{name}({', '.join(expression(rng, leaves, 1) for _ in method.arguments)})"
        # Actions that end the level are rare, so that most of the run is play.
        name = rng.choice([name for name, each in ACTIONS.items() if each.slots or rng.random() < 0.1])
        return (
            f"{name}({', '.join(fixed.get(slot.kind) or expression(rng, leaves, 2) for slot in ACTIONS[name].slots)})"
        )

    condition = (
        {"if": expression(rng, leaves, 2), "else": [action()][: rng.randint(0, 1)]} if rng.random() < 0.4 else {}
    )
    return {"on": event, **condition, "do": [action() for _ in range(rng.randint(1, 2))]}
