"""The schema, the generated pages and the table of codes stay true to the code."""

import json
import re
from pathlib import Path

import jsonschema

from gamekiln.cli.reference import pages
from gamekiln.cli.script_reference import script_api
from gamekiln.graph.rules.vocabulary import ACTIONS, FUNCTIONS, STATE_EVENTS
from gamekiln.graph.source import EntitySource, GraphSource, LevelSource, SettingsSource
from gamekiln.graph.tables import COLUMN_TYPES
from gamekiln.kits.registry import all_codes
from gamekiln.system.bundled import ADDON, PACKAGE
from gamekiln.system.files import Files
from gamekiln.validation.validate import schema_bytes
from tests.support.graphs import cellar, changed, check

DOCS = Path(__file__).parents[2] / "docs"


def test_the_generated_pages_are_fresh():
    for name, page in pages().items():
        assert (DOCS / name).read_text(encoding="utf-8") == page, "run python -m gamekiln.cli.reference"


def test_the_table_holds_every_code_in_use():
    sources = [path for path in [*PACKAGE.rglob("*.py"), *ADDON.rglob("*.gd")] if path.name != "codes.py"]
    used = {code for path in sources for code in re.findall(r'"([EW]_[A-Z_]+)"', path.read_text(encoding="utf-8"))}
    assert used == set(all_codes())


def test_the_reference_names_everything_and_its_example_is_valid(tmp_path):
    page = (DOCS / "graph.md").read_text(encoding="utf-8")
    models = (GraphSource, SettingsSource, EntitySource, LevelSource)
    keys = [field.alias or name for model in models for name, field in model.model_fields.items()]
    assert [name for name in keys if f"`{name}" not in page] == []
    rules = (DOCS / "rules.md").read_text(encoding="utf-8")
    assert [name for name in [*ACTIONS, *FUNCTIONS, *STATE_EVENTS, *COLUMN_TYPES] if f"`{name}" not in rules] == []
    assert check(tmp_path, re.search(r"```jsonc\n(.*?)```", page, re.DOTALL)[1]).diagnostics == []


def test_the_schema_knows_components_and_ranges(tmp_path):
    check(tmp_path, cellar(), {"components/glow.gd": "extends Component\n@export_range(0, 2) var power := 1.0\n"})
    schema = json.loads(schema_bytes(Files(tmp_path)))
    jsonschema.Draft202012Validator.check_schema(schema)
    accepts = jsonschema.Draft202012Validator(schema).is_valid
    assert accepts(changed("entities/Gem/components/Glow/power", 2))
    assert accepts(changed("entities/Gem/sprite", {"generate": {"kind": "gem", "size": 1.5}}))
    assert not accepts(changed("entities/Gem/components/Glow/power", 3))
    assert not accepts(changed("entities/Hero/components/Health/max_hp", 3))
    assert not accepts(changed("settings/lives", 0))
    assert not accepts(cellar(level=None))


def test_the_manual_and_the_examples_call_only_what_the_reference_lists():
    api = script_api()
    listed = {f"{title}.{each.name}" for title, entries in api.items() for each in entries}
    listed |= {"Entity.position", "Game.ready"}  # Godot's own, and a rule's event.
    scripts = [path for folder in ("examples", "games") for path in (DOCS.parent / folder).glob("*/components/*.gd")]
    texts = [path.read_text(encoding="utf-8") for path in [*scripts, DOCS / "mechanics.md", DOCS / "input.md"]]
    chains = re.findall(r"\b(?:Game|GameState|World|KilnSweep|host|other)(?:\.[a-z_]+)+", " ".join(texts))
    used = set()
    for chain in chains:
        words = re.sub(r"^(host|other|World\.player\b)", "Entity", chain).split(".")
        used |= {".".join(words[: at + 1]) for at in range(1, len(words)) if ".".join(words[:at]) in api}
    assert {"Entity.motion.ground", "World.terrain", "Game.frame.just_pressed"} <= used
    assert used - listed == set()
