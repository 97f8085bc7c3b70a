"""What the task layer needs to know of a stage."""

from typing import Any, NamedTuple


class Option(NamedTuple):
    """A command-line option of a task."""

    name: str
    default: Any
    help: str


class Stage(NamedTuple):
    """`stages/NAME.py` does the work. A stage with parts runs one subtask per part, and then its own task."""

    name: str
    doc: str
    after: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    """The files, and the folders (ending in `/`), under build/ that belong to this stage alone."""
    parts: bool = False
    options: tuple[Option, ...] = ()
    cached_by: tuple[str, ...] | None = ()
    """Inputs that, beside code and slice, narrow the search of the shared cache. `None` keeps the stage out of it."""
    always: bool = False
    """It acts on the world, so it is never up to date."""
    ordered: bool = False
    """A part waits for the parts that its slice lists under `after`."""
    sources: bool = False
    """It is the first to read some of the game's files. Its module's `read_sources` reads them and changes nothing."""

    def owns(self, path: str) -> bool:
        if any(piece in ("", ".", "..") for piece in path.split("/")) or "\\" in path or ":" in path or "\0" in path:
            return False
        return any(path.startswith(place) if place.endswith("/") else path == place for place in self.writes)
