"""A bubble shooter under watch and in the studio: swaps, rewind, every kind of input, and the hexagonal painter."""

from playwright.sync_api import expect

from tests.live.rewinding import run
from tests.presentation.test_in_browser import GAMEPAD, Thumbs, press
from tests.studio.conftest import page, studio  # noqa: F401
from tests.studio.using import visit, without_the_engine
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.bubbles import shooter
from tests.support.games import write_game
from tests.support.graphs import changed
from tests.support.studio import read_json
from tests.support.watching import Watching, eventually

GRAPH = shooter("RRBBGGRRB/GG.RR.BB", "RBGRBG", descend_after=3)
PAD_A, PAD_B = 0, 1


def test_a_swap_keeps_the_board_but_for_what_was_redrawn_and_rewind_plays_the_same(tmp_path):
    steps = """
try_moments(240, 4)
ask("play_on")
Game.new_run()
hold(["right"], 9)
for shot in 2:
	hold(["fire"], 2)
	hold([], 30)
var look = func(): return World.take().board.merged({"total": GameState.score, "nodes": World.count("Stone")})
seen.before = look.call()
for edit in ["a new kind", "redrawn", "out of shots"]:
	swap(edit)
	seen[edit] = look.call()
"""
    amber = changed("entities/Amber", {}, GRAPH)
    edits = {"a new kind": amber, "redrawn": changed("level/map/1", "#G.RR.BB", amber)}
    edits["out of shots"] = changed("level/shots", 2, amber)
    seen = run(tmp_path, GRAPH, steps, "--present", edits=edits)
    assert (seen["strays"], all(seen["paths"]), seen["compared"] > 100) == ([], True, True)
    assert seen["before"]["shots"] == 2 and seen["a new kind"] == seen["before"]
    before, after = ({tuple(each) for each in seen[name]["bubbles"]} for name in ("before", "redrawn"))
    assert (before - after, after - before, seen["redrawn"]["nodes"]) == ({("Green", 0, 1)}, {("Stone", 0, 1)}, 1)
    assert (seen["out of shots"]["shots"], seen["out of shots"]["total"]) == (0, 0)


def test_mouse_keys_pad_and_touch(browser, tmp_path):  # noqa: F811
    write_game(tmp_path, changed("level/descend_after", 0, GRAPH))
    with (
        Watching(tmp_path) as watching,
        GamePage.open(browser, watching.url, init_script=GAMEPAD, has_touch=True) as game,
    ):
        game.resize(480, 270)
        top, mouse = game.canvas_box()["y"], game.page.mouse
        game.hold("Space", until="s.phase == 'playing' && s.tick > 5")
        assert game.state()["board"]["shots"] == 0

        mouse.move(340, top + 124)
        game.wait("Math.abs(s.board.angle - 45) < 2")
        mouse.click(340, top + 124, button="right")
        game.wait("s.board.loaded == 'Blue' && s.board.next == 'Red' && s.board.shots == 0")
        mouse.click(340, top + 124)
        game.wait("s.board.shots == 1")

        game.hold("ArrowLeft", until="s.board.angle < 0")
        game.page.keyboard.press("Space")
        game.wait("s.board.shots == 2 && s.board.angle < 0")

        game.page.evaluate("window.dispatchEvent(Object.assign(new Event('gamepadconnected'), {gamepad: pad}))")
        game.page.evaluate("pad.axes[0] = 1")
        game.wait("s.board.angle > 79")
        game.page.evaluate("pad.axes[0] = 0")
        press(game, PAD_B)
        game.wait("s.board.loaded == 'Red'")
        press(game, PAD_A)
        game.wait("s.board.shots == 3")

        # A finger aims until it is lifted, and sliding back to the launcher calls the shot off.
        thumbs = Thumbs(game)
        thumbs.tap((20, 20))
        shots = game.wait("s.board.angle < 0")["board"]["shots"]
        thumbs.send("Start", (300, 100))
        game.wait(f"s.board.angle > 0 && s.board.shots == {shots}")
        thumbs.send("Move", (240, 245))
        thumbs.send("End")
        thumbs.send("Start", (200, 100))
        game.wait(f"s.board.angle < 0 && s.board.shots == {shots}")
        thumbs.send("End")
        game.wait(f"s.board.shots == {shots + 1}")
        assert game.errors == []


def test_the_painter_follows_the_staggered_rows(page, studio):  # noqa: F811
    without_the_engine(page)
    folder = visit(page, studio, "designer", "pop", shooter("RRBBG/R.../....."))

    def rows():
        return read_json(folder / "graph.json")["level"]["map"]

    page.get_by_title("Blue (B)").click()
    for x in (4.9, 2.2):  # Past the short row's end, and then in its second cell.
        page.locator(".extent").click(position={"x": x * 32, "y": 48})
    eventually(lambda: rows() != ["RRBBG", "R...", "....."])
    assert rows() == ["RRBBG", "RB..", "....."]
    expect(page.get_by_text("not saved")).to_have_count(0)


def test_the_studio_builds_a_game_up(studio):  # noqa: F811
    folder = studio.add_game("up", shooter("RRBBGG/RRBBG", "RBR"))

    def edit(route, **body):
        answer = studio.edit("up", route, "outline", confirmed=True, **body)
        return read_json(folder / "graph.json") if answer.status == 200 else answer.message

    assert edit("rename-part", kind="entity", name="Red", to="Ruby")["level"]["opening"] == ["Ruby", "Blue", "Ruby"]
    assert edit("resize", level="main", by={"right": -1})["level"]["map"] == ["RRBBG", "RRBB."]
    assert "two rows at a time" in edit("resize", level="main", by={"up": 1})
    assert edit("add-entity", name="Boom", template="Bomb")["entities"]["Boom"] == {"blast": 2}
    assert edit("field", path=["level", "shots"], value=20)["level"]["shots"] == 20
    assert edit("add-level", name="two", like="main")["levels"][1]["map"][:2] == ["RRBBG", "RRBB."]
    assert edit("delete-part", kind="entity", name="Blue")["levels"][0]["opening"] == ["Ruby", "Ruby"]


def test_the_launcher_s_form_has_no_key_of_a_bubble(studio):  # noqa: F811
    studio.add_game("toad", changed("entities/Frog", {"launcher": True}, GRAPH))
    forms = studio.get("/api/games/toad/outline")["entities"]
    keys = {name: [each["path"][-1] for each in form] for name, form in forms.items()}
    assert keys["Frog"] == ["color", "tags"] and "blast" in keys["Red"]
