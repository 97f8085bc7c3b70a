"""Where the sprites stage puts an entity's sprite among the assets."""

from gamekiln.system.files import portable

FOLDER = "sprites"


def sheet_path(entity: str) -> str:
    return f"{FOLDER}/{portable(entity)}.sprite.json"


def image_path(entity: str) -> str:
    return f"{FOLDER}/{portable(entity)}.png"
