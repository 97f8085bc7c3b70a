"""Whether a crowded game keeps its pace in the browser."""

from tests.bench.measure import at_least, at_most
from tests.godot import crowds
from tests.support.browser import launch

STEPS_PER_SECOND = """async () => {
    const sample = async () => {
        await new Promise(requestAnimationFrame);
        return [window.gamekiln.state().tick, performance.now()];
    };
    const wait = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    await wait(3);
    const [firstTick, start] = await sample();
    await wait(10);
    const [lastTick, end] = await sample();
    return ((lastTick - firstTick) * 1000) / (end - start);
}"""


def five_hundred_entities(folder, _peer):
    """Hit-stop holds ticks back on purpose, so it is turned off. Painting is left to a graphics card."""
    for make in (crowds.platformer, crowds.arena):
        graph = make(500, 300)
        graph["rules"] = graph["rules"][1:]
        calm = {"juice": {"hitstop_on_hurt": 0, "hitstop_on_death": 0}}
        graph["entities"] = {name: entity | calm for name, entity in graph["entities"].items()}
        built = crowds.build_crowd(graph, folder / make.__name__)
        with launch() as browser:
            found = crowds.play_in_browser(browser, built, lambda game: game.page.evaluate(STEPS_PER_SECOND))
        name = f"500 moving enemies in the browser ({make.__name__})"
        yield at_least(f"{name}: steps a second", found["afterwards"], 59.5, "not painted", unit="")
        yield at_most(f"{name}: one tick", found["tick_ms"], 16.7, f"median; {found['entities']} entities", " ms")
