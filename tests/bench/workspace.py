"""A generated workspace of 200 games, each with its own name, seed, theme, colours and map."""

import random
import shutil

from tests.bench.measure import DOIT, Figure, at_least, at_most, bare_doit, medians, peak_mib, seconds
from tests.bench.subject import bench_graph
from tests.support.games import gamekiln, ran, write_game

THEMES = ("night", "forest", "desert", "neon", "candy", "ocean", "lava", "snow")


def varied_graph(number):
    dice, graph = random.Random(number), bench_graph()
    graph |= {"name": f"Game {number}", "settings": {"seed": number, "scenery": dice.choice(THEMES)}}
    for name in ("Player", "Slime", "Hopper"):
        graph["entities"][name]["sprite"]["generate"]["color"] = f"#{dice.getrandbits(24):06x}"
    rows = graph["level"]["map"]
    rows[0] = "".join(dice.choices(".#", k=len(rows[0])))
    return graph


def generate(top, count):
    gamekiln(top.parent, "init", top)
    for number in range(count):
        write_game(top / "games" / f"game{number:03}", varied_graph(number))
    return top


def many_games(folder, peer):
    cold, memory, idle = {}, {}, {}
    for count in (20, 200):
        origin, cached = generate(folder / f"of{count}", count), {"GAMEKILN_CACHE": str(folder / f"cache{count}")}
        first, second, top = (shutil.copytree(origin, folder / f"clone{clone}of{count}") for clone in (1, 2, 3))
        cold[count] = seconds(DOIT, first, cached)
        memory[count] = peak_mib(DOIT, second, cached)
        warm = seconds(DOIT, top, cached)
        idle[count], bare = medians(7, lambda top=top: seconds(DOIT, top), bare_doit(folder / "bare"))
    yield at_most(
        "200 games, nothing to do, against bare doit", idle[200] / bare, 10, f"{idle[200]:.2f} s, {bare:.2f} s"
    )
    yield at_least("200 games, warm cache against cold", cold[200] / warm, 10, f"{warm:.1f} s, {cold[200]:.0f} s")
    yield at_most("20 to 200 games: cold build", cold[200] / cold[20], 11, f"{cold[20]:.1f} s to {cold[200]:.0f} s")
    yield at_most("20 to 200 games: nothing to do", idle[200] / idle[20], 11, f"{idle[20]:.2f} s to {idle[200]:.2f} s")
    yield at_most(
        "20 to 200 games: memory",
        memory[200] / memory[20],
        11,
        f"{memory[20]:.0f} MiB to {memory[200]:.0f} MiB, warm cache",
    )
    copies = {path.stat().st_ino for path in top.glob("games/*/build/web/index.wasm")}
    yield Figure("200 games: copies of the engine", str(len(copies)), "1", len(copies) == 1)
    write_game(top / "games/game007", varied_graph(1007))
    touched = {name.split(":")[1] for name in ran(top) if ":" in name}
    yield Figure("200 games, one edited: games with a task run", str(len(touched)), "1", touched == {"game007"})
