"""What the user's tasks add to a web build that is about to be shared."""

from pathlib import Path

from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs, is_litter
from gamekiln.tasks.own.links import real
from gamekiln.tasks.session import Session
from gamekiln.tasks.work import Work
from gamekiln.tasks.workspace import shown_path, workspace_of


def added_files(work: Work, site: Outputs) -> Outputs:
    """Their targets in build/web, brought up to date. Any other file there may be stale, and is only named."""
    root, web = work.folder.root, real(work.folder.root / "build/web")
    session = Session(root, Path.cwd() if workspace_of(root) == Path.cwd() else None)
    result = session.run([], progress=work.progress, sources=False, products=True, shipped=True)
    work.notes += session.lines(result)
    if not result.ok:
        raise GamekilnError("not shared: one of your own tasks failed", "mend that, and run doit share again")
    paths = {path.relative_to(web).as_posix(): path for path in sorted(web.rglob("*")) if path.is_file()}
    others = {name: path for name, path in paths.items() if name not in site and not is_litter(path.name)}
    added = {name: path.read_bytes() for name, path in others.items() if result.targets & {path, *path.parents}}
    if left_out := [name for name in others if name not in added]:
        work.notes.append(
            f"Left out of the zip, from {shown_path(root, 'build/web')}: {', '.join(left_out[:5])}"
            f"{' and more' if left_out[5:] else ''}. To ship a file, put it in page/, or in the targets of a task "
            "(one without create_after)."
        )
    return added
