"""The one history in Chromium, and work that outlives Esc, a reload and a server that stops."""

import re

from playwright.sync_api import expect

from tests.studio.moves import PROMPTS, WORDS
from tests.studio.using import button, save, without_the_engine
from tests.studio.walking import Walk
from tests.support.browser import browser  # noqa: F401
from tests.support.games import small_graph, write_game
from tests.support.studio import RunningStudio, read_json, sources
from tests.support.watching import eventually


class PageWalk(Walk):
    """The same walk, by pointer and keys."""

    def __init__(self, page, *arguments):
        super().__init__(*arguments)
        self.page = page

    def open(self, desk, sheet=None):
        self.page.goto(f"{self.studio.url}#{desk}/{self.name}")
        self.page.reload()  # A page that is still catching up would have its edit refused.
        if sheet:
            button(self.page, sheet).click()

    def do(self, route, act):
        with self.page.expect_response(lambda answer: f"/{route}" in answer.url and answer.request.method == "POST"):
            act()
        self.log.append(route)

    def stroke(self):
        self.open("designer")
        self.page.get_by_role("application").focus()
        for key in ["ArrowUp"] * 3 + ["ArrowRight"] * self.random.randint(2, 6):
            self.page.keyboard.press(key)
        self.do("map", lambda: self.page.keyboard.press("Space"))

    def words(self):
        self.open("arcade")
        self.page.get_by_label("Say what to change").fill(self.pick(WORDS[:2]))
        self.do("tweak", lambda: self.page.keyboard.press("Enter"))

    def prompt(self):
        self.open("designer", "Brief")
        self.page.get_by_role("textbox", name="Prompt").fill(PROMPTS[1])
        self.do("prompt", lambda: self.page.keyboard.press("Enter"))

    def rule(self):
        self.open("designer", "Rules")
        button(self.page, "Add a rule").click()
        self.page.get_by_label("When").fill("Game.ready")
        self.page.get_by_label("Do", exact=True).fill(f"add_score({self.random.randint(1, 99)})")
        self.do("rules", button(self.page, "Save").click)

    def travel(self, way):
        key = self.pick({"undo": ["Control+z", "Meta+z"], "redo": ["Control+Shift+Z", "Control+y"]}[way] + [None])
        self.page.get_by_role("link", name=self.pick(["Arcade", "QA", "Build"])).click()
        expect(control := button(self.page, way.title())).to_be_enabled()
        self.do(way, lambda: self.page.keyboard.press(key) if key else control.click())
        self.after_travel(way)


def test_a_random_walk_in_the_page_always_builds_and_is_undone_byte_for_byte(page, studio):
    without_the_engine(page)
    walk = PageWalk(page, studio, studio.post("/api/games", {"prompt": PROMPTS[0]}).value, 3)
    for act in walk.random.sample([walk.stroke, walk.words, walk.prompt, walk.rule], 4):
        before = walk.at
        act()
        walk.after_edit()
        assert walk.at == before + 1, walk.told("it was refused")
        if walk.random.random() < 0.4:
            walk.travel("undo")
            walk.travel("redo")
    walk.undo_everything()


def test_typing_dragging_esc_a_reload_and_a_stopped_server_lose_nothing(page, tmp_path):
    folder = write_game(tmp_path / "games/kept")
    first, graph = sources(folder), small_graph()
    undo, findings = button(page, "Undo"), page.get_by_role("region", name="Findings")
    lives = page.get_by_label("Lives", exact=True)
    without_the_engine(page)

    def stored(setting):
        return (read_json(folder / "overrides.json") or {}).get("settings", {}).get(setting)

    def paint(column, row, **how):
        page.locator(".extent").click(position={"x": (column + 0.5) * 32, "y": (row + 0.5) * 32}, **how)

    def rows():
        return read_json(folder / "graph.json")["level"]["map"]

    with RunningStudio(tmp_path) as studio:
        page.goto(f"{studio.url}#developer/kept")
        button(page, "Settings").click()
        slider = page.get_by_label("Zoom slider")
        for _ in range(3):
            before = stored("zoom")
            slider.press("ArrowRight")
            eventually(lambda before=before: stored("zoom") != before)
        lives.click()
        page.keyboard.press("Control+a")
        page.keyboard.type("8")
        page.keyboard.press("Control+z")
        expect(lives).not_to_have_value("8")
        lives.fill("7")
        lives.press("Enter")
        expect(undo).to_have_attribute("title", re.compile("lives to 7"))
        assert stored("zoom")
        for _ in range(2):
            page.keyboard.press("Control+z")
        eventually(lambda: not (folder / "overrides.json").exists())
        expect(undo).to_be_disabled()

        page.get_by_role("link", name="Designer").click()
        button(page, "Rules").click()
        button(page, "Add a rule").click()
        page.get_by_label("When").fill("Game.ready")
        page.keyboard.press("Escape")
        page.reload()
        button(page, "Rules").click()
        button(page, "Go on with it").click()
        expect(page.get_by_label("When")).to_have_value("Game.ready")

        button(page, "Map").click()
        paint(1, 3, button="right")
        expect(findings).to_contain_text("Not saved")
        page.reload()
        expect(findings).to_contain_text("Not saved")
        page.keyboard.press("Control+z")
        expect(findings).not_to_contain_text("Not saved")
        assert sources(folder) == first

    paint(3, 0)
    expect(findings).to_contain_text("not running")
    with RunningStudio(tmp_path, studio.port):
        expect(findings).not_to_contain_text("Not saved")
        eventually(lambda: rows()[0][3] == "#")
        page.get_by_role("link", name="Developer").click()
        button(page, "Settings").click()
        expect(undo).to_have_attribute("title", re.compile("Paint 1 cell"))

    lives.fill("5")
    lives.press("Enter")
    with RunningStudio(tmp_path, studio.port):
        eventually(lambda: page.wait_for_timeout(20) or stored("lives") == 5)
        expect(page.get_by_role("alert")).to_have_count(0)
        graph["level"]["map"][0] = "...=" + graph["level"]["map"][0][4:]
        save(folder, graph)
        button(page, "History").click()
        page.get_by_role("button", name="Undo as far as this: Paint").click()
        expect(page.get_by_role("alert")).to_contain_text("graph.json has been changed outside the studio")
        button(page, "Skip this step").click()
        expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(1)
        assert stored("lives") is None and rows() == graph["level"]["map"]
