"""The build and the commands follow a value to the file that it is in."""

import json
import subprocess

from gamekiln.design import scaffold
from gamekiln.design.eject import eject_graph
from gamekiln.design.tweaks.tweak import tweak
from gamekiln.system.files import Files
from gamekiln.tasks.changed import changed_games
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.session import Session
from gamekiln.tasks.stages.tune import _overridden
from gamekiln.tasks.work import Work
from gamekiln.validation.validate import validate
from tests.support.games import DODO, doit, gamekiln, write_game
from tests.support.graphs import changed
from tests.support.packs import small_graph, write_files

SLIME = {"components": {"PlatformerMovement": {"max_speed": 100}, "PatrolAI": {}}}


def split_game(folder, cast="cast.json"):
    graph = small_graph(include=[cast])
    entities = graph.pop("entities") | {"Slime": SLIME, "SlimeKing": {"extends": "Slime"}}
    level = changed("legend/K", "SlimeKing", changed("legend/s", "Slime", graph["level"]))
    others = {cast: json.dumps({"entities": entities}), "levels/one.json": json.dumps(level, indent=1)}
    folder.mkdir(parents=True, exist_ok=True)
    return write_game(folder, graph | {"level": "levels/one.json"}, others)


def edit(file, path, value):
    file.write_text(json.dumps(changed(path, value, json.loads(file.read_bytes()))), encoding="utf-8")


def test_an_edit_in_another_file_rebuilds_what_it_touches_and_a_look_draws_one_sprite(tmp_path):
    folder = split_game(tmp_path)

    def built():
        result = Session(folder).run(["sprites"])
        assert result.ok, result.diagnostics
        return {each.task: each.why for each in result.ran if each.status != "current" and not each.idle}

    edit(folder / "cast.json", "entities/Coin/sprite", "auto")
    built()
    edit(folder / "levels/one.json", "placements", [{"at": [5, 3], "color": "#00f"}])
    ran = built()
    (look,) = validate(Files(folder)).game.looks
    assert (ran["validate"], ran.keys()) == (["levels/one.json changed"], {"validate", f"sprites:{look}"})
    edit(folder / "levels/one.json", "placements/0", {"at": [6, 3], "entity": "Coin", "color": "#00f"})
    assert built().keys() == {"validate"}
    edit(folder / "levels/one.json", "placements", [])
    built()
    assert not list(folder.glob(f"build/assets/sprites/{look}*"))


def test_a_task_that_writes_an_included_file_runs_first(tmp_path):
    folder = split_game(tmp_path)
    (folder / "cast.json").rename(folder / "cast.src")
    task = "import shutil\ndef task_cast():\n    copy = lambda: bool(shutil.copy('cast.src', 'cast.json'))\n"
    task += "    return {'actions': [copy], 'file_dep': ['cast.src'], 'targets': ['cast.json']}\n"
    write_files(folder, {"dodo.py": DODO.decode() + task})
    doit(folder, "validate")
    assert "SlimeKing" in json.loads((folder / "build/graph.json").read_bytes())["entities"]


def test_changed_follows_a_cast_that_games_share(tmp_path):
    split_game(tmp_path / "games/shares", "../../cast.json")
    split_game(tmp_path / "games/apart")
    for command in ("init -q", "add .", "-c user.name=n -c user.email=n@example.com commit -qm start"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
    edit(tmp_path / "cast.json", "entities/Coin/team", "enemy")
    assert changed_games(tmp_path, "HEAD").reasons == {"shares": ["cast.json changed"]}


def test_new_copies_every_file_and_gives_each_its_schema(tmp_path):
    old, new = split_game(tmp_path / "old"), tmp_path / "new"
    scaffold.write_new(new, scaffold.from_graph(old / "graph.json"))
    assert validate(Files(new)).game == validate(Files(old)).game is not None
    for file, title in ((new / "cast.json", "Gamekiln include"), (new / "levels/one.json", "Gamekiln level")):
        assert json.loads((file.parent / json.loads(file.read_bytes())["$schema"]).read_bytes())["title"] == title


def test_validating_one_file_checks_its_game(tmp_path):
    edit(split_game(tmp_path) / "levels/one.json", "theme", "moon")
    (found,) = json.loads(gamekiln(tmp_path / "levels", "validate", "one.json", "--json", fails=True).stdout)
    assert (found["file"], found["path"]) == ("../levels/one.json", "level.theme")


def test_a_tweak_changes_an_heir_once_and_notes_what_it_replaced_in_another_file(tmp_path):
    folder = split_game(tmp_path)
    tweak(folder, "enemies 50% faster")
    entities = validate(Files(folder)).game.entities
    assert [entities[name].components["PlatformerMovement"]["max_speed"] for name in ("Slime", "SlimeKing")] == [
        150
    ] * 2
    edit(folder / "cast.json", "entities/Slime/components/PlatformerMovement/max_speed", 70)
    assert [each.code for each in validate(Files(folder)).diagnostics] == ["W_HIDDEN_EDIT"] * 2


def test_the_tuner_leaves_alone_what_an_heir_has_from_an_override(tmp_path):
    path = "components/PlatformerMovement/max_speed"
    folder = write_files(
        split_game(tmp_path), {"overrides.json": json.dumps(changed(f"entities/Slime/{path}", 5, {"gamekiln": 1}))}
    )
    assert [each[1] for each in _overridden(Work(GameFolder(folder), "tune"))] == ["Slime", "SlimeKing"]
    edit(folder / "cast.json", f"entities/SlimeKing/{path}", 70)
    assert [each[1] for each in _overridden(Work(GameFolder(folder), "tune"))] == ["Slime"]


def test_ejecting_keeps_bases_and_levels_files_as_they_are_written(tmp_path):
    patch = {"entities": {"+Twin": {"extends": "Player", "components": {"PlayerInput": None}}}, "+levels": ["l/x.json"]}
    level = {"name": "extra", "map": "x.txt", "legend": {"#": "solid", "P": "Player"}}
    sources = {"overrides.json": json.dumps(patch), "l/x.json": json.dumps(level), "l/x.txt": ".P.\n###"}
    write_files(tmp_path, sources | {"prompt.txt": "a short platformer with two levels"})
    eject_graph(tmp_path)
    graph = json.loads((tmp_path / "graph.json").read_bytes())
    assert (graph["levels"][-1], graph["entities"]["Twin"]["extends"]) == ("l/x.json", "Player")
