"""`doit site`: gathers the games' web builds into one static gallery, with one copy of the engine."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from gamekiln.atomic import write_atomic
from gamekiln.web.gallery import Exhibit, gallery_files

SITE = "build/site"


def write_site(top: Path, games: dict[str, Path]) -> None:
    site = top / SITE
    kept: set[Path] = set()
    for name, data in gallery_files(top.name, _exhibits(games)):
        path = site / name
        kept.add(path)
        if not (path.is_file() and path.read_bytes() == data):
            write_atomic(path, data)
    # The site's top is left alone: people publish from it, and keep a .git or a CNAME there.
    for ours in ("games", "engine"):
        for folder, _, names in os.walk(site / ours, topdown=False):
            for path in {Path(folder, name) for name in names} - kept:
                path.unlink()
            if not os.listdir(folder):
                os.rmdir(folder)
    print(f"The gallery of {len(games)} games is in {SITE}/")


def _exhibits(games: dict[str, Path]) -> Iterator[Exhibit]:
    for name, folder in games.items():
        graph = json.loads((folder / "build/graph.json").read_bytes())
        cover = (folder / "build/cover.png").read_bytes()
        yield Exhibit(name, graph["name"], graph["genre"], len(graph["levels"]), cover, folder / "build/web")
