"""What validation needs to know of art, sound, maps and generators. `graph` asks for it, and imports none of them."""

import posixpath
from collections.abc import Collection, Mapping
from typing import Any

from gamekiln.assets.art import catalog
from gamekiln.assets.art.ui.colors import color_doubts
from gamekiln.assets.art.ui.drawings import icon_names
from gamekiln.assets.audio import parameters as synthesizer
from gamekiln.assets.maps.sources import map_sources
from gamekiln.generators.inputs import script_files
from gamekiln.generators.runner import Runner
from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.map_art import MapSprite
from gamekiln.graph.model import (
    AiSprite,
    FileSprite,
    GeneratedSprite,
    Generator,
    ScriptSprite,
    Settings,
    Shape,
    SpriteFacts,
    SpriteRequest,
)
from gamekiln.graph.resolve.context import MapSource, Warn
from gamekiln.graph.skin import Doubt, Font, OwnTileset, PictureFacts
from gamekiln.system.files import Files


class StageMedia:
    """Readers of pictures and sound load numpy and Pillow, so they are imported only for a graph that names a file."""

    def __init__(self, runner: Runner | None = None) -> None:
        self.runner = runner or Runner()

    def read_script(self, path: str, files: Files) -> None:
        script_files(path, files)

    def generate(self, generator: Generator, expected: type[Any], files: Files) -> Any:
        return self.runner.run(generator, expected, files)

    def model_facts(self, request: Any, files: Files, run_generators: bool) -> Any:
        from gamekiln.assets.models.facts import model_facts

        return model_facts(request, files, self.runner, run_generators)

    def map_sources(self) -> list[MapSource]:
        return map_sources(self.runner)

    def sprite_kinds(self) -> Collection[str]:
        return catalog.kinds()

    def sprite_features(self) -> Collection[str]:
        return catalog.features()

    def infer_sprite(self, name: str, facts: SpriteFacts, kind: str | None) -> GeneratedSprite:
        return catalog.infer(name, facts, kind)

    def measure(self, sprite: SpriteRequest, settings: Settings, moving: bool, files: Files, warn: Warn) -> Shape:
        if isinstance(sprite, FileSprite):
            from gamekiln.assets.art.importers.load import load_sprite, recipe_of
            from gamekiln.assets.art.sprites.pack import body_shape_of

            name, recipe = posixpath.basename(sprite.path), recipe_of(sprite, settings.tile_size)
            return body_shape_of(load_sprite(name, sprite.path, files, recipe, warn).sheet, moving)
        if isinstance(sprite, ScriptSprite):
            from gamekiln.assets.art.sprites.pack import body_shape_of
            from gamekiln.assets.art.sprites.scripted import scripted_sprite

            made = scripted_sprite("this sprite", sprite.generator, settings.pixel_size, files, self.runner)
            return body_shape_of(made.sheet, moving)
        assert not isinstance(sprite, MapSprite)  # It is only ever a look, which has no collider.
        drawn = sprite.fallback if isinstance(sprite, AiSprite) else sprite
        return catalog.body_shape(drawn, settings, moving)

    def icons(self) -> Collection[str]:
        return icon_names()

    def check_cell_picture(self, path: str, tile_size: int, files: Files) -> None:
        from gamekiln.assets.art.scenery.cell_picture import read_cell_picture

        read_cell_picture(path, tile_size, files)

    def sound_presets(self) -> Collection[str]:
        return synthesizer.PRESETS

    def sound_parameters(self) -> Mapping[str, Parameter]:
        wave = Parameter("wave", "String", synthesizer.WAVES[0], "The shape of the wave.", choices=synthesizer.WAVES)
        ranges = synthesizer.RANGES.items()
        numbers = {
            name: Parameter(name, "float", each.default, each.help, each.low, each.high) for name, each in ranges
        }
        return {"wave": wave, **numbers}

    def check_audio(self, path: str, files: Files, warn: Warn) -> None:
        from gamekiln.assets.audio.user_files import check_audio

        if doubt := check_audio(path, files):
            warn(doubt)

    def check_tileset(self, tileset: OwnTileset, tile_size: int, files: Files) -> Doubt | None:
        from gamekiln.assets.art.scenery.own_tileset import check_tileset

        return check_tileset(tileset, tile_size, files)

    def check_font(self, font: Font, said: str, files: Files) -> list[Doubt]:
        from gamekiln.assets.art.ui.lettering import font_doubts

        return font_doubts(font, said, files)

    def check_colors(self, colors: Mapping[str, str]) -> list[Doubt]:
        return color_doubts(colors)

    def picture_facts(self, path: str, files: Files) -> PictureFacts:
        from gamekiln.assets.art.ui.own_pictures import picture_facts

        return picture_facts(path, files)
