"""Past each limit that the manual states, the refusal costs little: the kernel caps the process that gives it."""

import base64
import importlib
import json
import multiprocessing
import re
import shutil
import struct
import sys
import time
import zlib
from concurrent.futures import ProcessPoolExecutor

import psutil
import pytest

from gamekiln.design.folder import validate_game
from gamekiln.graph import limits
from gamekiln.playtest.replay import read_replay
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import MAX_FILE_BYTES, Files
from tests.maps.editors import ldtk, ldtk_layer, ldtk_level, map_graph, tmj, tmx
from tests.maps.test_tiled import COMPRESSORS, base64_data
from tests.support.graphs import cellar, changed
from tests.support.packs import write_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to RLIMIT_AS")

MEMORY = 512 * 2**20
"""On top of what the process has when it has loaded its libraries."""
CPU_SECONDS = 20
"""Ends a refusal that has become slow. Each needs about a second at most."""
HUGE = object()
"""Stands for a file of 4 GB."""
VOCABULARY = """from gamekiln.generators.level import Level
from gamekiln.generators.sprite import Clip, Picture
"""


def many(item, size=limits.GRAPH_BYTES, between=","):
    """As many as nearly fill a file of that size."""
    return (item + between) * ((size - 4096) // len((item + between).encode())) + item


def numbered(item, count=30_000):
    return ",".join(item % at for at in range(count))


def graph(path, text):
    """The usual graph with this JSON at a path."""
    return {"graph.json": json.dumps(changed(path, "?"), ensure_ascii=False).replace('"?"', text)}


def naming(path, name, content, **more):
    return graph(path, f'"{name}"') | {name: content} | more


def editor(content):
    return {"graph.json": json.dumps(map_graph("a.json")), "a.json": content}


def sprite(name, content, **more):
    return naming("entities/Gem/sprite", name, content, **more)


def layer(width, height, data):
    return tmx(data).replace('width="8" height="4"', f'width="{width}" height="{height}"')


def bomb(compression, size):
    return base64_data(base64.b64encode(COMPRESSORS[compression](b"\1\0\0\0" * (size // 4))).decode(), compression)


def png(width, height, rows=None):
    """White, at one bit a pixel. With `rows`, those two in turn."""

    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    pair = b"".join(b"\0" + byte * -(-width // 8) for byte in rows or (b"\xff", b"\xff"))
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)), (b"tRNS", bytes(2))]
    chunks += [(b"IDAT", zlib.compress(pair * -(-height // 2), 1)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


def gif(side, frames):
    frame = b"," + struct.pack("<HHHHB", 0, 0, 1, 1, 0) + b"\2\2\x44\1\0"
    return b"GIF89a" + struct.pack("<HHBBB", side, side, 0x80, 0, 0) + b"\xff\0\0\0\0\0" + frame * frames + b";"


def stored_sprite(side, frames):
    return json.dumps({"image": "a.png", "frame_size": [side, side], "animations": {"idle": {"frames": frames}}})


def script(body):
    return naming("level/map", "make.py", f"{VOCABULARY}def generate():\n    {body}\n")


FULL = MAX_FILE_BYTES
FEW = 2**16
"""Far past a count, and within the values that a file may hold."""
REGION = '<SubTexture name="a" x="0" y="0" width="1" height="1"/>'
CASES = {
    "graph bytes": (lambda: {"graph.json": HUGE}, "limit of 8 MB"),
    "patch bytes": (lambda: {"graph.json": json.dumps(cellar()), "overrides.json": HUGE}, "limit of 8 MB"),
    "nesting": (lambda: {"graph.json": "[" * 200_000}, "64 deep"),
    "values": (lambda: graph("credits", f"[{many('[]')},]"), "values"),
    "entities": (lambda: graph("entities", "{" + numbered('"E%d":{}', 3000) + "}"), "limit is 500"),
    "levels": (lambda: graph("levels", f"[{many('{}', FEW)}]"), "limit is 200"),
    "sounds": (lambda: graph("sounds", "{" + numbered('"s%d":{}', 3000) + "}"), "limit is 200"),
    "rules": (lambda: graph("rules", f"[{many('0', FEW)}]"), "limit is 2000"),
    "actions": (lambda: graph("rules/0/do", "[" + many('"win()"', FEW) + "]"), "limit is 200"),
    "actions that are no text": (lambda: graph("rules/0/do", f"[{many('0', FEW)}]"), "do cannot be"),
    "patched entities": (
        lambda: {"graph.json": json.dumps(cellar()), "overrides.json": '{"entities":{' + numbered('"+E%d":{}') + "}}"},
        "limit is 500",
    ),
    "expression length": (lambda: graph("rules/0/if", f'"{many("1", between="+")}"'), "limit is 4000"),
    "expression depth": (lambda: graph("rules/0/if", f'"{"(" * 4000}"'), "40 deep"),
    "diagnostics": (lambda: graph("settings", "{" + numbered('"key%d":0') + "}"), "no key"),
    "listed placements": (lambda: graph("level/placements", f"[{many('0', FEW)}]"), "limit is 20000"),
    "map width": (lambda: graph("level/map", f'["{many("é", between="")}"]'), "too large"),
    "map cells": (lambda: graph("level/map", "[" + many(f'"{"ж" * 4000}"') + "]"), "too large"),
    "map file bytes": (lambda: naming("level/map", "a.txt", HUGE), "limit of 8 MB"),
    "map file height": (lambda: naming("level/map", "a.txt", many("..", between="\n")), "too large"),
    "placed entities": (lambda: naming("level/map", "a.txt", ("*" * 8000 + "\n") * 250), "more than 20000"),
    "editor file bytes": (lambda: editor(HUGE), "limit of 64 MB"),
    "editor json nesting": (lambda: editor("[" * 10**6), "64 deep"),
    "editor json values": (lambda: editor(tmj({"data": "?"}).replace('"?"', f"[{many('[]', FULL // 4)}]")), "lists"),
    "tiled json cells": (lambda: editor(tmj({"data": "?"}).replace('"?"', f"[{many('1', FULL // 2)}]")), "values"),
    "tiled stated cells": (lambda: editor(layer(99999, 99999, bomb("zlib", 2**20))), "cells together"),
    "tiled map cells": (lambda: editor(layer(4096, 1024, bomb("zlib", 2**24))), "too large"),
    "tiled csv": (lambda: editor(tmx(f'<data encoding="csv">{many("10", FULL // 2)}</data>')), "holds more"),
    "tiled zlib": (lambda: editor(tmx(bomb("zlib", 2**25))), "holds more"),
    "tiled tile elements": (lambda: editor(tmx(f"<data>{many('<tile/>', FULL, '')}</data>")), "tags"),
    "tiled elements": (lambda: editor(tmx(objects="<object/>" * 210_000)), "elements"),
    "tiled nesting": (lambda: editor(tmx(more="<group>" * 900_000)), "64 deep"),
    "tiled objects": (lambda: editor(tmx(objects=numbered('<object name="Coin" x="%d00"/>', 30_000))), "20000"),
    "tiled corners": (
        lambda: editor(tmx(objects=f'<object type="solid"><polygon points="{many("1,1", FULL, " ")}"/></object>')),
        "elements",
    ),
    "ldtk cells": (
        lambda: editor(ldtk(ldtk_level(layers=[ldtk_layer("A", "IntGrid") | {"__cWid": 10**5, "__cHei": 10**5}]))),
        "cells together",
    ),
    "picture bytes": (lambda: sprite("a.png", HUGE), "limit of 64 MB"),
    "picture side": (lambda: sprite("a.png", png(8193, 2)), "too large"),
    "picture pixels": (lambda: sprite("a.png", png(8192, 8192)), "too large"),
    "picture bomb": (lambda: sprite("a.png", png(20_000, 20_000)), "too large"),
    "tileset pixels": (lambda: naming("settings/tileset", "a.png", png(8192, 8192)), "too large"),
    "animation pixels": (lambda: sprite("a.gif", gif(2048, 1000)), "too large"),
    "animation frames": (lambda: sprite("a.gif", gif(1, 4_000_000)), "frames"),
    "sheet frames": (lambda: sprite("a.png", png(2048, 2048, (b"\xaa", b"\0"))), "frames"),
    "folder pixels": (
        lambda: graph("entities/Gem/sprite", '"a"') | {f"a/{n}.png": png(2048, 2048) for n in range(99)},
        "too large",
    ),
    "atlas frames": (
        lambda: sprite("a.xml", f"<a>{many(REGION, between='')}</a>", **{"a.png": png(8, 8)}),
        "limit of 2 MB",
    ),
    "aseprite frames": (
        lambda: sprite("a.json", '{"frames":[' + many('{"frame":{"w":1,"h":1}}', 2**18) + "]}", **{"a.png": png(8, 8)}),
        "4096 frames",
    ),
    "stored frames": (
        lambda: sprite("a.sprite.json", stored_sprite(1024, [[0, 0]] * 100_000), **{"a.png": png(1024, 1024)}),
        "frames",
    ),
    "sound bytes": (lambda: naming("sounds/bell", "a.wav", HUGE), "limit of 64 MB"),
    "music bytes": (lambda: naming("settings/music", "a.ogg", HUGE), "limit of 64 MB"),
    "component bytes": (lambda: {"graph.json": json.dumps(cellar()), "components/a.gd": HUGE}, "limit of 1 MB"),
    "generator bytes": (lambda: naming("level/map", "make.py", HUGE), "limit of 1 MB"),
    "generated size": (lambda: script("return Level(8192, 8192)"), "height"),
    "generated rows": (lambda: script("return ['.' * 8192] * 300"), "too large"),
    "generator files": (
        lambda: naming("level/map", "make.py", "FILES = ['a']") | {f"a/{at}": "" for at in range(1001)},
        "more than 1000 files",
    ),
    "generated frames": (lambda: script("return Clip(iter(lambda: Picture(8, 8), None))"), "256 frames"),
    "generated picture": (lambda: script("return Picture(10**5, 10**5)"), "width"),
    "generator memory": (lambda: script("return bytearray(3 * 2**30)"), "MemoryError"),
    "prompt bytes": (lambda: {"prompt.txt": HUGE}, "limit"),
    "prompt length": (lambda: {"prompt.txt": "a ninja " * 30_000}, "limit of 4000"),
    "brief bytes": (lambda: {"brief.json": HUGE}, "limit"),
    "replay bytes": (lambda: {"replay.json": HUGE}, "limit"),
    "replay length": (
        lambda: {"replay.json": '{"segments":[{"level":"a","inputs":[' + many("[0,999]", FEW) + "]}]}"},
        "4 hours",
    ),
}


def cap_memory():
    import resource

    importlib.import_module("gamekiln.assets.art.importers.load")  # numpy reserves far more address space than it uses.
    resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + MEMORY, resource.RLIM_INFINITY))


def refusal(folder):
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + CPU_SECONDS, resource.RLIM_INFINITY))
    files = Files(folder)
    if files.kind("replay.json") == "file":
        with pytest.raises(GamekilnError) as raised:
            read_replay(files.read("replay.json"), "replay.json")
        return [str(raised.value)]
    game, found = validate_game(files, run_generators=True)
    assert game is None
    return [each.message for each in found if each.severity == "error"]


@pytest.fixture(scope="module")
def capped():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), cap_memory) as pool:
        yield pool


def write_case(folder, name):
    files = CASES[name][0]()
    write_files(folder, {path: b"" if content is HUGE else content for path, content in files.items()})
    for path in (path for path, content in files.items() if content is HUGE):
        with open(folder / path, "wb") as stream:
            stream.truncate(2**32)


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit_the_refusal_is_cheap(capped, tmp_path, name):
    write_case(tmp_path, name)
    messages = capped.submit(refusal, tmp_path).result()
    shutil.rmtree(tmp_path)
    assert re.search(CASES[name][1], messages[0]) and len(messages) <= limits.DIAGNOSTICS
