"""`doit site`: gathers the games' web builds into one static gallery, with one copy of the engine."""

import json
from collections.abc import Iterator
from pathlib import Path

from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.pipeline import SITE
from gamekiln.tasks.written import Writer
from gamekiln.web.export import OWN_NAMES
from gamekiln.web.gallery import Exhibit, gallery_files


def write_site(top: Path, games: dict[str, Path]) -> None:
    writer = Writer(GameFolder(top), "site")
    try:
        files = ((f"site/{name}", data) for name, data in gallery_files(top.name, _exhibits(games)))
        writer.remove_all_but({path: writer.put(path, data) for path, data in files}, "site/")
    finally:
        for note in writer.notes():
            print(note)
    print(f"The gallery of {len(games)} games is in {SITE}/")


def _exhibits(games: dict[str, Path]) -> Iterator[Exhibit]:
    for name, folder in games.items():
        graph = json.loads((folder / "build/graph.json").read_bytes())
        cover = (folder / "build/cover.png").read_bytes()
        made = (path.removeprefix("web/") for path in GameFolder(folder).outputs("web"))
        extras = sorted(set(made).difference(OWN_NAMES))
        yield Exhibit(name, graph["name"], graph["genre"], len(graph["levels"]), cover, folder / "build/web", extras)
