"""prompt.txt -> brief.json."""

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from gamekiln.design.origin import ASSEMBLED, BRIEF, GRAPH, PROMPT, is_designed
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
    elif files.kind(PROMPT) == ABSENT or not _design(work):
        _rescue(work)
    return {}


def read_sources(work: Work) -> None:
    for name in (PROMPT, BRIEF, GRAPH):
        work.files.kind(name)


def _design(work: Work) -> bool:
    """Whether the brief was written."""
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
    return bool(update.sources)


def _rescue(work: Work) -> None:
    """A map that is stored as rows alone means something only beside the graph that it was painted on."""
    from gamekiln.design.owned import is_unkept, overrides_in

    # Only a new brief calls for this, so the overrides and the last graph are no inputs.
    files = Files(work.folder.root)
    with suppress(GamekilnError):  # `assemble` reports a brief that cannot be read.
        work.files.read(BRIEF)
        if is_unkept(overrides_in(files)) and (was := work.folder.read_built(ASSEMBLED)):
            from gamekiln.design.brief_file import read_brief
            from gamekiln.design.keeping import rescue
            from gamekiln.graph.patches import OVERRIDES
            from gamekiln.graph.text import parse_json

            if (kept := rescue(files, parse_json(was, ASSEMBLED), read_brief(files))) and _is_still(files, OVERRIDES):
                work.save_source(OVERRIDES, kept.overrides)
                work.notes += kept.notes


def _remembering_designer() -> "Designer":
    from gamekiln.design.model.server import configured_server
    from gamekiln.design.redesign import designer_for

    designer = designer_for(configured_server())
    return designer._replace(design=cache(designer.design))


def _is_still(files: Files, path: str) -> bool:
    now = Files(files.root)
    return now.kind(path) == files.kind(path) and (now.kind(path) != "file" or now.read(path) == files.read(path))
