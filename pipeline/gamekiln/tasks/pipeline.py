"""The whole task graph, as a table of stages."""

from typing import Any, NamedTuple

from gamekiln.tasks.folder import CHECK, GENERATED, PLAN, SLICES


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

    optional: bool = False
    """Only some kits give it parts. Until it has had one it never runs, and so costs the other games nothing."""

    def owns(self, path: str) -> bool:
        if any(piece in ("", ".", "..") for piece in path.split("/")) or "\\" in path or ":" in path or "\0" in path:
            return False
        return any(path.startswith(place) if place.endswith("/") else path == place for place in self.writes)


BUILD = "build"
COMMANDS = ("watch", "ci", "site")
"""Tasks that act on a whole folder, be it one game or a workspace."""
DODO = "dodo.py"
"""Also stands where a stage's name would, for the user's own tasks."""
SITE = "build/site"
ASSEMBLED = "assembled.json"
ASSET_STAGES = ("sfx", "sprites", "models", "levels")
"""Those that write under build/assets."""
PLAYTEST = "playtest/"
PROOF_PART = "win.proof"
"""No level can have this name."""
PLAYED_FROM = "is played from"
"""The slice of a level in a region names the level whose task plays them all."""
SERVER_OPTIONS = (
    Option("port", 0, "the port to serve on (default: the first free one)"),
    Option("no_open", False, "do not open a browser"),
)
BOT_OPTIONS = (
    Option("timeout", 30.0, "seconds without a sign of life after which an engine counts as hung"),
    Option("scheduler", "", "run the bots on this Dask scheduler's workers (default: GAMEKILN_DASK_SCHEDULER)"),
)

_STAGES = (
    Stage("brief", "design the game from prompt.txt, as brief.json", cached_by=None, sources=True),
    Stage("assemble", "turn brief.json into a graph", ("brief",), (ASSEMBLED,), cached_by=("file:brief.json",)),
    Stage(
        "validate",
        "check the graph and resolve it, as build/graph.json",
        ("assemble",),
        ("graph.json", PLAN, SLICES, GENERATED),
        cached_by=("file:graph.json", f"built:{ASSEMBLED}"),
        sources=True,
    ),
    Stage("sfx", "make sounds and music", ("validate",), ("assets/sounds/", "assets/music/"), parts=True),
    Stage(
        "sprites",
        "draw sprites, tiles and backdrops",
        ("validate",),
        ("assets/sprites/", "assets/tiles/", "assets/backdrops/", "assets/maps/", "assets/ui/own/"),
        parts=True,
    ),
    Stage("models", "bake a 3D game's models", ("validate",), ("assets/models/",), parts=True, optional=True),
    Stage(
        "levels",
        "bake a 3D game's levels, with copies for Blender under build/levels",
        ("validate",),
        ("assets/levels/", "levels/"),
        parts=True,
        optional=True,
    ),
    Stage("godot", "write the Godot project, build/godot", ASSET_STAGES, ("godot/",), parts=True, sources=True),
    Stage(
        "web",
        "write the web build, build/web",
        ("godot",),
        ("web/",),
        parts=True,
        cached_by=("made:godot",),
        sources=True,
    ),
    Stage("smoke", "run the game briefly and report script errors", ("godot",), cached_by=("made:godot",)),
    Stage(
        CHECK,
        "run the tests in checks/; check:NAME runs one",
        ("godot",),
        (f"{CHECK}/",),
        parts=True,
        cached_by=("made:godot",),
        sources=True,
    ),
    Stage(
        "playtest",
        "have bots play every level, and prove a win from replays/ or their play, with reports under build/playtest",
        ("godot",),
        (PLAYTEST,),
        parts=True,
        ordered=True,
        sources=True,
        options=(
            Option("runs", 3, "runs of each level by each of the three bots"),
            Option("limit", 60, "seconds after which a run of an endless game is stopped"),
            *BOT_OPTIONS,
        ),
    ),
    Stage(
        "tune",
        "bring the bots' win rates toward the game's difficulty, as tuning.json",
        ("playtest",),
        options=(
            Option("rounds", 4, "the most rounds of changes to try"),
            Option("seeds", 8, "runs of each level by each bot, for each change that is tried"),
            Option("again", False, "tune even if the game plays as it did when it was last tuned"),
            *BOT_OPTIONS,
        ),
        cached_by=None,
    ),
    # What these two make depends on whether this machine can draw, so they stay out of the shared cache.
    Stage(
        "review",
        "draw the maps with colliders, reach and findings, and frames of the winning run, under build/review",
        ("playtest",),
        ("review/",),
        cached_by=None,
    ),
    Stage(
        "gif",
        "record the winning run, as build/game.gif",
        ("playtest",),
        ("game.gif",),
        options=(
            Option("seconds", 10.0, "the longest that it may be"),
            Option("fps", 15, "frames a second"),
            Option("width", 480, "its width in pixels"),
            Option("start", 0.0, "seconds of the run to skip"),
        ),
        cached_by=None,
    ),
    Stage(
        "play",
        "serve the game and open it",
        ("web",),
        options=(
            *SERVER_OPTIONS,
            Option("native", False, "run it in a window instead"),
            Option("replay", "", "watch this replay, such as build/playtest/replays/win.json"),
        ),
        always=True,
    ),
    Stage("cover", "draw the game's picture, build/cover.png", ("sprites", "models", "levels"), ("cover.png",)),
    Stage(
        "share",
        "write a zip for itch.io under build/share, once smoke, the checks and the win proof pass",
        ("web",),
        ("share/",),
        options=(
            Option("single_file", False, "also write one HTML file that plays from disk"),
            Option("upload", "", "upload with butler to USER/GAME[:CHANNEL]"),
            Option("no_proof", False, "ask for no win proof, and run no bots; smoke and the checks must still pass"),
            Option("unproved", False, "share it as it is, with no smoke run, checks or win proof"),
        ),
        sources=True,
        cached_by=None,
        always=True,
    ),
)

STAGES = {stage.name: stage for stage in _STAGES}
TASKS = (*STAGES, BUILD, *COMMANDS)
DEFAULT_STAGES = ("web", "smoke")
"""What `doit` alone builds."""


def upstream(names: tuple[str, ...]) -> list[str]:
    """The stages and all that they wait for, in build order."""
    needed = set(names)
    for stage in reversed(_STAGES):
        if stage.name in needed:
            needed.update(stage.after)
    return [name for name in STAGES if name in needed]
