"""Looks at every file that building a graph would, without building it or running any of its code."""

from contextlib import suppress

from gamekiln.assets.art.ai.stage import PICTURES, picture_path
from gamekiln.assets.art.sprites.look import sprite_look
from gamekiln.engine.own_code import look_at_named_files
from gamekiln.graph import limits
from gamekiln.graph.diagnostics import has_errors
from gamekiln.graph.manifest.load import load_library
from gamekiln.graph.model import AiSprite
from gamekiln.graph.text import load_document
from gamekiln.kits.registry import kits
from gamekiln.playtest.checks import opened, patch_in
from gamekiln.playtest.own_wins import recording_paths
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import CHECKS, Files
from gamekiln.validation.validate import validate
from gamekiln.web import own_page


def trace_inputs(files: Files, source: str, text: bytes | None = None) -> bool:
    """Leaves its questions in `files.seen`. False if an error may have hidden some."""
    game, diagnostics = validate(files, source, graph_text=text, audited=False)
    kit = game.kit if game else next(iter(kits()))  # Any kit finds the same scripts.
    look_at_named_files([script.spec.file for script in load_library(kit, files).own.values()], files)
    with suppress(GamekilnError):  # It has listed page/ by then, and the build says what is wrong.
        own_page.extra_names(files)  # On the way it looks at every file there.
    if game:
        for name, entity in game.drawn().items():
            if isinstance(entity.sprite, AiSprite):
                files.kind(picture_path(entity.sprite, sprite_look(game, name)))
    else:  # As when its generators have not run. Any of the saved pictures may be in use.
        for name in files.names(PICTURES, ".png"):
            files.kind(f"{PICTURES}/{name}")
    return not has_errors(diagnostics)


def trace_tests(files: Files, source: str, text: bytes | None = None) -> None:
    """The same for the game's recordings and checks, and for the files that a check's overrides name."""
    recording_paths(files)
    for path in (f"{CHECKS}/{name}" for name in files.names(CHECKS, ".json")):
        if files.kind(path) == "file":
            with suppress(GamekilnError):
                if patch := patch_in(opened(load_document(files.read(path, limits.GRAPH_BYTES), path))):
                    validate(files, source, graph_text=text, on_top=patch, audited=False)
