"""prompt.txt -> brief.json."""

from functools import cache
from typing import TYPE_CHECKING

from gamekiln.design.origin import BRIEF, GRAPH, PROMPT, is_designed
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import ABSENT, Files, Outputs
from gamekiln.tasks.work import Work

if TYPE_CHECKING:
    from gamekiln.design.redesign import Designer


def run(work: Work) -> Outputs:
    files = work.files
    if files.kind(PROMPT) == files.kind(BRIEF) == ABSENT:
        return {}
    if not is_designed(files):
        work.notes.append(f"{GRAPH} is the game, so {PROMPT} and {BRIEF} are not used; to use them, move it away")
    elif files.kind(PROMPT) != ABSENT:
        _design(work)
    return {}


def read_sources(work: Work) -> None:
    for name in (PROMPT, BRIEF, GRAPH):
        work.files.kind(name)


def _design(work: Work) -> None:
    from gamekiln.design.redesign import update_brief

    # A model takes seconds, and what the user saves meanwhile must not be written over.
    designer = cache(_remembering_designer)
    for _ in range(3):
        files = Files(work.folder.root)
        update = update_brief(files, designer)
        if all(_is_still(files, name) for name in update.sources):
            break
    else:
        raise GamekilnError(f"{BRIEF} keeps changing while the game is designed", "build again")
    work.files.seen |= files.seen
    for path, data in update.sources.items():
        work.save_source(path, data)
    work.notes += update.notes


def _remembering_designer() -> "Designer":
    from gamekiln.design.model.server import configured_server
    from gamekiln.design.redesign import designer_for

    designer = designer_for(configured_server())
    return designer._replace(design=cache(designer.design))


def _is_still(files: Files, path: str) -> bool:
    now = Files(files.root)
    return now.kind(path) == files.kind(path) and (now.kind(path) != "file" or now.read(path) == files.read(path))
