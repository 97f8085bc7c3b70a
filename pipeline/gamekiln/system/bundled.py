"""Where the files that ship with Gamekiln are: inside a wheel, or at the top of a checkout."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_TOP = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent.parent

ADDON = _TOP / "godot" / "addons" / "gamekiln"
EXAMPLES = _TOP / "examples"
THEME_FOLDER = PACKAGE / "assets" / "art" / "scenery" / "themes"
EDITOR_SIDECARS = (".uid", ".import")
"""The Godot editor leaves such a file beside each of a project's, in the addon too if someone opens that."""


def kit_parts(kit: str) -> list[str]:
    """The files and folders of the addon that make up a kit.

    A folder with a world.gd is a kit, even inside another. It then has the outer one's model/, and nothing else of it.
    """
    top, outer = f"kits/{kit}", kit.rpartition("/")[0]
    names = sorted(os.listdir(f"{ADDON}/{top}")) if os.path.isdir(f"{ADDON}/{top}") else []
    own = [f"{top}/{name}" for name in names if not os.path.exists(f"{ADDON}/{top}/{name}/world.gd")]
    return own + [f"kits/{outer}/model"] * bool(outer)
