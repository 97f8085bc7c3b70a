"""The parts of the `sprites` stage that make a game's own look. Each reads one file, and is made again when that is."""

from typing import Any

from gamekiln.graph.model import Game
from gamekiln.graph.skin import Font, Picture
from gamekiln.system.files import Files, Outputs

SKIN_PART = "own."
"""What their names begin with. No entity's can."""


def skin_slices(game: Game) -> dict[str, dict[str, Any]]:
    skin = game.skin
    pictures = [skin.title_picture, skin.logo, *(layer.picture for level in game.levels for layer in level.parallax)]
    slices: dict[str, dict[str, Any]] = {
        SKIN_PART + each.key: {"picture": each.model_dump(mode="json")}
        for each in pictures
        if isinstance(each, Picture)
    }
    if skin.icon:
        slices[f"{SKIN_PART}icon"] = {"settings.icon": skin.icon}
    if skin.has_lettering:
        font = skin.font.model_dump(mode="json") if skin.font else None
        slices[f"{SKIN_PART}font"] = {"settings.font": font, "characters": skin.characters}
    return slices


def skin_files(given: dict[str, Any], files: Files) -> Outputs:
    from gamekiln.assets.art.ui.lettering import font_files
    from gamekiln.assets.art.ui.own_pictures import icon_files, picture_files

    if "picture" in given:
        return picture_files(Picture.model_validate(given["picture"]), files)
    if "settings.icon" in given:
        return icon_files(given["settings.icon"], files)
    font = Font.model_validate(given["settings.font"]) if given["settings.font"] else None
    return font_files(font, given["characters"], files)
