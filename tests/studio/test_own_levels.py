"""A painted map, under every other way in which the studio changes a game."""

import io
import shutil

import pytest
import soundfile
from playwright.sync_api import expect

from tests.design.conftest import model  # noqa: F401
from tests.design.folders import designed, game_in
from tests.design.test_owned import NINJA, counted, findings, layout, paint_ledge
from tests.studio.test_editing import paint
from tests.studio.using import button, hold, running_game, wait, without_the_engine
from tests.support.browser import browser  # noqa: F401
from tests.support.studio import RunningStudio, read_json, sources, upload
from tests.support.watching import eventually


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made") / "ninja"
    designed(folder, NINJA)
    return folder


def ninja(studio, made, name):
    return studio.adopt(shutil.copytree(made, studio.folder / name), name)


def notes(answer):
    assert answer.status == 200, answer
    return " ".join(answer.value["notes"])


def test_a_painted_ledge_and_imported_music_survive_the_prompt_and_the_brief(studio, made):
    folder, song = ninja(studio, made, "kept"), io.BytesIO()
    assert paint(studio, "kept", "main", (3, 2, "=")).status == 200
    soundfile.write(song, [0.5, -0.5] * 4000, 22050, format="WAV")
    assert (
        studio.edit("kept", "import", kind="music", name="main", files=[upload("a.wav", song.getvalue())]).status == 200
    )
    painted = layout(folder)

    def set_field(path, value, **more):
        return studio.edit("kept", "brief", "brief", path=path, value=value, **more)

    assert "paint it there" in notes(set_field(["enemies", 3], {"name": "Lizard"}))
    legend = studio.get("/api/games/kept/map")["legend"]
    assert {"Lizard", "Flytrap"} <= {swatch["entity"] for _, swatch in legend}
    assert "does not get the terrain of the new difficulty" in notes(set_field(["difficulty"], 4))
    notes(set_field(["player", "jump_tiles"], 5)), notes(set_field(["levels"], 2))
    said = notes(studio.edit("kept", "prompt", "brief", text=f"{NINJA} in the snow"))
    assert "kept your edit levels = 2" in said and "Level 1 is yours" in said and "delete brief.json" not in said
    assert "built with a repair" in notes(set_field(["collectible", "name"], "Stars"))
    game = game_in(folder)
    assert layout(folder) == painted and findings(folder) == []
    assert [(each.theme, each.music) for each in game.levels] == [("snow", "assets/a.wav"), ("snow", "auto")]

    before = sources(folder)
    assert set_field(["player", "jump_tiles"], 1.5).status == 428
    for asked in (set_field(["genre"], "topdown"), studio.edit("kept", "prompt", "brief", text="a top-down maze")):
        assert asked.status == 428 and "Level 1 is yours" in asked.message and sources(folder) == before
    assert "overrides.previous.json" in notes(set_field(["genre"], "topdown", confirmed=True))
    assert layout(folder) != painted and game_in(folder).levels[0].music == "assets/a.wav"
    assert studio.post("/api/games/kept/undo", {}).status == 200 and sources(folder) == before


def test_a_generated_bee_is_moved_erased_and_renamed(studio, made):
    folder = ninja(studio, made, "bees")

    def bees(name="Bee"):
        return {(each.column, each.row): each.components for each in layout(folder)[1] if each.entity == name}

    (first, path), (second, _), third = bees().items()
    assert paint(studio, "bees", "main", (*first, "."), (first[0], first[1] - 1, "b")).status == 200
    assert paint(studio, "bees", "main", (*second, ".")).status == 200
    left = dict([((first[0], first[1] - 1), path), third])
    listed = [tuple(each["at"]) for each in read_json(folder / "overrides.json")["level"]["placements"]]
    assert bees() == left and left.keys() <= set(listed) and not {first, second} & set(listed)
    assert "now for Wasp" in notes(studio.edit("bees", "brief", "brief", path=["enemies", 1, "name"], value="Wasp"))
    assert bees("Wasp") == left
    assert "no longer has Wasp" in notes(studio.edit("bees", "brief", "brief", path=["enemies", 1], value=None))
    assert bees("Wasp") == left and findings(folder) == []

    assert [each["path"] for each in studio.get("/api/games/bees/game")["overrides"]] == [["level", "map"]]
    assert studio.edit("bees", "unset", file="overrides.json", path=["level", "map"]).status == 428
    assert studio.edit("bees", "unset", file="overrides.json", path=["level", "map"], confirmed=True).status == 200
    assert "Wasp" not in game_in(folder).entities and findings(folder) == []


def test_a_redesign_and_a_creative_pass_by_a_model(page, tmp_path, model):  # noqa: F811
    forest = {
        "title": "Im Wald",
        "genre": "platformer",
        "length": "short",
        "enemies": [{"name": "Frog"}, {"name": "Bee"}],
    }
    snow = forest | {"title": "Im Schnee", "palette": "snow", "enemies": [{"name": "Wolves"}], "length": "long"}
    gift = {"rules": [{"on": "Frog.died", "condition": "", "do": ["add_lives(1)"]}]}
    model.replies = [forest, snow, snow | {"genre": "topdown"}, gift]
    with RunningStudio(tmp_path) as studio:
        name = studio.post("/api/games", {"prompt": "ein Fuchs im Wald"}).value
        folder, progress = tmp_path / "games" / name, page.get_by_role("region", name="Progress")
        without_the_engine(page)
        page.goto(f"{studio.url}#arcade/{name}")
        expect(progress).to_contain_text("Im Wald")
        paint_ledge(folder)
        painted = layout(folder)

        page.get_by_role("link", name="Designer").click()
        button(page, "Brief").click()
        page.get_by_role("textbox", name="Lives").fill("7")
        page.keyboard.press("Enter")
        eventually(lambda: game_in(folder).settings.lives == 7)
        prompt = page.get_by_role("textbox", name="Prompt")
        prompt.fill("ein Fuchs im Schnee")
        prompt.press("Enter")
        for said in ("Kept your edit player.lives = 7", "Repaired", "Wolves", "Level 1 is yours and stays as it is"):
            expect(page.locator(".toast")).to_contain_text(said)
        assert layout(folder) == painted and game_in(folder).name == "Im Schnee"

        before = sources(folder)
        prompt.fill("von oben")
        prompt.press("Enter")
        expect(page.get_by_role("alertdialog")).to_contain_text("Level 1 is yours")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alertdialog")).to_have_count(0)
        assert sources(folder) == before

        button(page, "Surprise me").click()
        expect(page.get_by_role("complementary", name="Changes")).to_contain_text("Frog.died")
        assert layout(folder) == painted and game_in(folder).rules[-1].do == ("add_lives(1)",)
        assert len(model.requests) == 4

        page.get_by_role("link", name="Arcade").click()
        button(page, "Frog").click()
        expect(progress).to_have_count(0)
        for words, left in (("more of these", 6), ("remove it", 0)):
            page.get_by_label("Say what to change about Frog").fill(words)
            page.keyboard.press("Enter")
            expect(page.locator(".said ins")).to_have_text(str(left))
            assert counted(folder)["Frog"] == left

        page.unroute_all()
        page.reload()
        game = running_game(page)
        game.evaluate("window.isOld = true")
        button(page, "Start over").click()
        wait(game, "!window.isOld")
        game.evaluate("window.isNew = true")
        hold(page, game, "Enter", "s.phase == 'playing'")
        assert game.evaluate("window.isNew")


def test_the_map_holds_still_a_name_is_one_step_and_a_typed_rule_follows_a_renamed_game(page, studio, made):
    folder = ninja(studio, made, "steady")
    without_the_engine(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{studio.url}#designer/steady")
    expect(button(page, "Add level")).to_be_visible()
    expect(button(page, "Edit legend")).to_be_visible()
    page.locator(".extent").click(position={"x": 8.5 * 16, "y": 12.5 * 16})
    eventually(lambda: "#" in "".join(row[8] for row in game_in(folder).levels[0].rows[:15]))
    assert game_in(folder).levels[0].rows[12][8] == "#"

    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json.get("value")))
    button(page, "Brief").click()
    page.get_by_label("Title", exact=True).fill("Steady")
    page.keyboard.press("Enter")
    eventually(lambda: game_in(folder).name == "Steady")
    button(page, "Rules").click()
    button(page, "Add a rule").click()
    page.get_by_label("When").fill("Game.ready")
    page.keyboard.press("Escape")
    assert sent == ["Steady"]

    page.get_by_role("link", name="Projects").click()
    button(page, "Rename steady").click()
    page.get_by_label("Folder", exact=True).fill("moved")
    button(page.get_by_role("dialog"), "Rename").click()
    expect(page).to_have_url(f"{studio.url}#projects/moved")
    page.get_by_role("link", name="Designer").click()
    button(page, "Rules").click()
    expect(page.locator(".set-aside")).to_contain_text("Game.ready")
