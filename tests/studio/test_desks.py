"""Each desk, used as a person would. The map and the rules have a file of their own."""

import base64
import io
import re
import wave
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import expect

from tests.studio.using import button, hold, running_game, save, visit, wait, without_the_engine
from tests.support.browser import browser  # noqa: F401
from tests.support.games import drawn_graph, small_graph
from tests.support.studio import RunningStudio, read_json, sources
from tests.support.watching import eventually

MARKUP = '<img src=x onerror="top.ran=1">'
FIND_ENTITY = """name => {
    for (let x = 0; x < innerWidth; x += 12) for (let y = 0; y < innerHeight; y += 12) {
        const hit = gamekiln.entityAt(x, y);
        if (hit?.entity !== name) continue;
        const [left, top, width, height] = hit.box;
        return {x: (left + width / 2) * innerWidth, y: (top + height / 2) * innerHeight};
    }
}"""
GAME_GETS_FRAMES = """async () => {
    let frames = 0;
    document.querySelector("iframe").contentWindow.requestAnimationFrame(() => frames++);
    for (let wait = 0; wait < 4; wait++) await new Promise(requestAnimationFrame);
    return frames > 0;
}"""
NOTE_SPEAKERS = """window.speakers = [];
window.AudioContext = class extends AudioContext { constructor(...given) { speakers.push(super(...given)); } };"""
DROP = """(target, [name, data]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), each => each.charCodeAt(0))], name));
    target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def plays_the_latest_build(page, game, folder):
    games = page.request.get(urljoin(page.url, "/games.json")).json()
    latest = next(each["build"] for each in games if each["name"] == folder.name)
    wait(game, f"s.build == '{latest}'")
    return latest


def resolved(folder, entity, component):
    return read_json(folder / "build/graph.json")["entities"][entity]["components"][component]


def test_from_an_empty_folder_prompt_play_right_click_change_and_playtest(page, tmp_path):
    with RunningStudio(tmp_path) as studio:
        page.goto(studio.url + "#qa")
        page.get_by_role("link", name="Go to Projects").click()
        expect(page.get_by_text("No games yet")).to_be_visible()
        assert sources(tmp_path) == {}

        page.keyboard.press("/")
        page.keyboard.type("a short easy ninja platformer with 40 stars, quuxly\n")
        progress = page.get_by_role("region", name="Progress")
        expect(progress.locator(".past")).to_have_text(["Movement", "Enemies and goal", "Art and feel"])
        expect(progress).to_contain_text("quuxly")
        folder, game = tmp_path / "games/short-easy", running_game(page)
        assert (tmp_path / "dodo.py").exists() and (folder / "brief.json").exists()
        first = plays_the_latest_build(page, game, folder)

        page.keyboard.press("g")
        hold(page, game, "Enter", "s.phase == 'playing'")
        start = game.evaluate("gamekiln.state().player.x")
        # Toward the wall, where a key that is let go late does no harm.
        hold(page, game, "ArrowLeft", f"s.player.x < {start - 8}")
        for tool in ("Rewind", "Keep as a check"):
            page.keyboard.press("Tab")
            expect(button(game, tool)).to_be_focused()
        page.keyboard.press("Tab")
        expect(button(page, "Hold still")).to_be_focused()
        assert page.evaluate(GAME_GETS_FRAMES)
        game.locator("#canvas").click(button="right", position=game.evaluate(FIND_ENTITY, "Star"))
        expect(page.locator(".marker")).to_have_text("Star")
        assert not page.evaluate(GAME_GETS_FRAMES)
        expect(page.get_by_label("Say what to change about Star")).to_be_focused()
        page.keyboard.type("make it worth 50 points\n")
        expect(page.get_by_label("Score", exact=True)).to_have_value("50")
        assert plays_the_latest_build(page, game, folder) != first
        assert game.evaluate("gamekiln.state().player.x") < start, "play went on"
        assert resolved(folder, "Star", "Collectible")["score"] == 50

        page.get_by_role("link", name="Designer").click()
        button(page, "Brief").click()
        page.get_by_label("Palette").select_option("lava")
        eventually(lambda: read_json(folder / "build/graph.json")["levels"][0]["theme"] == "lava")
        enemies = page.locator("legend", has_text="Enemy")
        before = enemies.count()
        button(page, "Add an enemy").click()
        expect(enemies).to_have_count(before + 1)
        button(page, f"Remove enemy {before + 1}").click()
        expect(enemies).to_have_count(before)
        page.get_by_role("button", name="Undo as far as this: Star: “make it worth 50 points”").click()
        eventually(lambda: resolved(folder, "Star", "Collectible")["score"] != 50)

        page.get_by_role("link", name="QA").click()
        page.get_by_label("Runs", exact=True).select_option("1")
        button(page, "Run the playtester").click()
        expect(page.get_by_role("region", name="Verdict")).to_contain_text("Proved winnable")
        page.get_by_role("link", name="Projects").click()
        expect(page.locator(".card")).to_contain_text("Proved winnable")


def test_projects_show_each_games_picture_and_state_and_start_an_example(page, studio):
    without_the_engine(page)
    visit(page, studio, "projects", "marked-up", small_graph(name=MARKUP))
    studio.add_game("faulty", small_graph(genre=MARKUP))
    card = page.locator(".card", has_text=MARKUP).filter(has=page.locator(".cover img"))
    expect(card.locator("img")).to_have_js_property("naturalWidth", 640)
    faulty = page.locator(".card", has_text="faulty")
    expect(faulty).to_contain_text("Broken")
    expect(faulty).to_contain_text("<img src=x")
    faulty.click()
    expect(page.get_by_label("Game", exact=True)).to_have_value("faulty")
    page.keyboard.press("4")
    expect(page.locator("h1")).to_have_text("Artist")
    expect(page.locator(".gallery, .empty:not(.busy)")).to_contain_text("<img src=x")
    assert page.evaluate("window.ran") is None and page.locator("img[src=x]").count() == 0

    page.get_by_role("link", name="Projects").click()
    page.get_by_label("Folder name").fill("faulty")
    page.get_by_role("button", name="Ladder").click()
    expect(page.get_by_role("alert")).to_contain_text("exists already")
    page.get_by_label("Folder name").fill("rungs")
    page.get_by_role("button", name="Ladder").click()
    expect(page.get_by_role("region", name="Progress")).to_contain_text("Done")
    assert "Ladder" in read_json(studio.folder / "games/rungs/build/graph.json")["entities"]

    page.keyboard.press("1")
    page.get_by_label("Describe a game").fill("a 3D racing game")
    button(page, "Make it").click()
    expect(page.get_by_role("complementary")).to_contain_text("cannot build")
    page.get_by_label("Prompt", exact=True).fill("a short fox platformer")
    button(page, "Design again").click()
    expect(button(page, "Player")).to_be_visible()


def test_a_dragged_slider_changes_the_running_game_and_a_bad_value_is_not_stored(page, studio):
    page.context.add_init_script(NOTE_SPEAKERS)
    folder = visit(page, studio, "developer", "sliding")
    game = running_game(page)
    first, graph = plays_the_latest_build(page, game, folder), (folder / "graph.json").read_bytes()
    game.evaluate("window.sameTab = true")
    speed, slider = page.get_by_label("Max speed", exact=True), page.get_by_label("Max speed slider")
    expect(speed).to_have_accessible_description("Top running speed.")
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 8)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.63, box["y"] + 8, steps=8)
    wait(game, f"s.build != '{first}'")
    page.mouse.up()
    dragged = float(speed.input_value())
    page.keyboard.press("ArrowRight")
    eventually(lambda: resolved(folder, "Player", "PlatformerMovement")["max_speed"] == dragged + 1)
    assert 400 < dragged < 600 and (folder / "graph.json").read_bytes() == graph

    stored = sources(folder)
    field = page.locator(".field", has=speed)
    for typed, reason in (("99999", "out of range"), (MARKUP, "cannot be")):
        speed.fill(typed)
        speed.press("Enter")
        expect(field.get_by_role("alert")).to_contain_text(reason)
    assert sources(folder) == stored and page.evaluate("window.ran") is None
    speed.press("Escape")
    button(page, "Reset max_speed").click()
    expect(speed).to_have_value("230")

    edited = small_graph()
    edited["entities"]["Player"]["components"]["PlatformerMovement"]["max_speed"] = 321
    save(folder, edited)
    expect(speed).to_have_value("321")
    plays_the_latest_build(page, game, folder)

    for speaker in ("suspended", "running"):
        button(page, "Mute").click()
        wait(game, f"speakers[0].state == '{speaker}'")
    page.keyboard.type("g7")
    expect(page.get_by_role("heading", name="Build", exact=True)).to_be_focused()
    wait(game, "speakers[0].state == 'suspended'")
    page.keyboard.press("2")
    wait(game, "speakers[0].state == 'running'")
    assert game.evaluate("window.sameTab"), "neither an edit nor another desk loads the game again"


def test_every_type_of_parameter_has_its_own_input(page, studio):
    script = """extends Component
## Holds one of each.
@export var lit: bool = false
@export_enum("calm", "wild") var mood: String = "calm"
@export var motto: String = ""
@export var tint: Color = Color("#102030")
@export var shift: Vector2 = Vector2(0, 0)
@export var stops: PackedVector2Array = PackedVector2Array()
## Its friend. @entity
@export var friend: String = "Coin"
"""
    graph = small_graph()
    graph["entities"]["Player"]["components"]["Sampler"] = {}
    folder = studio.add_game("typed", graph, {"components/sampler.gd": script})
    without_the_engine(page)
    page.goto(f"{studio.url}#developer/typed")
    page.get_by_label("Find a parameter").fill("sampler")
    page.get_by_role("switch", name="Lit").check()
    page.get_by_label("Mood").select_option("wild")
    page.get_by_label("Friend").select_option("Exit")
    for label, text in (("Motto", MARKUP), ("Tint", "#ABC"), ("Shift", "-2,5"), ("Stops", "1, 2\n3 4")):
        page.get_by_label(label, exact=True).fill(text)
        page.keyboard.press("Tab")
    wanted = {"lit": True, "mood": "wild", "friend": "Exit", "motto": MARKUP, "tint": "#aabbcc"}
    wanted |= {"shift": [-2.5, 0], "stops": [[1, 2], [3, 4]]}
    eventually(lambda: resolved(folder, "Player", "Sampler") == wanted, lambda: sources(folder)["overrides.json"])


def test_the_artist_animates_outlines_plays_and_imports(page, studio):
    folder = visit(page, studio, "artist", "drawn", drawn_graph(), {"assets/coin.png": b"the user's own"})
    card = button(page, "Coin")

    def picture(name):
        return button(page, name).locator("canvas").evaluate("canvas => canvas.toDataURL()")

    frames = set()
    eventually(lambda: frames.add(picture("Player")) or len(frames) > 3)
    outlined = picture("Exit")
    page.get_by_label("Collision outlines").uncheck()
    eventually(lambda: picture("Exit") != outlined)

    with page.expect_response(
        lambda response: "jump.wav" in response.url and response.request.resource_type == "media"
    ):
        button(page, "Play main").click()
        expect(button(page, "Stop main")).to_be_visible()
        button(page, "Play jump").click()

    card.evaluate(DROP, ["coin.png", base64.b64encode(b"no picture").decode()])
    expect(page.get_by_role("alert")).to_contain_text("coin-2.png")
    assert not (folder / "overrides.json").exists() and not (folder / "assets/coin-2.png").exists()
    image, data = Image.new("RGBA", (12, 12)), io.BytesIO()
    image.paste("#ff00aa", (2, 2, 10, 10))
    image.save(data, "PNG")
    card.evaluate(DROP, ["coin.png", base64.b64encode(data.getvalue()).decode()])
    expect(page.get_by_role("complementary", name="Sprite")).to_contain_text("assets/coin-2.png")
    middle = "canvas => [...canvas.getContext('2d').getImageData(48, 48, 1, 1).data]"
    eventually(lambda: card.locator("canvas").evaluate(middle) == [0xFF, 0, 0xAA, 0xFF])
    assert (folder / "assets/coin.png").read_bytes() == b"the user's own"

    with wave.open(str(folder.parent.parent / "ping.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x00\x40\x00\xc0" * 2000)
    page.get_by_label("Import a sound for jump").set_input_files(folder.parent.parent / "ping.wav")
    expect(page.locator(".sounds")).to_contain_text(["500 ms · assets/ping.wav"])


def test_qa_runs_cancels_tunes_and_shows_a_replay(page, studio):
    endless = small_graph(rules=[{"on": "GameState.second_passed", "if": "time > 200", "do": "win()"}])
    folder = visit(page, studio, "qa", "tested", endless)
    expect(page.get_by_text("No bot has played yet")).to_be_attached()
    page.get_by_label("Runs", exact=True).select_option("30")
    button(page, "Run the playtester").click()
    button(page, "Cancel").click()
    expect(page.get_by_role("region", name="Progress")).to_contain_text("Cancelled")
    assert not (folder / "build/playtest/report.json").exists()

    save(folder, small_graph(genre="golf"))
    button(page, "Run the playtester").click()
    expect(page.get_by_role("region", name="Verdict")).to_contain_text("Not proved")
    expect(page.locator(".qa :is(.job, .stale)")).to_have_count(0)
    expect(page.locator(".qa .problem")).to_contain_text(["golf"])

    save(folder, small_graph())
    page.get_by_label("Runs", exact=True).select_option("1")
    button(page, "Run the playtester").click()
    expect(page.get_by_role("row", name="Expert")).to_contain_text("1 of 1")
    heatmap = Image.open(folder / "build/playtest/heatmap.png")
    expect(page.locator(".heatmap img")).to_have_js_property("naturalWidth", heatmap.width)
    page.get_by_role("button", name="expert 1, won").click()
    wait(running_game(page, "dialog iframe"), "s.phase == 'won'")
    button(page, "Close").click()

    studio.edit("tested", "parameter", path=["settings", "gravity"], value=1500)
    expect(page.get_by_text("has changed since this playtest")).to_be_visible()
    button(page, "Run the tuner").click()
    expect(page.locator(".job.done .past")).to_have_text("Tune")
    expect(page.get_by_text("has changed since this playtest")).to_be_hidden()
    assert (folder / "tuning.json").exists()
    button(page, "Undo").click()
    eventually(lambda: not (folder / "tuning.json").exists())


def test_build_says_what_ran_and_why_and_the_page_outlives_a_restart(page, tmp_path):
    (tmp_path / "games").mkdir()
    with RunningStudio(tmp_path) as studio:
        folder = visit(page, studio, "build", "built", graph := drawn_graph())
        page.locator(".node", has_text="sprites").click()
        expect(page.get_by_role("row", name="sprites:Player")).to_contain_text("no earlier run is on record")
        graph["entities"]["Coin"]["sprite"]["generate"]["color"] = "#123456"
        save(folder, graph)
        expect(page.get_by_role("row", name="sprites:Coin")).to_contain_text("#123456")
        expect(page.get_by_role("row", name="sprites:Coin")).to_contain_text(re.compile(r"\d m?s"))
        expect(page.get_by_role("row", name="sprites:Player")).to_contain_text("ran earlier")
        button(page, "Show the last build").click()
        expect(page.get_by_role("row", name="godot").first).to_be_visible()
        expect(page.get_by_role("row", name="sprites:Player")).to_have_count(0)
        page.keyboard.press("3")
        expect(page.get_by_label("Say what to change")).to_be_visible()
    expect(page.get_by_role("alert").filter(has_text="The studio has stopped")).to_be_visible()
    with RunningStudio(tmp_path, studio.port):
        expect(page.get_by_role("alert")).to_have_count(0)
        page.get_by_label("Say what to change").fill("jump 20% higher")
        page.keyboard.press("Enter")
        expect(page.get_by_role("region", name="Overrides")).to_contain_text("jump_velocity")


def test_the_desks_leave_out_what_a_kit_lacks(page, studio):
    def as_of_a_bare_kit(route):
        lacking = {"player": "", "has_audit": False, "has_reach": False, "requests": None}
        route.fulfill(json=route.fetch().json() | lacking)

    without_the_engine(page)
    page.route("**/api/games/bare/game", as_of_a_bare_kit)
    visit(page, studio, "developer", "bare", small_graph())
    expect(page.get_by_label("Find a parameter")).to_be_visible()
    page.goto(f"{studio.url}#artist/bare")
    expect(page.get_by_role("complementary", name="Sprite")).to_contain_text("Coin")
    page.goto(f"{studio.url}#designer/bare")
    expect(page.get_by_role("region", name="Findings")).to_contain_text("No errors.")
    expect(page.get_by_text("Words cannot change this kind of game")).to_be_visible()
    expect(page.get_by_label("Show where the player can go")).to_have_count(0)
    page.unroute_all(behavior="wait")  # Or the page may close in the middle of an answer.
