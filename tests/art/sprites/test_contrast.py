"""The hero against the backdrops as they are painted."""

from typing import get_args

import numpy as np
import pytest

from gamekiln.assets.art import catalog, color
from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.assets.art.sprites.look import sprite_look
from gamekiln.assets.art.sprites.paint import paint
from gamekiln.graph.model import Entity, Game, GeneratedSprite, Level, Palette, Settings
from gamekiln.graph.themes import THEMES
from gamekiln.kits.action.entities import sprite_facts

PLAYER = sprite_facts(frozenset({"PlayerInput"}))
NAMES = ("Player", "Ninja", "ShadowNinja", "Knight", "Wizard", "Fox", "Thief", "Robot", "Ship", "Spider")
HEROES = [catalog.infer(name, PLAYER) for name in NAMES]
HEROES += [GeneratedSprite(kind="hero", color=shade, features=("mask",), seed=4) for shade in ("#000000", "#101a50")]


def luminances(pixels):
    colors, where = np.unique(pixels.reshape(-1, 3) @ np.array([65536, 256, 1]), return_inverse=True)
    return np.array([color.luminance(int(packed).to_bytes(3)) for packed in colors])[where]


@pytest.mark.parametrize("palette", get_args(Palette))
@pytest.mark.parametrize("genre", ["platformer", "topdown"])
@pytest.mark.parametrize("theme", THEMES)
def test_a_fifth_of_any_hero_has_three_to_one_contrast(theme, genre, palette):
    level = Level(name="main", theme=theme, rows=("." * 30,) * 17)
    entities = {"A": Entity(components={"PlayerInput": {}})}
    game = Game(
        name="A",
        kit="action",
        genre=genre,
        side_view=genre == "platformer",
        player=next(iter(entities)),
        settings=Settings(pixel_palette=palette),
        entities=entities,
        levels=(level,),
    )
    backdrop = luminances(np.asarray(draw_level(game, level, {}))[::4, ::4]).mean()
    for hero in HEROES:
        frame = paint("A", hero, sprite_look(game, "A")).frames("idle")[0]
        levels = luminances(frame[frame[..., 3] > 0][:, :3])
        assert np.mean([color.luminance_contrast(level, backdrop) >= 3 for level in levels]) >= 0.2, hero
