"""From checks to a download, in Chromium: what the page says must be so."""

import io
import re
import zipfile

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from gamekiln.engine.pack import read_pack
from tests.studio.using import button, hold, running_game, save, visit, wait, without_the_engine
from tests.support.browser import browser  # noqa: F401
from tests.support.games import small_graph
from tests.support.puzzles import SOKOBAN
from tests.support.studio import RunningStudio, read_json

INK = (250, 7, 201, 255)
SHARING_MS = 240_000
# Whatever is wired to the speakers is also wired to a meter, which sees every sample.
METER = """const connect = AudioNode.prototype.connect;
window.heard = {peak: 0, blocks: 0};
AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
        if (!this.context.meter) {
            window.speaker = this.context;
            connect.call(this.context.meter = this.context.createScriptProcessor(4096), target);
            this.context.meter.onaudioprocess = ({inputBuffer}) => {
                heard.peak = Math.max(heard.peak, ...inputBuffer.getChannelData(0).map(Math.abs));
                heard.blocks++;
            };
        }
        connect.call(this, this.context.meter);
    }
    return connect.call(this, target, ...rest);
};"""
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(".top, main, .scrolls, .toolbar, .side")]
    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.className || each.tagName)"""


def touching_sheet():
    """Two rows of two heroes, 16 by 24 each, whose arms, heads and feet touch."""
    hero = np.zeros((24, 16, 4), np.uint8)
    hero[:, 6:10] = hero[9:12] = hero[3:18, 4:12] = INK
    buffer = io.BytesIO()
    Image.fromarray(np.tile(hero, (2, 2, 1))).save(buffer, "PNG")
    return {"name": "hero.png", "mimeType": "image/png", "buffer": buffer.getvalue()}


def test_a_check_is_recorded_fails_stops_a_share_and_is_deleted_and_the_game_is_heard(page, studio):
    page.add_init_script(METER)
    graph = small_graph()
    graph["level"]["music"] = "none"
    graph["level"]["map"][3] = ".P...c.#..E."
    graph["entities"]["Coin"]["components"]["Collectible"]["score"] = 10
    folder = visit(page, studio, "qa", "checked", graph)
    button(page, "Record a check").click()
    game = running_game(page, "dialog iframe")
    game.locator("#canvas").focus()
    hold(page, game, "Enter", "s.phase == 'playing'")
    wait(game, "heard.blocks > 0 && speaker.state == 'running'")
    # Whatever sounded at the start has died away once a whole block is silent.
    wait(game, "heard.blocks > 1 && [heard.peak == 0, Object.assign(heard, {peak: 0, blocks: 0})][0]")
    hold(page, game, "ArrowRight", "s.score == 10")
    wait(game, "heard.peak > 0.02")
    button(game, "Keep as a check").click()
    game.get_by_label("Its name").fill("coin")
    button(game, "Keep").click()
    expect(game.get_by_text("Kept as checks/coin.json")).to_be_visible()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    checks = page.get_by_role("region", name="Checks")
    expect(checks).to_contain_text("1 of 1 check passing")
    button(page, "Run the checks").click()
    expect(page.get_by_text("Nothing has changed since the checks passed")).to_be_visible()

    studio.edit("checked", "parameter", path=["entities", "Coin", "components", "Collectible", "score"], value=3)
    expect(checks.locator(".failed .problem")).to_contain_text("found score = 3")
    expect(checks.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
    assert page.request.get(f"{studio.url}api/games/checked/checks/coin/index.pck").body().startswith(b"GDPC")
    button(page, "Share").click()
    page.get_by_role("button", name="Download one file").click()
    expect(page.get_by_role("alert")).to_contain_text("A check fails")
    button(page, "Show the checks").click()
    button(page, "Delete the check coin").click()
    expect(checks.get_by_role("listitem")).to_have_count(0)
    assert not (folder / "checks/coin.json").exists()
    page.keyboard.press("Control+z")
    expect(checks.locator(".failed")).to_contain_text("coin")


def test_a_game_with_no_proof_is_shared_only_when_asked_again(page, studio):
    unsolved = SOKOBAN | {"search_budget": 1, "level": {"map": ["#########", "#@  $  .#", "#  $  . #", "#########"]}}
    folder = visit(page, studio, "build", "unproved", unsolved)
    button(page, "Share").click()
    page.get_by_role("button", name="Download one file").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing shows that it can be won")
    assert not (folder / "build/share").exists()
    with page.expect_download() as download:
        button(page, "Share it with no proof").click()
    assert download.value.suggested_filename == "crates.html"
    assert download.value.path().read_bytes() == (folder / "build/share/crates.html").read_bytes()


def test_reports_follow_a_graph_that_is_broken_and_put_back_and_every_desk_fits_beside_an_editor(page, studio):
    without_the_engine(page)
    page.set_viewport_size({"width": 800, "height": 640})
    page.goto(studio.url)
    page.get_by_label("Folder name").fill("rooms")
    page.get_by_role("button", name=re.compile("^Rooms")).click()
    expect(page.locator(".job.done")).to_be_visible()
    folder = studio.folder / "games/rooms"
    page.get_by_role("link", name="QA").click()
    page.get_by_label("Runs", exact=True).select_option("1")
    button(page, "Run the playtester").click()
    verdict = page.get_by_role("region", name="Verdict")
    expect(verdict).to_contain_text("Proved winnable")
    [region] = read_json(folder / "build/playtest/report.json")["regions"]
    expect(page.get_by_role("list", name="Rooms").get_by_role("listitem")).to_contain_text(
        ["", *["came here"] * (len(region) - 1)]
    )
    button(page, "Run the playtester").click()
    expect(page.get_by_text("so it still holds")).to_be_visible()
    for desk in ("Projects", "Arcade", "Designer", "Artist", "Build", "QA"):
        page.get_by_role("link", name=desk, exact=True).click()
        expect(page).to_have_title(re.compile(desk))
        expect(page.locator(".busy")).to_have_count(0)
        assert page.evaluate(OVERFLOWING) == [], desk

    text = (folder / "graph.json").read_text()
    save(folder, text.replace(":", "", 1))
    expect(verdict).to_contain_text("Out of date")
    expect(page.locator(".qa .problem").first).to_contain_text("A typing mistake")
    button(page, "Share").click()
    page.get_by_role("button", name="Download the zip").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("The game has an error")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Build").click()
    expect(page.locator(".node.failed")).to_contain_text("validate")
    save(folder, text)
    expect(page.locator(".top .status")).to_have_text("Ready")
    expect(page.locator(".build .failed")).to_have_count(0)
    page.get_by_role("link", name="QA").click()
    expect(verdict).to_contain_text("Proved winnable")

    page.get_by_role("link", name="Projects").click()
    button(page, "Rename rooms").click()
    page.get_by_label("Title").fill("Halls")
    page.get_by_label("Folder", exact=True).fill("halls")
    page.keyboard.press("Enter")
    button(page, "Delete halls").click()
    expect(button(page, "Bring back halls")).to_be_visible()
    button(page, "Bring back halls").click()
    expect(page.get_by_role("link", name="Halls")).to_contain_text("Ready")
    assert not folder.exists()


def test_from_an_empty_folder_to_the_zip_of_two_levels_with_a_new_enemy_and_imported_art(page, tmp_path):
    def add(name):
        page.get_by_role("dialog").get_by_label("Name").fill(name)
        button(page.get_by_role("dialog"), "Add").click()
        expect(page.get_by_role("dialog")).to_have_count(0)

    without_the_engine(page)
    with RunningStudio(tmp_path) as studio:
        page.goto(studio.url)
        page.get_by_label("Describe a game").fill("a short easy ninja platformer where you collect stars")
        page.keyboard.press("Enter")
        expect(page.locator(".job.done")).to_be_visible()

        page.get_by_role("link", name="Designer").click()
        button(page, "Add level").click()
        add("cave")
        expect(page.get_by_label("Level", exact=True)).to_have_value("cave")
        button(page, "Add entity").click()
        button(page, "Walking enemy").click()
        add("Grub")
        button(page, "Grub").click()
        page.mouse.move(0, 0)
        with page.expect_response(lambda answer: answer.request.method == "POST" and answer.ok):
            for key in ("Shift+ArrowRight", "Space"):
                page.get_by_role("application").press(key)

        page.get_by_role("link", name="Artist").click()
        button(page, "Grub").click()
        page.get_by_label("Import a sprite for Grub").set_input_files(touching_sheet())
        cutter = page.get_by_role("dialog", name="Cut Grub into frames")
        expect(cutter.get_by_role("status")).to_contain_text("4 frames of 16 × 24 in 2 rows")
        cutter.get_by_label("Frame height").fill("99")
        expect(button(cutter, "Cut")).to_be_disabled()
        cutter.get_by_label("Frame height").fill("24")
        cutter.get_by_label("Row 2").fill("hurt")
        page.keyboard.press("Enter")
        expect(page.get_by_role("group", name="Clips").get_by_role("button")).to_have_text(["idle", "hurt"])
        expect(page.get_by_text("Its frames may be wrong")).to_be_hidden()

        page.get_by_role("link", name="Arcade").click()
        expect(button(page, "Grub")).to_be_visible()
        expect(page.locator(".job")).to_have_count(0)  # It told of the game as it was first made.
        button(page, "Share").click()
        with page.expect_download(timeout=SHARING_MS) as download:
            page.get_by_role("button", name="Download the zip").click()
            expect(page.locator(".share [aria-current=step]")).to_be_visible()
        expect(page.get_by_role("dialog")).to_contain_text(f"{download.value.suggested_filename} is in your downloads")

    with zipfile.ZipFile(download.value.path()) as archive:
        assert {"index.html", "index.wasm"} <= set(archive.namelist())
        pack = read_pack(archive.read("index.pck"))
    levels = [name for name in pack if re.fullmatch(r"levels/\w+\.tscn", name)]
    assert len(levels) == 2 and b"entities/Grub.tscn" in pack["levels/cave.tscn"]
    assert b"assets/sprites/Grub" in pack["entities/Grub.tscn"]
    [folder] = (tmp_path / "games").iterdir()
    clips = read_json(folder / "build/assets/sprites/Grub.sprite.json")["animations"]
    assert [len(clip["frames"]) for clip in clips.values()] == [2, 2]
    pictures = [data[data.index(b"\x89PNG") :] for name, data in pack.items() if "Grub" in name and b"\x89PNG" in data]
    assert any((np.array(Image.open(io.BytesIO(each)).convert("RGBA")) == INK).all(axis=2).any() for each in pictures)
