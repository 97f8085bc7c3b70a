"""A game whose map is made by a task of its own, and whose pack another task reads."""

from gamekiln.design.scaffold import DODO
from tests.support.games import small_graph, write_game

MAKE_MAP = """
from pathlib import Path

def note(name):
    with open("ran.log", "a") as log:
        log.write(name + " ")

def make_map():
    note("map")
    Path("maps").mkdir(exist_ok=True)
    Path("maps/made.txt").write_text("............\\n" * 3 + Path("art/row.src").read_text() + "\\n############\\n")

def task_map():
    return {"file_dep": ["art/row.src"], "targets": ["maps/made.txt"], "actions": [make_map]}
"""
COPY_PACK = """
def copy_pack():
    note("copy")
    Path("build/web/copy.bin").write_bytes(Path("build/web/index.pck").read_bytes())

def task_copy():
    return {"file_dep": ["build/web/index.pck"], "targets": ["build/web/copy.bin"], "actions": [copy_pack]}

def task_publish():
    return {"file_dep": ["build/web/index.pck"], "actions": [(note, ["publish"])]}

def task_unrelated():
    return {"targets": ["maps/other.txt"], "actions": [(note, ["unrelated"])]}
"""
ONE_COIN, TWO_COINS = ".P...c....E.", ".P...cc...E."


def dodo(*parts):
    return DODO + "".join(parts).encode()


def own_game(folder, *more, map_path="maps/made.txt"):
    graph = small_graph()
    graph["level"]["map"] = map_path
    return write_game(folder, graph, {"dodo.py": dodo(MAKE_MAP, COPY_PACK, *more), "art/row.src": ONE_COIN})


def own_runs(folder):
    """The tasks whose actions ran since the last call."""
    log = folder / "ran.log"
    names = log.read_text(encoding="utf-8").split() if log.exists() else []
    log.unlink(missing_ok=True)
    return names


def coins(folder):
    return (folder / "build/graph.json").read_text(encoding="utf-8").count('"entity": "Coin"')


def copy_is_current(folder):
    copy, pack = folder / "build/web/copy.bin", folder / "build/web/index.pck"
    return copy.is_file() and copy.read_bytes() == pack.read_bytes()
