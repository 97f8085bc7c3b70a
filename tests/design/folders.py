"""Designed games on disk, made without doit."""

import json

from gamekiln.design.folder import validate_game
from gamekiln.design.model.server import configured_server
from gamekiln.design.redesign import designer_for, update_brief
from gamekiln.system.files import Files
from tests.support.packs import write_files

FOX = "a short platformer where a fox collects 12 stars and avoids 3 slimes and 2 bats, in a forest"


def designed(folder, prompt=FOX):
    """Does what the `brief` task does, and returns its notes."""
    write_files(folder, {"prompt.txt": prompt})
    update = update_brief(Files(folder), lambda: designer_for(configured_server()))
    write_files(folder, update.sources)
    return "\n".join(update.notes)


def brief_in(folder):
    return json.loads((folder / "brief.json").read_bytes())


def edit_brief(folder, change):
    brief = brief_in(folder)
    change(brief)
    (folder / "brief.json").write_text(json.dumps(brief, indent=1), encoding="utf-8")


def game_in(folder):
    game, found = validate_game(Files(folder))
    assert game, found
    return game


def sources_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
