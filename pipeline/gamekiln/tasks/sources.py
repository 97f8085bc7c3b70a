"""Which files a game is made from, found without building it or running any of its code."""

from contextlib import suppress
from pathlib import Path

from gamekiln.art.ai.stage import PICTURES, picture_path
from gamekiln.art.sprites.look import sprite_look
from gamekiln.design.folder import graph_of
from gamekiln.design.origin import GRAPH
from gamekiln.engine.own_code import own_files
from gamekiln.errors import GamekilnError
from gamekiln.files import Files
from gamekiln.graph.model import AiSprite
from gamekiln.validate import validate

_ALWAYS = ("graph.json", "prompt.txt", "brief.json", "overrides.json", "tuning.json")


def source_questions(root: Path, graph: str = GRAPH) -> list[str]:
    """As `Files` notes them. A broken game has at least those read before the fault, so mending it is a change."""
    files = Files(root)
    for name in _ALWAYS:
        files.kind(name)
    with suppress(GamekilnError):
        source, text = graph_of(files) if graph == GRAPH else (graph, None)
        if game := validate(files, source, graph_text=text).game:
            own_files(game, files)
            for name, entity in game.entities.items():
                if isinstance(entity.sprite, AiSprite):
                    files.kind(picture_path(entity.sprite, sprite_look(game, name)))
        else:  # Which pictures it uses is unknown, as when its generators have not run.
            files.names(PICTURES, ".png")
    return list(files.seen)
