import json
import subprocess
import sys

from click.testing import CliRunner

from gamekiln.cli.main import main
from tests.support import levels3d
from tests.support.games import write_game
from tests.support.graphs import cellar, changed, check


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def test_validate_shows_the_line_and_fails(tmp_path):
    check(tmp_path, changed("rules/0/do/0", "Hatch.opn()"))
    result = run("validate", tmp_path)
    _, source, caret, _, hint, *_ = result.output.splitlines()
    assert (result.exit_code, source[caret.index("^") :][:3], hint) == (1, "opn", "  hint: did you mean 'open'?")
    [found] = json.loads(run("validate", tmp_path / "graph.json", "--json").output)
    assert list(found) == ["severity", "code", "path", "message", "hint", "file", "line", "column"]
    assert (found["code"], found["path"]) == ("E_RULE_DO", "rules[0].do[0]")


def test_a_level_script_is_checked_with_its_game(tmp_path):
    levels3d.checked(tmp_path, "level.place('Ratt', (0, 0, 0))")
    (found,) = json.loads(run("validate", tmp_path / "keep.py", "--run-generators", "--json").output)
    assert found["message"] == "there is no entity 'Ratt'" and found["file"].endswith("keep.py")


def test_a_folder_given_for_a_file_is_called_a_folder(tmp_path):
    (tmp_path / "noises").mkdir()
    check(tmp_path, cellar() | {"sounds": {"jump": "noises"}})
    (found,) = json.loads(run("validate", tmp_path, "--json").output)
    assert (found["code"], found["message"]) == ("E_ASSET", "noises is a folder")


def test_validate_passes_a_good_graph_and_names_a_missing_one(tmp_path):
    assert json.loads(run("validate", tmp_path, "--json").output)[0]["code"] == "E_FILE"
    check(tmp_path, cellar())
    result = run("validate", tmp_path, "--json")
    assert (result.exit_code, json.loads(result.output)) == (0, [])


def test_components_and_schema_include_the_games_own(tmp_path):
    check(tmp_path, cellar(), {"components/glow.gd": "extends Component\n@export var power := 1.5\n"})
    assert "power = 1.5" in run("components", "glow", "--game", tmp_path).output
    listed = json.loads(run("components", "--json").output)
    assert listed["Health"]["parameters"]["max_health"]["maximum"] == 999
    assert "Glow" in json.loads(run("schema", "--game", tmp_path).output)["$defs"]["components"]["properties"]


def test_heavy_libraries_are_not_imported_early():
    code = """
import sys, gamekiln.graph.render, gamekiln.graph.text, gamekiln.graph.manifest.load
assert "pydantic" not in sys.modules
import gamekiln.validation.validate
assert not {"numpy", "PIL", "regex"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_build_loads_no_more_of_another_kit_than_its_genres(tmp_path):
    script = "import sys, pathlib; from gamekiln.tasks.session import Session\n"
    script += "assert Session(pathlib.Path()).run(['godot']).ok; print(*sys.modules)"
    write_game(tmp_path)
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    of_board = [name for name in loaded if name.startswith("gamekiln.kits.board.") and ".genres" not in name]
    own_files = {name.split(".")[-1] for name in of_board if not any(each.startswith(f"{name}.") for each in loaded)}
    assert own_files == {"kit"}
