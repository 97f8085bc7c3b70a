"""The maps with their colliders, reachable area and findings, and a contact sheet of the winning run."""

from contextlib import suppress

from gamekiln.assets.art.sprites.stage import sprite_files, sprite_look
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.action.audit.audit import audit
from gamekiln.playtest.review import contact_ticks, draw_contact_sheet, draw_map
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs
from gamekiln.tasks.generating import generator_runner
from gamekiln.tasks.playing import read_proof
from gamekiln.tasks.stages.gif import film_win
from gamekiln.tasks.stages.validate import validate_sources
from gamekiln.tasks.work import Work
from gamekiln.tasks.workspace import shown_path

MAP, FRAMES = "review/map.png", "review/frames.png"


def run(work: Work) -> Outputs:
    game = work.game()
    manifest = load_manifest(game.kit, work.files)
    outputs = {MAP: draw_map(game, work.assets(), manifest, audit(game, manifest))}
    if win := read_proof(work).replay:
        ticks = contact_ticks(win.ticks)
        outputs[FRAMES] = draw_contact_sheet(game, film_win(work, win, ticks), ticks)
    else:
        work.notes.append("No bot won the game, so there is no winning run to show.")
    work.notes.append("Wrote " + " and ".join(shown_path(work.folder.root, f"build/{path}") for path in outputs))
    return outputs


def map_of_failed_game(work: Work) -> bytes | None:
    """The audit's errors stop the build, yet they are what the map is best at showing."""
    with generator_runner(work) as runner:
        game = validate_sources(work, runner, audited=False).game
    if game is None:
        return None
    assets: Outputs = {}
    for name, entity in game.entities.items():
        with suppress(GamekilnError):  # It is then drawn as its shape.
            assets |= sprite_files(name, entity, sprite_look(game, name), work.files) if entity.sprite else {}
    manifest = load_manifest(game.kit, work.files)
    return draw_map(game, assets, manifest, audit(game, manifest))
