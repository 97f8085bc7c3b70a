"""Play under `doit watch` is kept as replays and checks: one sitting in Chromium, where time moves only when told."""

import json
from http.client import HTTPConnection

import pytest

from gamekiln.engine.toolchain import find_godot
from gamekiln.live.keeper import MOST_GUEST_BYTES, MOST_GUEST_FILES, MOST_REQUEST_BYTES, GuestAllowance
from gamekiln.playtest.proof import verify
from gamekiln.playtest.replay import read_replay
from gamekiln.system.errors import GamekilnError
from tests.input.test_in_browser import PADS
from tests.support.browser import GamePage, browser  # noqa: F401
from tests.support.games import small_graph, write_game
from tests.support.puzzles import SOKOBAN
from tests.support.watching import PATIENCE_SECONDS, Watching, eventually

STILL_CLOCK = """
let [time, waiting] = [0, []];
performance.now = () => time;
window.requestAnimationFrame = (callback) => waiting.push(callback);
window.frame = () => { time += 1000 / 60; for (const callback of waiting.splice(0)) callback(time); };
"""
AIR = ["." * 30] * 7
GROUND = ["#" * 30] * 9
QUIET = {"scenery": "flat", "music": "none"}


def farm():
    """Nobody leaves the yard without sowing, which no bot thinks of."""
    graph = small_graph(actions={"sow": {"keys": "F"}}, settings=QUIET | {"lives": 2})
    graph["entities"] |= {
        "Twin": {"components": {"PlayerInput": {"player": 2}, "PlatformerMovement": {}}},
        "Trap": {"body": "area", "components": {"TriggerZone": {}}},
    }
    graph["legend"] = graph.pop("level")["legend"] | {"Q": "Twin", "x": "Trap"}
    rows = {"yard": ".Q.P..c.x.E", "cave": "Qx.P...E"}
    graph["levels"] = [{"name": name, "map": [*AIR, row.ljust(30, "."), *GROUND]} for name, row in rows.items()]
    passing = {"on": "Game.ready", "do": "next_level()"}
    graph["levels"].insert(0, graph["levels"][0] | {"name": "gate", "rules": [passing]})
    graph["menus"] = {"gift": {"options": [{"text": each, "do": f"set_var('gift', '{each}')"} for each in "ab"]}}
    graph["rules"] = [
        {"on": "Input.sow.pressed", "do": ["add_item('sown seed', 1)", "freeze(0.1)"]},
        {"on": "Pointer.clicked", "do": "add_score(event.column * 100)"},
        {"on": "Coin.collected", "do": "open_menu('gift')"},
        {"on": "Trap.triggered", "do": "add_lives(-1)"},
        {"on": "Exit.triggered", "if": "items['sown seed']", "do": "next_level()"},
    ]
    return graph


class Sitting:
    def __init__(self, folder, chromium, watching):
        self.folder, self.watching = folder, watching
        self.game = GamePage.open(chromium, watching.url, wait=False, init_script=STILL_CLOCK + PADS, has_touch=True)
        self.page = self.game.page
        self.page.set_viewport_size({"width": 480, "height": 306})
        self.touches = self.page.context.new_cdp_session(self.page)
        eventually(self.game.state)

    def frames(self, count=3):
        self.page.evaluate("count => { while (count--) frame(); }", count)

    def until(self, condition):
        met = f"(s => ({condition}) && s)(gamekiln.state())"
        state = self.page.evaluate(f"() => {{ for (let n = 0; n < 600 && !{met}; n++) frame(); return {met}; }}")
        assert state, (condition, self.game.state())
        return state

    def hold(self, key, until):
        self.page.keyboard.down(key)
        state = self.until(until)
        self.page.keyboard.up(key)
        self.frames()
        return state

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.frames()

    def touch(self, *points):
        for kind, point in zip(["Start", *["Move"] * (len(points) - 1), "End"], [*points, None], strict=True):
            touches = [{"x": point[0], "y": point[1] + 36}] if point else []
            self.touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
            self.page.evaluate("new Promise((done) => setTimeout(done))")
            self.frames()

    def save(self, graph, files=None):
        before, loads = self.game.state()["build"], self.game.loads
        is_reload = graph["name"] != json.loads((self.folder / "graph.json").read_bytes())["name"]
        write_game(self.folder, graph, files)
        if is_reload:
            eventually(lambda: self.page.wait_for_timeout(20) or self.game.loads > loads)
            self.page.wait_for_selector("#cover", state="hidden")
        eventually(lambda: self.game.state()["build"] != before)
        self.frames()

    def start_afresh(self):
        """From the title screen, or from the one after a win."""
        self.frames(90)
        self.hold("Enter", until="s.phase == 'playing' && s.level != 'gate'")

    def leave_the_yard(self):
        self.type("f")
        self.hold("d", until="s.score % 100")
        self.frames(40)
        self.type("ArrowDown", "Enter")
        return self.hold("d", until="s.level == 'cave'")

    def win(self):
        return self.hold("d", until="s.phase == 'won'")

    def keep(self, label):
        """What the page then says."""
        self.page.get_by_role("button", name=label).tap()
        self.page.wait_for_selector("#toolbar p.good, #toolbar p.bad")
        said = "\n".join(self.page.locator("#toolbar .status p, #panel p").all_inner_texts())
        if self.page.locator("#panel").count():
            self.page.keyboard.press("Escape")
        return said

    def keep_check(self, name, first=None):
        self.page.keyboard.press("F4")
        if first is not None:
            self.page.get_by_role("slider", name="From").fill(str(first))
        self.page.get_by_role("textbox").fill(name)
        self.page.keyboard.press("Enter")
        self.page.locator("#stretch p.bad").or_(self.page.locator("body:not(:has(#stretch))")).wait_for()
        return "\n".join(self.page.locator("#toolbar .status p, #panel p").all_inner_texts())

    def files(self):
        found = (path for name in ("replays", "checks") for path in (self.folder / name).glob("*"))
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in found}

    def replayed(self, file):
        replay = read_replay(self.files()[file], file)
        return verify(replay, (self.folder / "build/web/index.pck").read_bytes(), find_godot().command)

    def post(self, wish, source="127.0.0.1", **headers):
        connection = HTTPConnection("127.0.0.1", self.watching.port, PATIENCE_SECONDS, (source, 0))
        try:
            headers = {"Origin": self.watching.url.rstrip("/")} | headers
            given = {name: value for name, value in headers.items() if value}
            connection.request("POST", "/keep", wish if isinstance(wish, bytes) else json.dumps(wish), given)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()


@pytest.fixture(scope="module")
def sitting(browser, tmp_path_factory):  # noqa: F811
    folder = write_game(tmp_path_factory.mktemp("keeping"), farm(), {"replays/Yard.json": "not ours"})
    with Watching(folder) as watching:
        sitting = Sitting(folder, browser, watching)
        with sitting.game:
            yield sitting


def test_a_win_with_every_device_replays_exactly(sitting):
    page = sitting.page
    sitting.start_afresh()
    sitting.hold("a", until="s.player.x < 90")
    sitting.type("r")
    page.mouse.click(168, 100)
    sitting.until("s.score == 1000")
    sitting.touch((200, 60))
    sitting.until("s.score == 2200")
    page.evaluate("pads[1].axes[0] = 0.6")
    sitting.until("s.second_player.x > 70")
    page.evaluate("pads[1].axes[0] = 0")
    sitting.type("Escape", "Escape")
    sitting.leave_the_yard()

    assert sitting.keep("Keep this level") == "Kept as replays/yard-2.json"
    assert sitting.files()["replays/Yard.json"] == b"not ours"
    assert page.evaluate("document.activeElement.id") == "canvas"
    won = sitting.win()
    assert sitting.keep("Keep this win") == "Kept as replays/win.json"
    verdict = sitting.replayed("replays/win.json")
    assert (verdict.won, verdict.score, verdict.replay.start) == (True, won["score"], None)
    assert verdict.entered[2].carried.vars == {"gift": "b"}
    assert verdict.trails[-1][-1][1:3] == (round(won["player"]["x"]), round(won["player"]["y"]))
    assert b"aim(" not in sitting.files()["replays/win.json"]
    sitting.watching.wait_for("kept replays/win.json")


def test_a_stretch_becomes_a_check_that_runs_after_each_save(sitting):
    page, build = sitting.page, sitting.game.state()["build"]
    assert sitting.keep_check("../To the End!", first=1) == "Kept as checks/to-the-end.json"
    check = json.loads(sitting.files()["checks/to-the-end.json"])
    assert {"at": 1, "that": check["expect"][0]["that"]} == check["expect"][0]
    assert {"level == 'yard'", "lives == 2", "vars.gift == 0"} <= {*check["expect"][0]["that"]}
    ending = {"phase == 'won'", "level == 'cave'", "lives == 1", "items['sown seed'] == 1", "vars.gift == 'b'"}
    assert ending <= {*check["expect"][1:]} and "abs(Twin.y - " in check["expect"][-1]
    before = sitting.files()
    assert sitting.keep_check("again", first=1) == "Already kept as checks/to-the-end.json"
    assert sitting.files() == before
    page.get_by_role("button", name="1 check passes").wait_for()

    path = sitting.folder / "checks/to-the-end.json"
    path.write_bytes(path.read_bytes().replace(b"lives == 1", b"lives == 5"))
    page.get_by_role("button", name="The check to-the-end fails").tap()
    assert "expected lives == 5" in page.inner_text("#panel") and not page.locator("#overlay").count()
    sitting.watching.wait_for("expected lives == 5")
    path.write_bytes(before["checks/to-the-end.json"])
    page.get_by_role("button", name="1 check passes").wait_for()
    assert not page.locator("#panel").count()
    assert (sitting.game.state()["build"], sitting.game.state()["phase"], sitting.game.loads) == (build, "won", 1)


def test_a_run_that_crossed_a_swap_is_kept_only_if_it_replays(sitting):
    graph, before = farm(), sitting.files()
    sitting.start_afresh()
    sitting.type("f")
    graph["actions"]["sow"]["keys"] = "G"
    graph["rules"][0]["if"] = "time > 1"
    sitting.save(graph)
    sitting.page.get_by_role("button", name="The check to-the-end fails").wait_for()
    sitting.leave_the_yard()
    said = sitting.keep("Keep this level")
    assert "the game has changed since you began yard, and now the same input does not finish it" in said
    assert "the game has changed since you played this" in sitting.keep_check("crossed", first=0)
    sitting.page.keyboard.press("Escape")
    assert sitting.files() == before

    (sitting.folder / "checks/to-the-end.json").unlink()
    sitting.save(farm() | {"name": "Renamed"})  # The page reloads.
    assert sitting.keep("Keep this level") == "Kept as replays/yard-3.json"
    assert not sitting.page.locator("#checks").is_visible()


def test_trying_again_with_full_lives_keeps_the_levels_apart(sitting):
    sitting.hold("a", until="s.phase == 'lost'")
    sitting.start_afresh()
    sitting.hold("a", until="s.lives == 1")
    sitting.win()
    said = sitting.keep("Keep this win")
    assert said.startswith("Kept as replays/gate-to-yard.json, replays/cave.json") and "do not join up" in said
    verdict = sitting.replayed("replays/cave.json")
    assert verdict.won and verdict.replay.start.items == {"coin": 1, "sown seed": 1}


def test_a_continued_game_joins_the_levels_before_and_a_rules_restart_is_left_out(sitting):
    graph, talk = farm() | {"name": "Renamed"}, {"text": "Hello", "pages": ["Goodbye"], "opens": "interact"}
    graph["entities"]["Sign"] = {"body": "area", "components": {"Dialogue": talk}}
    graph["legend"]["s"] = "Sign"
    graph["levels"][2]["map"][len(AIR)] = "Qx.Ps..E".ljust(30, ".")
    graph["levels"][2]["rules"] = [{"on": "Trap.triggered", "do": "restart()"}]
    sitting.save(graph)
    sitting.type("Escape", "ArrowUp", "Enter")  # Quit to the title, and continue.
    sitting.until("s.phase == 'title'")
    sitting.start_afresh()
    sitting.hold("a", until="s.player.x < 90")
    restarted = sitting.hold("a", until="s.player.x > 100")
    sitting.hold("d", until="s.player.x > 135")
    sitting.type("e")
    for _ in range(2):
        sitting.frames(60)
        sitting.type("Enter")
    won = sitting.win()
    assert sitting.keep("Keep this win") == "Kept as replays/win-2.json"
    verdict = sitting.replayed("replays/win-2.json")
    assert verdict.won and verdict.replay.start is None
    assert verdict.replay.segments[2].ticks == won["tick"] - restarted["tick"]
    assert sitting.files()["replays/win-2.json"].split(b"cave")[-1].count(b"choose(0)") == 2


def still(level, ticks):
    """A request for a check in which nothing happens."""
    start = {"score": 0, "lives": 2, "vars": {}, "items": {}}
    moment = {"level": level, "phase": "playing", "carried": start, "players": {}}
    play = {"level": level, "start": start, "inputs": [[0, ticks]]}
    return {"kind": "check", "play": play, "since": 0, "before": moment, "after": moment}


def test_only_its_own_page_may_ask_and_only_for_what_replays(sitting):
    before, wish = sitting.files(), still("yard", 1)
    assert sitting.post(wish, Origin="http://other.test")[0] == 403
    assert sitting.post(wish, Origin="")[0] == 403
    assert sitting.post(b"", **{"Content-Length": str(MOST_REQUEST_BYTES + 1)})[0] == 413
    for damaged in (b"{", b"[]", wish | {"since": -1}, wish | {"play": wish["play"] | {"inputs": [[0, 800_000]] * 2}}):
        assert sitting.post(damaged)[0] == 400
    assert "no longer has the level" in sitting.post(still("../yard", 1))[1]
    unfinished = {"kind": "win", "takes": [wish["play"]], "then": None}
    assert "does not finish it" in sitting.post(unfinished)[1]
    assert sitting.files() == before

    assert sitting.post(wish, source="127.0.0.2")[0] == 200
    sitting.watching.wait_for("kept checks/yard.json, from 127.0.0.2")
    (sitting.folder / "checks/yard.json").unlink()


@pytest.mark.parametrize("sizes", [[1] * MOST_GUEST_FILES, [MOST_GUEST_BYTES]])
def test_other_machines_cannot_fill_the_disk(sizes):
    allowance = GuestAllowance()
    allowance.spend(sizes)
    with pytest.raises(GamekilnError, match="other machines may add only"):
        allowance.spend([1])


def test_a_puzzle_keeps_its_undos_and_swipes_and_its_check_is_a_list_of_moves(sitting):
    pack = "#######\n#@ $ .#\n#     #\n#######\n"
    sitting.save(SOKOBAN | {"settings": QUIET, "levels": ["pack.xsb"]}, {"pack.xsb": pack})
    sitting.type("ArrowDown", "r")
    sitting.frames(30)
    for key in ("ArrowDown", "z", "ArrowRight"):  # All before the next tick.
        sitting.page.keyboard.press(key)
    sitting.frames(30)
    sitting.touch((100, 100), (125, 104))
    sitting.until("s.board.moves == 2")
    sitting.frames(30)
    assert sitting.keep_check("").endswith("Kept as checks/level1.json")
    assert json.loads(sitting.files()["checks/level1.json"]) == {
        "level": "level1",
        "input": "down undo right right",
        "expect": ["vars.moves == 2", "Player.column == 3", "Player.row == 1"],
    }
    sitting.hold("ArrowRight", until="s.phase == 'won'")
    assert sitting.keep("Keep this win") == "Kept as replays/win-3.json"
    assert sitting.replayed("replays/win-3.json").won
    assert [each for each in sitting.game.errors if "422" not in each] == []
