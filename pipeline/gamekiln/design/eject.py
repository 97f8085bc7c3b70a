"""Turns a designed game into a hand-written one."""

from pathlib import Path

from gamekiln.design.folder import graph_of, validate_game
from gamekiln.design.keeping import SET_ASIDE
from gamekiln.design.origin import BRIEF, GRAPH, PROMPT, is_designed
from gamekiln.design.redesign import PREVIOUS
from gamekiln.design.tweaks.history import HISTORY
from gamekiln.graph.patches import IN_ORDER
from gamekiln.graph.tidy import tidy
from gamekiln.system.atomic import rename, write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.reading import folded_graph
from gamekiln.validation.validate import validate

OLD_SOURCES = "before-eject"


def eject_graph(folder: Path) -> list[str]:
    """The patches are folded in, since they would hide later edits. The old sources are moved aside, never deleted."""
    files = Files(folder)
    if not is_designed(files):
        problem = f"already has a {GRAPH}" if files.kind(GRAPH) != "absent" else f"has no {PROMPT} or {BRIEF}"
        raise GamekilnError(f"{folder} {problem}", "only a game that was made from a prompt has a graph to eject")
    game, found = validate_game(files, run_generators=True)
    if game is None:
        first = next(each for each in found if each.severity == "error")
        raise GamekilnError(f"the game has an error, so nothing was ejected: {first.file}: {first.message}", first.hint)
    text = tidy(folded_graph(files, *graph_of(files))).encode()
    unpatched = dict.fromkeys(IN_ORDER, b"")
    if validate(files, graph_text=text, patch_texts=unpatched, run_generators=True, audited=False).game != game:
        message = "a patch changes a level that has a file of its own, so nothing was ejected"
        raise GamekilnError(message, "make that change in the level's file, and take it out of the patch")
    write_atomic(folder / GRAPH, text)
    old = next(place for n in range(1, 10_000) if not (place := folder / (OLD_SOURCES + f"-{n}" * (n > 1))).exists())
    old.mkdir()
    copies = sorted(path.name for each in (PREVIOUS, SET_ASIDE) for path in folder.glob(each.format("*")))
    moved = [name for name in (*IN_ORDER, PROMPT, BRIEF, *copies, HISTORY) if (folder / name).exists()]
    for name in moved:
        rename(folder / name, old / name)
    return [f"Wrote {folder / GRAPH}. It is yours to edit now.", f"Moved {', '.join(moved)} to {old}."]
