"""Where the files that ship with Gamekiln are: inside a wheel, or at the top of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_TOP = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent.parent

ADDON = _TOP / "godot" / "addons" / "gamekiln"
EXAMPLES = _TOP / "examples"
THEME_FOLDER = PACKAGE / "assets" / "art" / "scenery" / "themes"
EDITOR_SIDECARS = (".uid", ".import")
"""The Godot editor leaves such a file beside each of a project's, in the addon too if someone opens that."""
