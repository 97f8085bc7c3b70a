"""The sprites stage: one entity in, its sheet and `.sprite.json` out."""

from dataclasses import replace

from gamekiln.assets.art.ai.stage import ai_sprite
from gamekiln.assets.art.sprites.look import Look, sprite_look
from gamekiln.assets.art.sprites.sheet import FOLDER
from gamekiln.generators.runner import Runner
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error
from gamekiln.graph.map_art import MapSprite
from gamekiln.graph.model import AiSprite, Entity, FileSprite, Game, GeneratedSprite, ScriptSprite
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs

__all__ = ["Look", "addition_problems", "sprite_files", "sprite_look"]

# Painters and readers are imported where they are used, so that working out a task's key loads no numpy.


def sprite_files(name: str, entity: Entity, look: Look, files: Files, runner: Runner | None = None) -> Outputs:
    """`sprites/NAME.png` and `sprites/NAME.sprite.json`; nothing for an entity without a sprite."""
    from gamekiln.assets.art.palettes import snap
    from gamekiln.assets.art.sprites.pack import Packed
    from gamekiln.assets.art.sprites.paint import paint

    runner = runner or Runner()
    match entity.sprite:
        case None:
            return {}
        case FileSprite() as file:
            from gamekiln.assets.art.importers.load import load_sprite, recipe_of

            height = None if entity.traced or entity.shape.type == "none" else entity.shape.size[1]
            own = load_sprite(name, file.path, files, recipe_of(file, look.tile_size, height))
            packed = Packed(own.sheet, snap(own.pixels, look.palette))
        case AiSprite() as asked if drawn := ai_sprite(name, asked, entity.shape, look, files):
            packed = drawn
        case (GeneratedSprite() as request) | AiSprite(fallback=request):
            packed = paint(name, request, look, None if entity.traced else entity.shape)
        case MapSprite() as tile:
            from gamekiln.assets.maps.art.painting import map_sprite

            packed = map_sprite(name, tile, files)
        case ScriptSprite(generator=generator):
            from gamekiln.assets.art.sprites.scripted import scripted_sprite

            own = scripted_sprite(name, generator, look.pixel_size, files, runner)
            packed = Packed(own.sheet, snap(own.pixels, look.palette))
    if look.tint:
        factors = bytes.fromhex(look.tint[1:].ljust(8, "f"))
        tinted = (packed.pixels.astype("uint16") * list(factors) // 255).astype("uint8")
        packed = replace(packed, pixels=snap(tinted, look.palette))
    if entity.sprite_generators:
        from gamekiln.assets.art.sprites.scripted import with_additions

        try:
            packed = with_additions(packed, entity.sprite_generators, files, runner)
        except DiagnosticError as problem:
            path = f"entities.{name.partition('-')[0]}.sprite_generators"
            raise DiagnosticError(replace(each, path=path) for each in problem.diagnostics) from None
    return (packed if isinstance(entity.sprite, MapSprite) else packed.placed_on(entity.shape)).files(FOLDER)


def addition_problems(game: Game, files: Files, runner: Runner) -> list[Diagnostic]:
    """Runs every `sprite_generators` script for its faults alone, without a build."""
    found: list[Diagnostic] = []
    for name, entity in game.entities.items():
        try:
            if entity.sprite_generators:
                sprite_files(name, entity, sprite_look(game, name), files, runner)
        except DiagnosticError as problem:
            found += problem.diagnostics
        except GamekilnError as problem:
            found.append(error("E_ASSET", f"entities.{name}.sprite", problem.message, problem.hint))
    return found
