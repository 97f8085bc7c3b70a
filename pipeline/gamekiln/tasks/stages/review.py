"""The maps with their colliders, reachable area and findings, and a contact sheet of the winning run."""

from contextlib import suppress

from gamekiln.assets.art.sprites.stage import sprite_files, sprite_look
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.recording import contact_ticks, draw_contact_sheet
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs
from gamekiln.tasks.generating import generator_runner
from gamekiln.tasks.playing import playtester, run_to_show
from gamekiln.tasks.stages import models
from gamekiln.tasks.stages.gif import film_win
from gamekiln.tasks.stages.validate import validate_sources
from gamekiln.tasks.work import Work
from gamekiln.tasks.workspace import shown_path

MAP, FRAMES = "review/map.png", "review/frames.png"


def run(work: Work) -> Outputs:
    game = work.game()
    outputs: Outputs = {}
    if picture := playtester(work, game).review_map(work.assets()):
        outputs[MAP] = picture
    else:
        work.notes.append(f"A {game.genre} game has no map of colliders and reach to draw.")
    if win := run_to_show(work):
        ticks = contact_ticks(win.ticks)
        outputs[FRAMES] = draw_contact_sheet(game, film_win(work, win, ticks), ticks)
    else:
        work.notes.append("No recording or bot won the game, so there is no winning run to show.")
    if outputs:
        work.notes.append("Wrote " + " and ".join(shown_path(work.folder.root, f"build/{path}") for path in outputs))
    return outputs


def map_of_failed_game(work: Work) -> bytes | None:
    """The audit's errors stop the build, yet they are what the map is best at showing."""
    with generator_runner(work) as runner:
        game = validate_sources(work, runner, audited=False).game
    if game is None:
        return None
    assets: Outputs = {}
    for name, entity in game.drawn().items():
        with suppress(GamekilnError):  # It is then drawn as its shape.
            assets |= sprite_files(name, entity, sprite_look(game, name), work.files) if entity.sprite else {}
    for key, given in kit_of(game).scenes().models(game).items():
        with suppress(GamekilnError):
            assets |= models.make(work, key, dict(given))
    return playtester(work, game).review_map(assets)
