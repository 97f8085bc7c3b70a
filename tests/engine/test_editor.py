"""The Godot editor is the oracle: what it makes of our project must agree with what we make of it."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from gamekiln.cli.main import main
from gamekiln.engine.log import runtime_reports, script_errors
from gamekiln.engine.pack import read_pack, write_pack
from gamekiln.engine.process import run_godot
from tests.support.packs import build, godot, run_pack, small_graph, write_files

GAMES = Path(__file__).parents[2] / "games"
SCRIPTED_RUN = ["--driver=res://addons/gamekiln/runtime/scripted_run.gd", "--tour", "--present", "--ticks=300"]


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def editor(project, *args):
    run = run_godot(godot(), ["--path", str(project), *args], timeout=200)
    assert (run.returncode, script_errors(run.log)) == (0, []), run.log[-4000:]


def final_state(pack):
    (finished,) = [each for each in runtime_reports(run_pack(pack, *SCRIPTED_RUN).log) if each["type"] == "finished"]
    return finished


def eject(game, out):
    return CliRunner().invoke(main, ["eject", str(game), "--project", str(out)])


@pytest.mark.parametrize("name", sorted(path.parent.name for path in GAMES.glob("*/dodo.py")))
def test_an_ejected_game_exports_from_the_editor_and_plays_as_our_pack_does(name, tmp_path):
    sources = {path: data for path, data in files_in(GAMES / name).items() if not path.startswith("build/")}
    game, project = write_files(tmp_path / "game", sources), tmp_path / "my prójèct"
    result = eject(game, project)
    assert result.exit_code == 0, result.output
    game.rename(tmp_path / "gone")
    ours = files_in(project)
    (tmp_path / "ours.pck").write_bytes(write_pack(ours))

    editor(project, "--export-pack", "Web", str(tmp_path / "theirs.pck"))

    after = files_in(project)
    assert [path for path in ours if after[path] != ours[path]] == []
    added = [path for path in after if path not in ours and not path.startswith(".godot/")]
    assert added and [path for path in added if not path.endswith((".import", ".uid"))] == []
    theirs = read_pack((tmp_path / "theirs.pck").read_bytes())
    assert [
        path for path in ours if path.endswith((".glb", ".rig", ".layout")) and theirs.get(path) != ours[path]
    ] == []
    assert final_state(tmp_path / "theirs.pck") == final_state(tmp_path / "ours.pck")


def test_opening_a_project_full_of_awkward_text_changes_nothing(tmp_path):
    graph = small_graph(name='50% "Off" \\ </script> [é🦊]', settings={"viewport": [1152, 600]})
    graph["entities"]["Sign"] = {"body": "area", "components": {"Dialogue": {}, "Spin": {}}}
    graph["level"]["placements"] = [{"at": [3, 3], "entity": "Sign", "components": {"Dialogue": {"text": '"]\n['}}}]
    built = build(graph, tmp_path, files={"components/spin.gd": "extends Component\n## Spins.\n"})
    project = built.write_project()
    editor(project, "--editor", "--quit-after", "30", "res://levels/main.tscn")
    # An editor with a window also saves the settings as it opens.
    write_files(project, {"save.gd": "extends SceneTree\nfunc _init():\n\tProjectSettings.save()\n\tquit()\n"})
    editor(project, "--script", "res://save.gd")
    after = files_in(project)
    assert [path for path, data in built.project.items() if after[path] != data] == []


@pytest.mark.parametrize(
    ("out", "complaint"),
    [("taken", "not an empty folder"), ("game/build/x", "build folder"), ("new", "does not build")],
)
def test_eject_refuses_and_loses_nothing(out, complaint, tmp_path):
    write_files(tmp_path, {"game/graph.json": json.dumps(small_graph(genre="opera")), "taken/mine.txt": "mine"})
    result = eject(tmp_path / "game", tmp_path / out)
    assert result.exit_code == 1 and complaint in result.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game", "taken"]
    assert files_in(tmp_path / "taken") == {"mine.txt": b"mine"}
