"""Games with one generator in them."""

from textwrap import dedent

from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.support.games import small_graph, write_game

SCRIPT = "generators/make.py"
LEVEL_IMPORT = "from gamekiln.generators.level import Level; "
SPRITE_IMPORT = "from gamekiln.generators.sprite import *; from math import *; "
ROWS = ["........", ".P....E.", "########"]


def script(text, first_line=""):
    """Its second line is the first of `text`."""
    return f"{first_line}\n{dedent(text).strip()}\n"


def level_game(folder, text, files=None, **options):
    graph = small_graph()
    graph["level"]["map"] = {"generator": SCRIPT, **options}
    return write_game(folder, graph, {SCRIPT: script(text, LEVEL_IMPORT), **(files or {})})


def run(folder):
    return validate(Files(folder), run_generators=True)


def only_error(diagnostics):
    (found,) = [each for each in diagnostics if each.severity == "error"]
    return found
