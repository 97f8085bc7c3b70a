"""Briefs drawn from the whole range of every field."""

from functools import partial
from typing import get_args

from gamekiln.assets.art import catalog
from gamekiln.kits.action.design import assemble as assembler
from gamekiln.kits.action.design import brief as fields
from gamekiln.kits.action.design.genres import recipes
from gamekiln.kits.action.design.normalize import normalize
from gamekiln.validation.validate import validate_data

assemble = partial(assembler.assemble, validate_data)


def random_brief(rng):
    def one(kind):
        return rng.choice(get_args(kind))

    def some(kind):
        return [each for each in get_args(kind) if rng.random() < 0.5]

    def noun(role):
        named = [kind for kind in catalog.kinds().values() if kind.role == role and kind.words]
        return rng.choice(list(rng.choice(named).words))

    def enemy():
        is_boss = rng.random() < 0.12
        traits = {"archetype": one(fields.Archetype), "speed": one(fields.Speed), "flies": rng.random() < 0.25}
        return {"name": noun("creature"), "count": 1 if is_boss else rng.randint(1, 8), "boss": is_boss, **traits}

    player = {
        "character": noun("creature"),
        "abilities": some(fields.Ability),
        "jump_tiles": rng.choice([1.5, 8, 3.5, round(rng.uniform(1.5, 8), 1), round(rng.uniform(1.5, 8), 1)]),
        "speed": one(fields.Speed),
        "health": rng.randint(2, 5),
        "lives": rng.randint(2, 5),
    }
    answer = {
        "title": "Random",
        "genre": rng.choice(list(recipes())),
        "palette": one(fields.Palette),
        "terrain": one(fields.Terrain),
        "goal": one(fields.Goal),
        "difficulty": rng.randint(1, 5),
        "length": one(fields.Length),
        "levels": rng.choice([1, 1, 1, 1, 1, 2]),
        "feel": one(fields.Feel),
        "juice": rng.choice(["subtle", "normal", "wild"]),
        "player": player,
        "enemies": [enemy() for _ in range(rng.randint(0, 3))],
        "collectible": {"name": noun("pickup"), "count": rng.choice([0, 1, *[rng.randint(2, 40)] * 4])},
        "hazards": some(fields.Hazard),
        "mechanics": some(fields.Mechanic),
    }
    return normalize(answer)[0]
