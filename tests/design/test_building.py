"""Designed games under doit and the commands."""

import json
import shutil

from gamekiln.graph.diagnostics import error
from gamekiln.system.files import source_paths
from gamekiln.tasks.messages import located
from gamekiln.tasks.session import Session
from gamekiln.tasks.sources import game_sources
from tests.design.folders import FOX, brief_in, edit_brief, game_in
from tests.support.games import doit, gamekiln, small_graph
from tests.support.packs import write_files


def ran(folder, stage="validate", **options):
    result = Session(folder).run([stage], options=options)
    assert result.ok, result.diagnostics
    return [outcome.task for outcome in result.ran]


def test_from_a_sentence_to_a_web_build_a_tweak_and_a_graph(tmp_path):
    game = tmp_path / "fox"
    gamekiln(tmp_path, "new", "fox", "--prompt", FOX)
    assert "no problems" in gamekiln(tmp_path, "validate", "fox").stdout and not (game / "brief.json").exists()
    output = doit(game, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "built-in designer" in output and "openai" not in output and (game / "build/web/index.pck").exists()
    assert "max_health: 1 -> 2" in gamekiln(tmp_path, "tweak", "fox", "--entity", "Slime", "double its health").stdout
    assert ran(game) == ["validate"]
    resolved = (game / "build/graph.json").read_bytes()
    gamekiln(tmp_path, "eject", "fox", "--graph")
    assert {path.name for path in (game / "before-eject").iterdir()} == {
        "prompt.txt",
        "brief.json",
        "overrides.json",
        "history.json",
    }
    ran(game)
    assert (game / "build/graph.json").read_bytes() == resolved and not (game / "build/assembled.json").exists()
    assert "already has a graph.json" in gamekiln(tmp_path, "eject", "fox", "--graph", fails=True).stderr


def test_a_model_is_called_once_and_a_clone_needs_none(tmp_path, model):
    model.replies = [{"title": "Once", "genre": "topdown", "palette": "neon"}]
    game = write_files(tmp_path / "game", {"prompt.txt": "anything"})
    assert ran(game) == ["brief", "assemble", "validate"] and ran(game) == []
    edit_brief(game, lambda brief: brief.update(palette="snow"))
    ran(game)
    clone = shutil.copytree(game, tmp_path / "clone", ignore=shutil.ignore_patterns("build"))
    ran(clone)
    assert len(model.requests) == 1 and b'"snow"' in (clone / "build/graph.json").read_bytes()
    assert (clone / "build/graph.json").read_bytes() == (game / "build/graph.json").read_bytes()


def test_an_edit_saved_while_the_model_thinks_is_kept(fox, model):
    def answer_late(handler):
        edit_brief(fox, lambda brief: brief.update(title="Mine"))
        handler.answer(json.dumps({"title": "Theirs", "genre": "topdown", "palette": "neon"}))

    model.replies = [answer_late]
    ran(write_files(fox, {"prompt.txt": "another"}), "brief")
    assert (brief_in(fox)["title"], brief_in(fox)["genre"]) == ("Mine", "topdown") and len(model.requests) == 1


def test_each_layer_builds_and_a_plain_build_finishes_the_game(fox):
    packs = []
    for options in ({"layer": 0}, {"layer": 1}, {}):
        ran(fox, "web", **options)
        packs.append((fox / "build/web/index.pck").read_bytes())
    assert len(packs[0]) < len(packs[1]) < len(packs[2])


def test_a_graph_wins_over_a_prompt(fox):
    ran(fox)
    write_files(fox, {"graph.json": json.dumps(small_graph())})
    session = Session(fox)
    assert "prompt.txt and brief.json are not used" in "\n".join(session.lines(session.run(["validate"])))
    assert json.loads((fox / "build/graph.json").read_bytes())["name"] == game_in(fox).name == "Small"


def test_diagnostics_point_at_the_source_to_edit(fox):
    ran(fox)
    (found,) = located(fox, [error("E_RUNTIME", "entities.Bat.components.FlyingAI", "broken")])
    assert (
        found.file == "brief.json"
        and '"Bat"' in (fox / "brief.json").read_text(encoding="utf-8").split("\n")[found.line - 1]
    )
    write_files(fox, {"overrides.json": '{"entities": {"Bat": {\n"sprite": "assets/bat.png"}}}'})
    (found,) = Session(fox).run(["validate"]).diagnostics
    assert (found.file, found.line) == ("overrides.json", 2)
    assert {"prompt.txt", "brief.json", "overrides.json", "assets/bat.png"} <= source_paths(game_sources(fox).questions)
