"""What the studio's edits do to the files."""

import io
import json
from pathlib import Path

import pytest
import soundfile
from PIL import Image

from gamekiln.design import scaffold
from tests.design.conftest import model  # noqa: F401
from tests.support.aseprite import ANIMATED
from tests.support.games import small_graph
from tests.support.packs import write_files
from tests.support.studio import RunningStudio, read_json, sources, upload
from tests.support.watching import eventually, fetch

HAND_WRITTEN = """\
// Café: my first game
{
\t"name": "Café", "genre": "platformer",
\t"entities": {
\t\t"Player": {"components": {"PlatformerMovement": {}, "PlayerInput": {}}},
\t\t"Sign": {"body": "area", "components": {"Dialogue": {}}},
\t\t"Exit": {"body": "area", "components": {"TriggerZone": {}}}, // the way out
\t},
\t"legend": {"#": "solid", "P": "Player", "?": "Sign", "E": "Exit"},
\t"levels": [
\t\t{"name": "one", "map": [
\t\t\t"........", // sky
\t\t\t".P.?..E.",
\t\t\t"########"  /* ground */
\t\t], "placements": [{"at": [3, 1], "components": {"Dialogue": {"text": "Hello"}}}]},
\t\t{"name": "two", "map": "levels/two.txt"}
\t],
\t"rules": [
\t\t{"on": "Exit.triggered", "do": [
\t\t\t"add_score(1)", // a prize
\t\t\t"next_level()"
\t\t]}
\t]
}
""".replace("\n", "\r\n")
MAP_FILE = b"\xef\xbb\xbf\r\n P    E\r\n########\r\n\r\n"


def hand_written(studio, name):
    return studio.add_game(name, files={"graph.json": HAND_WRITTEN.encode("utf-16"), "levels/two.txt": MAP_FILE})


def graph_text(folder):
    return (folder / "graph.json").read_bytes().decode("utf-16")


def paint(studio, game, level, *cells):
    runs = [{"column": column, "row": row, "symbol": symbol} for column, row, symbol in cells]
    return studio.edit(game, "map", f"map?level={level}", level=level, runs=runs)


def parameter(entity, component, name):
    return ["entities", entity, "components", component, name]


def built(studio, game, entity, component):
    return studio.get(f"/api/games/{game}/game")["entities"][entity]["entity"]["components"][component]


def test_painting_changes_only_the_cells_in_whichever_file_holds_them(studio):
    folder = hand_written(studio, "painted")
    assert paint(studio, "painted", "one", (0, 0, "#"), (7, 0, "#")).status == 200
    assert graph_text(folder) == HAND_WRITTEN.replace('"........", // sky', '"#......#", // sky')
    assert paint(studio, "painted", "two", (3, 0, "#"), (4, 2, ".")).status == 200
    assert (folder / "levels/two.txt").read_bytes() == b"\xef\xbb\xbf   #\r\n P    E\r\n#### ###\r\n\r\n"

    before = sources(folder)
    assert "not placed" in paint(studio, "painted", "one", (1, 1, ".")).message
    assert "cannot be painted" in paint(studio, "painted", "one", (1, 9, "#")).message
    assert sources(folder) == before

    assert paint(studio, "painted", "one", (3, 1, "."), (5, 1, "?"), (9, 2, "#")).status == 200
    assert '"at": [5, 1], "components": {"Dialogue": {"text": "Hello"}}' in graph_text(folder)
    assert '".P...?E...",\r\n\t\t\t"########.#"  /* ground */' in graph_text(folder)


def test_rules_are_edited_around_their_comments_and_never_over_a_newer_save(studio):
    folder = hand_written(studio, "ruled")
    rule = {"on": "Exit.triggered", "condition": "", "do": ["add_score(7)", "next_level()"]}
    assert studio.edit("ruled", "rules", "rules", index=0, rule=rule).status == 200
    changed = HAND_WRITTEN.replace("add_score(1)", "add_score(7)")
    assert graph_text(folder) == changed
    added = {"on": "Game.ready", "condition": "score > 1", "do": ["shake(1)"]}
    assert studio.edit("ruled", "rules", "rules", index=None, rule=added).status == 200
    assert studio.get("/api/games/ruled/rules")["rules"][1].items() >= added.items()
    assert studio.edit("ruled", "rules", "rules", index=1, rule=None).status == 200
    assert graph_text(folder) == changed

    seen = studio.get("/api/games/ruled/rules")["versions"]
    (folder / "graph.json").write_bytes((changed + "// saved meanwhile").encode("utf-16"))
    answer = studio.post("/api/games/ruled/rules", {"seen": seen, "index": None, "rule": added})
    assert answer.status == 409 and "graph.json was changed" in answer.message
    assert graph_text(folder) == changed + "// saved meanwhile"


def test_a_rules_else_is_kept_changed_and_removed(studio):
    folder = hand_written(studio, "branching")
    rule = {
        "on": "Game.ready",
        "condition": "score > 1",
        "do": ["shake(1)"],
        "otherwise": ["shake(0)", "sound('blip')"],
    }
    assert studio.edit("branching", "rules", "rules", index=None, rule=rule).status == 200
    for sent, kept in [(None, rule["otherwise"]), (["shake(0.5)"], ["shake(0.5)"]), ([], [])]:
        assert studio.edit("branching", "rules", "rules", index=1, rule=rule | {"otherwise": sent}).status == 200
        assert studio.get("/api/games/branching/rules")["rules"][1]["otherwise"] == kept
    assert '"else"' not in graph_text(folder)


def test_a_graph_that_cannot_be_read_is_not_shown_as_one_with_no_rules(studio):
    studio.add_game("slipped", files={"graph.json": HAND_WRITTEN.replace('"platformer",', '"platformer')})
    status, body = fetch(studio.url, "/api/games/slipped/rules")
    assert status == 422 and json.loads(body)["problems"][0]["line"] == 3


def test_a_levels_picture_gets_a_new_address_when_its_tileset_is_saved(studio):
    def ground(color):
        Image.new("RGB", (32, 32), color).save(data := io.BytesIO(), "PNG")
        return {"ground.png": data.getvalue()}

    folder = studio.add_game("repainted", small_graph(settings={"tileset": "ground.png"}), ground("red"))
    before = studio.get("/api/games/repainted/map")["picture"]
    write_files(folder, ground("blue"))
    eventually(lambda: studio.get("/api/games/repainted/map")["picture"] not in ("", before))
    assert before


def test_a_sheet_frames_and_music_are_imported_and_kept_once(studio):
    graph = small_graph()
    graph["levels"] = [graph.pop("level")] * 2
    graph["entities"]["Aux"] = {"body": "area", "components": {}}
    folder = studio.add_game("dropped", graph)

    def drop(kind, name, *files):
        return studio.edit("dropped", "import", kind=kind, name=name, files=files)

    def picture(name, width):
        image, data = Image.new("RGBA", (width, 16)), io.BytesIO()
        image.paste("red", (2, 2, width - 2, 14))
        image.save(data, "PNG")
        return upload(name, data.getvalue())

    frames = [{"frame": {"x": x, "y": 0, "w": 16, "h": 16}} for x in (0, 16, 32)]
    meta = {"image": "my hero.png", "frameTags": [{"name": "walk", "from": 0, "to": 2}]}
    description = upload("my hero.json", json.dumps({"frames": frames, "meta": meta}).encode())
    assert "my hero.json only describes a sheet" in drop("sprite", "Player", description).message
    tune = (Path(__file__).parents[1] / "engine/tone.ogg").read_bytes()
    for _ in range(2):
        assert drop("sprite", "Player", description, picture("my hero.png", 48)).status == 200
        assert drop("sprite", "Coin", picture("spin1.png", 10), picture("spin2.png", 16)).status == 200
        assert drop("music", "level2", upload("Sóng #1.ogg", tune)).status == 200
    assets = {"player/my hero.json", "player/my hero.png", "coin/spin1.png", "coin/spin2.png", "Sóng #1.ogg"}
    assert set(sources(folder / "assets")) == assets

    game = studio.get("/api/games/dropped/game")
    clips = {name: game["entities"][name]["picture"]["sheet"]["animations"] for name in ("Player", "Coin")}
    assert len(clips["Player"]["run"]["frames"]) == 3 and len(clips["Coin"]["idle"]["frames"]) == 2
    first, second = (each for each in game["sounds"] if each["kind"] == "music")
    assert "composed" in first["source"] and fetch(studio.url, f"/api/games/dropped/{second['url']}")[1] == tune
    assert drop("sprite", "Coin", picture("spin1.png", 12), picture("spin2.png", 16)).status == 200
    assert set(sources(folder / "assets")) == assets | {"coin-2/spin1.png", "coin-2/spin2.png"}
    assert drop("sprite", "Aux", picture("1.png", 12), picture("2.png", 16)).status == 200
    assert not (folder / "assets/aux").exists(), "Windows keeps that name for a device"

    song = io.BytesIO()
    soundfile.write(song, [0.5, -0.5] * 4000, 22050, format="MP3")
    assert drop("music", "level2", upload("song.MP3", song.getvalue())).status == 200
    assert drop("sprite", "Player", upload("hero.aseprite", ANIMATED)).status == 200
    game = studio.get("/api/games/dropped/game")
    assert len(game["entities"]["Player"]["picture"]["sheet"]["animations"]["wave"]["frames"]) == 4
    url = [each["url"] for each in game["sounds"] if each["kind"] == "music"][1]
    assert fetch(studio.url, f"/api/games/dropped/{url}")[1] == song.getvalue()


def test_a_parameter_joins_the_overrides_wins_over_tuning_and_survives_a_tweak(studio):
    mine = '{\n  // mine\n  "entities": {"Coin": {"components": {"+Hitbox": {}}}}\n}\n'
    tuning = {"entities": {"Player": {"components": {"Health": {"max_health": 5}}}}}
    folder = studio.add_game("tuned", files={"overrides.json": mine, "tuning.json": json.dumps(tuning)})
    graph, damage = (folder / "graph.json").read_bytes(), parameter("Coin", "Hitbox", "damage")
    assert studio.edit("tuned", "parameter", path=damage, value=2).status == 200
    assert (folder / "overrides.json").read_text(encoding="utf-8") == mine.replace("{}", '{"damage": 2}')
    damage[3] = "+Hitbox"
    assert studio.edit("tuned", "unset", file="overrides.json", path=damage).status == 200
    assert (folder / "overrides.json").read_text(encoding="utf-8") == mine

    health = parameter("Player", "Health", "max_health")
    assert studio.edit("tuned", "parameter", path=health, value=9).status == 200
    assert studio.post("/api/games/tuned/tweak", {"text": "jump 20% higher"}).status == 200
    assert built(studio, "tuned", "Player", "Health")["max_health"] == 9
    assert studio.post("/api/games/tuned/undo", {"step": 99}).status == 409
    assert studio.edit("tuned", "unset", file="overrides.json", path=health).status == 200
    assert built(studio, "tuned", "Player", "Health")["max_health"] == 5
    assert (folder / "graph.json").read_bytes() == graph


def test_a_broken_game_takes_only_edits_that_mend_it(studio):
    wrong = {"entities": {"Player": {"components": {"Health": {"max_health": -1}}}}, "settings": {"lives": 0}}
    folder = studio.add_game("broken", files={"overrides.json": json.dumps(wrong)})
    assert studio.get("/api/games/broken/game")["player"] is None
    assert "an error already" in studio.edit("broken", "parameter", path=["settings", "zoom"], value=2).message
    assert read_json(folder / "overrides.json") == wrong
    assert studio.edit("broken", "unset", file="overrides.json", path=["settings", "lives"]).status == 200
    assert studio.edit("broken", "parameter", path=parameter("Player", "Health", "max_health"), value=2).status == 200
    assert studio.get("/api/games/broken/game")["player"] == "Player"


def test_a_prompt_games_map_and_rules_go_to_its_overrides(studio):
    assert studio.post("/api/games", {"prompt": "a short easy fox platformer"}).value == "short-easy"
    folder, game = studio.folder / "games/short-easy", "short-easy"
    view = studio.get(f"/api/games/{game}/map")
    assert paint(studio, game, view["level"], (0, 0, "#")).status == 200
    rule = {"on": "Game.ready", "condition": "", "do": ["add_score(3)"]}
    assert studio.edit(game, "rules", "rules", index=None, rule=rule).status == 200
    assert "not one that the studio can edit" in studio.edit(game, "rules", "rules", index=0, rule=rule).message
    assert studio.edit(game, "brief", "brief", path=["player", "lives"], value=7).status == 200
    assert "lives cannot be 0" in studio.edit(game, "brief", "brief", path=["player", "lives"], value=0).message
    studio.get(f"/api/games/{game}/game")
    resolved = read_json(folder / "build/graph.json")
    assert resolved["levels"][0]["rows"][0][0] == "#" and resolved["rules"][-1]["do"] == ["add_score(3)"]
    assert resolved["settings"]["lives"] == 7 and not (folder / "graph.json").exists()

    assert studio.edit(game, "unset", file="overrides.json", path=["level", "map"], confirmed=True).status == 200
    assert studio.edit(game, "prompt", "brief", text="a short easy fox platformer in the snow").status == 200
    fields = {tuple(each["path"]): each["value"] for each in studio.get(f"/api/games/{game}/brief")["fields"]}
    assert fields["palette",] == "snow" and fields["player", "lives"] == 7


def test_a_new_game_can_have_a_creative_pass_and_then_a_playtest(tmp_path, model):  # noqa: F811
    model.replies = [{"rules": [{"on": "Game.ready", "condition": "", "do": ["add_score(11)"]}]}]
    with RunningStudio(tmp_path) as studio:
        studio.post("/api/games", {"example": "text-map", "creative": True, "playtest": True})

        def ended():
            game = studio.get("/api/workspace")["games"][0]
            return game["job"]["state"] != "running" and game

        game = eventually(ended, pause=0.3)
    assert game["job"]["state"] == "done" and game["job"]["steps"] == ["build", "creative", "playtest"], game
    assert read_json(tmp_path / "games/text-map/build/graph.json")["rules"][-1]["do"] == ["add_score(11)"]
    assert read_json(tmp_path / "games/text-map/build/playtest/report.json")["winnable"] is True


@pytest.mark.parametrize(
    "example, maker", [("level-generator", "generates"), ("tiled-map", "Tiled"), ("ldtk-map", "LDtk")]
)
def test_a_map_that_another_tool_makes_is_shown_and_says_so(studio, example, maker):
    studio.adopt(write_files(studio.folder / example, scaffold.from_example(example)), example)
    view = studio.get(f"/api/games/{example}/map")
    assert maker in view["locked"] and view["placed"] and "#" in view["grid"][-1]
    assert fetch(studio.url, f"/api/games/{example}/{view['picture']}")[1].startswith(b"\x89PNG")
    assert maker in paint(studio, example, view["level"], (0, 0, "#")).message


def test_a_new_game_replaces_nothing_and_stays_in_the_workspace(studio):
    studio.add_game("taken", small_graph())
    before = sources(studio.folder.parent)
    for name in ("taken", "TAKEN", "../out", "a/b", ".", "con", "x" * 49):
        assert studio.post("/api/games", {"prompt": "a fox", "name": name}).status == 422, name
    assert "no example" in studio.post("/api/games", {"example": "../games/taken"}).message
    assert "empty" in studio.post("/api/games", {"prompt": "  "}).message
    assert "language model" in studio.post("/api/games", {"prompt": "a fox", "creative": True}).message
    assert sources(studio.folder.parent) == before


def test_maps_and_rules_are_saved_into_the_file_that_holds_them(studio):
    graph = small_graph(include=["parts/more.json"])
    level = graph.pop("level") | {"placements": [{"at": [5, 3], "color": "#f00"}]}
    made = {"name": "made", "map": level["map"], "rules": [{"on": "Game.ready", "do": "add_score(2)"}]}
    more = {"legend": level.pop("legend"), "levels": ["one.json", "made.json"], "rules": [graph["rules"][0]]}
    graph |= {"levels": [{"name": "last", "map": level["map"]}], "rules": [{"on": "Game.ready", "do": "add_score(1)"}]}
    files = {"parts/more.json": more, "parts/one.json": level, "parts/made.json": made}
    task = "def task_made():\n    return {'actions': [], 'targets': ['parts/made.json']}\n"
    texts = {name: json.dumps(value) for name, value in files.items()}
    folder = studio.add_game("spread", graph, texts | {"dodo.py": scaffold.DODO.decode() + task})
    before = sources(folder)

    assert paint(studio, "spread", "level1", (5, 3, "."), (6, 3, "c")).status == 200
    look = eventually(lambda: studio.get("/api/games/spread/map?level=level1")["looks"].get("6,3,c"))
    assert studio.get("/api/games/spread/game")["looks"][look]["entity"]["shape"]["color"] == "#ff0000"
    saved = read_json(folder / "parts/one.json")
    assert (saved["map"][3], saved["placements"][0]["at"]) == (".P....c...E.", [6, 3])
    assert "Your task made makes parts/made.json" in paint(studio, "spread", "made", (0, 0, "#")).message

    rule = {"on": "Exit.triggered", "condition": "", "do": ["next_level()"]}
    assert studio.edit("spread", "rules", "rules", index=0, rule=rule).status == 200
    assert read_json(folder / "parts/more.json")["rules"][0]["do"] == ["next_level()"]
    assert "Your task made" in studio.edit("spread", "rules", "rules", index=2, rule=None).message
    assert {name for name, data in sources(folder).items() if data != before[name]} == {
        "parts/one.json",
        "parts/more.json",
    }

    assert studio.edit("spread", "rules", "rules", index=None, rule=rule).status == 200
    assert [each["on"] for each in read_json(folder / "graph.json")["rules"]] == ["Game.ready", "Exit.triggered"]
    assert paint(studio, "spread", "last", (0, 0, "#")).status == 200
    assert read_json(folder / "graph.json")["levels"][0]["map"][0].startswith("#")
