"""`doit site`: gathers the games' web builds into one static gallery, with one copy of the engine."""

from pathlib import Path

from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.folder import CHECK, GameFolder
from gamekiln.tasks.pipeline import SITE
from gamekiln.tasks.proving import verdict_on
from gamekiln.tasks.session import Session
from gamekiln.tasks.written import Writer
from gamekiln.web.gallery import gallery_files


def write_site(top: Path, games: dict[str, Path]) -> None:
    _insist_on_checks(games)
    writer = Writer(GameFolder(top), "site")
    try:
        built = ((name, folder / "build", _web_files(folder)) for name, folder in games.items())
        files = ((f"site/{name}", data) for name, data in gallery_files(top.name, built))
        writer.remove_all_but({path: writer.put(path, data) for path, data in files}, "site/")
    finally:
        for note in writer.notes():
            print(note)
    print(f"The gallery of {len(games)} games is in {SITE}/")


def _insist_on_checks(games: dict[str, Path]) -> None:
    problems = []
    for name, folder in games.items():
        if GameFolder(folder).check_files():
            verdict = verdict_on(folder, Session(folder).run([CHECK], sources=False), played=False)
            problems += [f"in {name}, {verdict.problem}"] * bool(verdict.problem)
            for line in verdict.lines:
                print(line)
    if problems:
        raise GamekilnError(f"the gallery was not written: {'; '.join(problems)}", "mend that, or remove the check")


def _web_files(game: Path) -> list[str]:
    return [path.removeprefix("web/") for path in GameFolder(game).outputs("web")]
