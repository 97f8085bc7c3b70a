"""Only the studio's own page can drive it, and only inside its folder. This studio runs in a single game's folder."""

import json

import pytest
from PIL import Image

from gamekiln.studio.app import routes
from gamekiln.studio.imports import MOST_BYTES, MOST_REQUEST_BYTES
from tests.support.games import small_graph, write_game
from tests.support.studio import TOKEN, RunningStudio, sources, upload
from tests.support.watching import fetch

GAME = "/api/games/solo"
SPEED = {"path": ["entities", "Player", "components", "PlatformerMovement", "max_speed"], "value": 300}
CHANGING = [route.path.replace("{game}", "solo") for route in routes() if "POST" in route.methods]


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    top = tmp_path_factory.mktemp("guards")
    graph = small_graph()
    (top / "outside.txt").write_text("\n".join(graph["level"]["map"]), encoding="utf-8")
    outside = Image.new("RGBA", (16, 16))
    outside.paste("red", (4, 4, 12, 12))
    outside.save(top / "outside.png")
    graph["level"]["map"] = "../outside.txt"
    with RunningStudio(write_game(top / "solo", graph)) as running:
        running.get(f"{GAME}/game")
        yield running


@pytest.fixture(autouse=True)
def nothing_is_written(studio):
    before = sources(studio.folder.parent)
    yield
    assert sources(studio.folder.parent) == before


def test_the_page_can_make_the_change_that_the_other_tests_are_refused(studio):
    assert studio.edit("solo", "parameter", **SPEED).status == 200
    (studio.folder / "overrides.json").unlink()


def test_every_route_that_changes_anything_needs_the_token(studio):
    assert len(CHANGING) >= 14
    for path in CHANGING:
        for token in (None, "", "wrong", studio.token[:-1], "é".encode()):
            assert studio.post(path, {}, **{TOKEN: token}).status == 403, path


def test_a_foreign_host_or_origin_is_refused_even_with_the_token(studio):
    body = {"seen": studio.get(f"{GAME}/game")["versions"], **SPEED}
    for header in ({"Origin": "http://other.test"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}):
        assert studio.post(f"{GAME}/parameter", body, **header).status == 403
    assert studio.post(f"{GAME}/parameter", body, Host=f"other.test:{studio.port}").status == 403
    for header in ({"Host": f"other.test:{studio.port}"}, {"Origin": "http://other.test"}):
        status, page = fetch(studio.url, **header)
        assert status == 403 and studio.token.encode() not in page


def test_no_url_leads_to_any_other_file(studio):
    assert fetch(studio.url, f"{GAME}/built/assets/sounds/coin.wav")[0] == 200
    assert fetch(studio.url, "/studio/core/api.js")[0] == 200
    for path in (
        f"{GAME}/built/../../outside.png",
        f"{GAME}/built/assets/sprites/..%2f..%2f..%2f..%2foutside.png",
        f"{GAME}/built/..%5c..%5coutside.png",
        f"{GAME}/built/{studio.folder.parent.as_posix()}/outside.png",
        f"{GAME}/built/graph.json",
        f"{GAME}/built/a%00.png",
        f"{GAME}/replays/..%2f..%2fgraph.json/index.pck",
        "/api/games/../game",
        "/studio/../guard.py",
        "/studio/%2e%2e/guard.py",
    ):
        assert fetch(studio.url, path)[0] == 404, path


def test_a_map_outside_the_folder_is_shown_but_not_painted(studio):
    view = studio.get(f"{GAME}/map")
    assert "outside" in view["locked"] and view["grid"][-1] == ["#"] * 12
    answer = studio.edit("solo", "map", "map", level="main", runs=[{"column": 0, "row": 0, "symbol": "#"}])
    assert answer.status == 422 and "outside" in answer.message


def test_a_link_out_of_the_folder_is_not_written_through(studio):
    target, link = studio.folder.parent / "elsewhere.json", studio.folder / "overrides.json"
    target.write_bytes(b"{}")
    link.symlink_to(target)
    answers = [studio.edit("solo", "parameter", **SPEED), studio.post(f"{GAME}/tweak", {"text": "jump higher"})]
    written = target.read_bytes()
    link.unlink()
    target.unlink()
    assert [each.status for each in answers] == [403, 403] and written == b"{}"


@pytest.mark.parametrize(
    "name", ["../up.png", "..\\up.png", "/up.png", "C:up.png", ".hidden.png", "nul.png", "a\0.png"]
)
def test_an_upload_cannot_choose_its_place(studio, name):
    answer = studio.edit("solo", "import", kind="sprite", name="Coin", files=[upload(name, b"x")])
    assert answer.status == 422 and "cannot be the name" in answer.message


def test_an_upload_is_art_and_draws_on_nothing_but_what_was_dropped(studio):
    script = [upload("run.py", b"def generate(): pass")]
    assert "not a picture" in studio.edit("solo", "import", kind="sprite", name="Coin", files=script).message
    sheet = {"image": "../../../outside.png", "frame_size": [16, 16], "animations": {"idle": {"frames": [[0, 0]]}}}
    files = [upload("coin.sprite.json", json.dumps(sheet).encode()), upload("other.png", b"")]
    assert "not dropped" in studio.edit("solo", "import", kind="sprite", name="Coin", files=files).message


def test_requests_and_uploads_have_a_size_limit(studio):
    large = [upload("large.wav", bytes(MOST_BYTES + 1))]
    answer = studio.edit("solo", "import", kind="sound", name="coin", files=large)
    assert answer.status == 413 and "16 MB" in answer.message
    assert studio.post(f"{GAME}/import", b" " * (MOST_REQUEST_BYTES + 1)).status == 413
    assert studio.post(f"{GAME}/parameter", b" " * (2**20 + 1)).status == 413


def test_nonsense_is_answered_with_a_reason(studio):
    for path in set(CHANGING) - {f"{GAME}/cover", f"{GAME}/cancel"}:
        for body in (b"{", b"[]", b"\xff", {"seen": 1}):
            answer = studio.post(path, body)
            assert answer.status == 400 and answer.message, path
    assert studio.edit("solo", "parameter", path=["level", "map"], value="../outside.txt").status == 400
    assert studio.edit("solo", "parameter", path=["settings", "tileset"], value="../outside.png").status == 400
    assert studio.edit("solo", "parameter", path=["settings", "lives"], value=float("nan")).status == 400
    assert studio.edit("solo", "parameter", path=["entities", "Nobody", "components", "A", "b"], value=1).status == 422
    assert studio.edit("solo", "unset", file="graph.json", path=["name"]).status == 400


def test_a_single_games_folder_takes_no_second_game(studio):
    assert not studio.get("/api/workspace")["can_add_games"]
    assert "one game" in studio.post("/api/games", {"prompt": "a fox"}).message
