"""What the tests of the desks do again and again."""

import json

from gamekiln.system.atomic import write_atomic


def visit(page, studio, desk, name, graph=None, files=None):
    folder = studio.add_game(name, graph, files)
    page.goto(f"{studio.url}#{desk}/{name}")
    return folder


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def save(folder, graph):
    """As a text editor does. `graph` is a value, or the file's text."""
    write_atomic(folder / "graph.json", (graph if isinstance(graph, str) else json.dumps(graph, indent=2)).encode())


def without_the_engine(page):
    """For tests that never look at the game, since starting it takes most of a test's time."""
    page.route("**/games/*/", lambda route: route.fulfill(body=""))


def running_game(page, selector=".game-frame iframe"):
    frame = page.locator(selector).element_handle().content_frame()
    wait(frame, "true")
    return frame


def wait(game, condition):
    """Polled by the clock, since a game that is held still gets no frames. `s` is its state."""
    game.wait_for_function(f"() => {{ const s = window.gamekiln?.state(); return s && ({condition}); }}", polling=30)


def hold(page, game, key, until):
    page.keyboard.down(key)
    wait(game, until)
    page.keyboard.up(key)
