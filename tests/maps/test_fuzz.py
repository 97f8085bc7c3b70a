"""Damaged maps end in diagnostics, never in an exception. GAMEKILN_TEST_SEEDS widens the search."""

import json
import os
import random
import re

import pytest

from gamekiln.system.bundled import EXAMPLES
from tests.maps.editors import GIDS, imported, tmj, tmx
from tests.maps.test_tiled import LEFT_OUT, MORE, base64_data, packed

SEEDS = int(os.environ.get("GAMEKILN_TEST_SEEDS", "2"))
ROUNDS = 60
ODD = [None, True, -1, 0, 0.5, 3, 2**31, 10**30, 1e308, "", "x", "nan", "²", "a\0b", ".", "Coin", [], [[]], [{}], {}]
ODD += [{"cx": 1}, {"a": {"b": 1}}, ["x"], "class", "list", "object", "color", "group", "Tiles", "base64"]
KEYS = ["gid", "template", "chunks", "polygon", "polyline", "text", "properties", "source", "tiles", "infinite", "type"]


def json_samples():
    properties = [{"name": "path", "type": "object", "value": 1}, {"name": "speed", "type": "float", "value": 3}]
    objects = [
        {
            "id": 2,
            "type": "Lift",
            "x": 9,
            "y": 9,
            "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 0}],
            "properties": properties,
        },
        {"id": 3, "type": "solid", "x": 40, "y": 0, "width": 30, "height": 20, "ellipse": True, "rotation": 10},
        {"id": 4, "name": "Coin", "gid": 1, "x": 20, "y": 40},
    ]
    chunk = {"x": -8, "y": 0, "width": 8, "height": 4, "data": packed(GIDS, "zstd")}
    yield tmj(objects=objects)
    yield tmj({"encoding": "base64", "compression": "zstd", "chunks": [chunk]}, objects, infinite=True)
    yield json.dumps(json.loads((EXAMPLES / "ldtk-map/maps/mine.ldtk").read_bytes()) | {"toc": []})


def with_odd_value(text, rng):
    root = json.loads(text)
    holders, slots = [root], []
    for holder in holders:
        keys = list(holder) if isinstance(holder, dict) else list(range(len(holder)))[:8]
        slots += [(holder, key) for key in keys + ([rng.choice(KEYS)] if isinstance(holder, dict) else [])]
        holders += [holder[key] for key in keys if isinstance(holder[key], dict | list)]
    for holder, key in rng.sample(slots, rng.choice((1, 1, 4))):
        holder[key] = rng.choice(ODD)
    return json.dumps(root)


def with_odd_attribute(text, rng):
    found = rng.choice(list(re.finditer(r'(\w+)="[^"]*"', text)))
    name = found[1] if rng.random() < 0.7 else rng.choice([*KEYS, "layers", "data", "value", "objects", "data_line"])
    return f'{text[: found.start()]}{name}="{rng.choice(ODD)}"{text[found.end() :]}'


def with_odd_tag(text, rng):
    tags = sorted(set(re.findall(r"<(\w+)", text)))
    return re.sub(rf"(</?){rng.choice(tags)}\b", rf"\1{rng.choice([*tags, 'chunk', 'item', 'template', 'text'])}", text)


def with_odd_bytes(text, rng):
    data, at = text.encode(), rng.randrange(len(text))
    return data[:at] + rng.randbytes(rng.randrange(3)) + data[at + rng.choice((0, 1, 20, 10**6)) :]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_damaged_maps_give_diagnostics(tmp_path, seed):
    rng = random.Random(seed)
    xml = [tmx(objects=LEFT_OUT, more=MORE), tmx(base64_data(packed(GIDS, "gzip"), "gzip"))]
    cases = [(text, damage) for text in json_samples() for damage in (with_odd_value, with_odd_value, with_odd_bytes)]
    cases += [(text, damage) for text in xml for damage in (with_odd_attribute, with_odd_tag, with_odd_bytes)]
    built = 0
    for _ in range(ROUNDS):
        text, damage = rng.choice(cases)
        level, found = imported(tmp_path, "a.json", damage(text, rng), values={"rock": "solid"})
        assert (level is None) == any(each.severity == "error" for each in found)
        assert all(each.file and each.line and each.hint for each in found)
        built += level is not None
    assert 0 < built < ROUNDS
