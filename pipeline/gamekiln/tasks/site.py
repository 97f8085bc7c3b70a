"""`doit site`: gathers the games' web builds into one static gallery, with one copy of the engine."""

from pathlib import Path

from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.pipeline import SITE
from gamekiln.tasks.written import Writer
from gamekiln.web.gallery import gallery_files


def write_site(top: Path, games: dict[str, Path]) -> None:
    writer = Writer(GameFolder(top), "site")
    try:
        built = ((name, folder / "build", _web_files(folder)) for name, folder in games.items())
        files = ((f"site/{name}", data) for name, data in gallery_files(top.name, built))
        writer.remove_all_but({path: writer.put(path, data) for path, data in files}, "site/")
    finally:
        for note in writer.notes():
            print(note)
    print(f"The gallery of {len(games)} games is in {SITE}/")


def _web_files(game: Path) -> list[str]:
    return [path.removeprefix("web/") for path in GameFolder(game).outputs("web")]
