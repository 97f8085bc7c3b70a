"""The pictures of a deckbuilder: which are chosen, and how they are painted."""

import io
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from gamekiln.assets.art.emblems.drawings import figures, things
from gamekiln.assets.art.emblems.request import FRAMES
from gamekiln.assets.art.emblems.shading import paint
from gamekiln.assets.art.emblems.stage import emblem_files
from gamekiln.assets.art.palettes import PALETTES
from gamekiln.kits.board.cards.looks import PICTURE, Looks
from gamekiln.system.files import Files
from tests.support.decks import duel
from tests.support.graphs import check, pointed_at


def pictures(folder, graph):
    game, diagnostics = check(folder, graph)
    assert diagnostics == []
    return Looks(game).pictures()


def painted(folder, request):
    return np.asarray(Image.open(io.BytesIO(emblem_files([request], Files(folder))[request.asset])).convert("RGBA"))


def test_a_picture_goes_by_its_art_then_its_name_then_its_effects(tmp_path):
    cards = [
        {"name": "frost_axes", "type": "attack", "do": "damage(1)"},
        {"name": "x1", "title": "Clam Up", "do": "block(1)"},
        {"name": "sword", "art": "purple skull", "do": "block(1)"},
        {"name": "zork", "do": "apply('poison', 1)"},
        {"name": "heavy_strike", "art": "hammer", "color": "#123456", "type": "attack", "do": "damage(1)"},
        {"name": "other_strike", "type": "attack", "do": "damage(1)"},
    ]
    enemies = [{"name": name, "moves": "bite"} for name in ("fire_bat", "goblin_archer", "slime_king")]
    encounters = [{"name": "all", "enemies": [each["name"] for each in enemies]}]
    found = pictures(tmp_path, duel(cards=cards, enemies=enemies, encounters=encounters))
    chosen = {key: (each.behind, each.subject, each.color) for key, each in found.items()}
    assert chosen["card/frost_axes"] == ("snowflake", "axe", "#8fdcff")
    assert chosen["card/x1"] == ("", "shell", None)
    assert chosen["card/sword"] == ("", "skull", "#a866ee")
    assert chosen["card/zork"] == ("", "poison", None)
    assert chosen["card/heavy_strike"] == ("", "hammer", "#123456")
    assert chosen["card/other_strike"] != chosen["card/strike"] == ("", "sword", None)
    assert chosen["enemy/fire_bat"] == ("", "bat", "#ff7a2f")
    assert [chosen[f"enemy/{name}"][1] for name in ("goblin_archer", "slime_king")] == ["goblin", "slime"]


def test_only_what_is_used_is_painted_and_a_number_changes_no_picture(tmp_path):
    graph = duel()
    before = pictures(tmp_path, graph)
    assert {key for key in before if key.startswith("frame/")} == {"frame/attack/starter", "frame/skill/starter"}
    assert {each.subject for each in before.values()} & set(figures()) == {"knight", "rat", "merchant"}
    graph["tables"]["cards"]["rows"][0] |= {"do": "damage(60)", "cost": 3}
    assert pictures(tmp_path, graph) == before


@pytest.mark.parametrize(
    ("art", "code", "hint"), [("dagegr", "W_LOOK", "dagger"), ("gone.png", "E_", ""), ("text.png", "E_ASSET", "")]
)
def test_art_that_is_not_there_is_reported_at_its_place(tmp_path, art, code, hint):
    (tmp_path / "text.png").write_text("no picture")
    _, (found,) = check(tmp_path, duel(cards=[{"name": "jab", "art": art, "do": "block(1)"}]))
    assert found.code.startswith(code) and hint in found.hint
    assert pointed_at(tmp_path, found).startswith(f'"{art}"')


def test_own_pictures_are_fitted(tmp_path):
    Image.new("RGB", (900, 300), (10, 200, 30)).save(tmp_path / "photo.png")
    dot = Image.new("RGBA", (16, 16))
    dot.paste((255, 0, 0, 255), (4, 2, 12, 12))
    dot.save(tmp_path / "dot.png")
    cards = [{"name": name, "art": f"{name}.png", "do": "block(1)"} for name in ("photo", "dot")]
    found = pictures(tmp_path, duel({"hero": "dot.png"}, cards=cards))
    photo, small, hero = (painted(tmp_path, found[key]) for key in ("card/photo", "card/dot", "hero/main"))
    assert photo.shape == small.shape == (PICTURE[1], PICTURE[0], 4)
    assert (photo == (10, 200, 30, 255)).all()
    assert (small == (255, 0, 0, 255)).all(axis=2).sum() == 48 * 60 and small[..., 3].all()
    assert hero.shape == (90, 72, 4)


def test_a_figure_breathes_and_keeps_to_the_palette(tmp_path):
    graph = duel()
    graph["settings"]["pixel_palette"] = "pico8"
    strip = painted(tmp_path, pictures(tmp_path, graph)["enemy/rat"])
    assert len({frame.tobytes() for frame in np.hsplit(strip, FRAMES)}) > 2
    assert {tuple(pixel) for pixel in strip[strip[..., 3] > 0][:, :3].tolist()} <= set(PALETTES["pico8"])


@pytest.mark.parametrize("table", [things, figures])
def test_every_drawing_is_whole_and_has_words_of_its_own(table):
    assert max(Counter(word for each in table().values() for word in set(each.words)).values()) == 1
    for each in table().values():
        drawn = paint(each, 40, frames=FRAMES if each.height else 1)[..., 3].any(axis=0)
        assert drawn.sum() > 200 and drawn.sum() == drawn[1:-1, 1:-1].sum(), each.name
