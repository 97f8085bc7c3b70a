"""Where the files that ship with Gamekiln are: inside a wheel, or at the top of a checkout."""

import os
import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_TOP = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent.parent

ADDON = _TOP / "godot" / "addons" / "gamekiln"
EXAMPLES = _TOP / "examples"
THEME_FOLDER = PACKAGE / "assets" / "art" / "scenery" / "themes"
EDITOR_SIDECARS = (".uid", ".import")
"""The Godot editor leaves such a file beside each of a project's, in the addon too if someone opens that."""


@cache
def kit_folders(kit: str) -> tuple[str, ...]:
    """The kit's folder in the addon, and then the one beside it whose world.gd its own extends, if it does."""
    world = f"{ADDON}/kits/{kit}/world.gd"
    if not os.path.exists(world):
        return (f"kits/{kit}",)
    with open(world, "rb") as stream:
        base = re.match(rb'extends "\.\./(\w+)/world\.gd"', stream.readline())
    return (f"kits/{kit}", f"kits/{base[1].decode()}") if base else (f"kits/{kit}",)


def kit_file(kit: str, name: str) -> str | None:
    """The path in the addon of a file that the kit has, or builds on."""
    return next((path for top in kit_folders(kit) if os.path.exists(f"{ADDON}/{(path := f'{top}/{name}')}")), None)


def kit_parts(kit: str) -> list[str]:
    """The files and folders of the addon that make up a kit.

    A folder with a world.gd is a kit, even inside another. It then has the outer one's model/, and nothing else of it.
    """
    tops, outer = [top for top in kit_folders(kit) if os.path.isdir(f"{ADDON}/{top}")], kit.rpartition("/")[0]
    paths = (f"{top}/{name}" for top in tops for name in sorted(os.listdir(f"{ADDON}/{top}")))
    own = [path for path in paths if not os.path.exists(f"{ADDON}/{path}/world.gd")]
    return own + [f"kits/{outer}/model"] * bool(outer)
