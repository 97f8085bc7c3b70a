"""One game: its first build, a run with nothing to do, and how cost grows with the map."""

import shutil

from tests.bench.measure import DOIT, at_least, at_most, bare_doit, medians, peak_mib, seconds
from tests.bench.subject import bench_graph, long_graph
from tests.support.games import write_game


def from_clean(measure, game, *stages):
    shutil.rmtree(game / "build", ignore_errors=True)
    return measure([*DOIT, *stages], game)


def first_build(folder, peer):
    game = write_game(folder / "first", bench_graph())
    (ours,) = medians(7, lambda: from_clean(seconds, game))
    yield at_least(
        "first build, against the peer", peer.build_and_share / ours, 10, f"{ours:.2f} s, {peer.build_and_share:.1f} s"
    )
    memory = from_clean(peak_mib, game)
    yield at_most(
        "its peak memory, against the peer", memory / peer.peak_mib, 1, f"{memory:.0f} MiB, {peer.peak_mib:.0f} MiB"
    )
    yield at_most("its pack", (game / "build/web/index.pck").stat().st_size / 1e6, 2, "with art and music", " MB")


def nothing_to_do(folder, peer):
    game = write_game(folder / "idle", bench_graph())
    seconds(DOIT, game)
    ours, bare = medians(21, lambda: seconds(DOIT, game), bare_doit(folder / "bare"))
    yield at_most("nothing to do, against bare doit", ours / bare, 1.5, f"{ours * 1000:.0f} ms, {bare * 1000:.0f} ms")


def big_map(folder, peer):
    """Large enough that the map, not start-up, is what is measured."""
    games = []
    for name, repeats in (("small", 4), ("large", 42)):
        graph = long_graph(repeats)
        rows = graph["level"]["map"]
        rows += [rows[-1]] * 242
        games.append(write_game(folder / name, graph))
    cells = "184x256 to 1856x256 cells"
    small, large = medians(3, *(lambda game=game: from_clean(seconds, game) for game in games))
    yield at_most("ten times the cells: time", large / small, 10, f"{small:.2f} s to {large:.2f} s, {cells}")
    small, large = (from_clean(peak_mib, game) for game in games)
    yield at_most("ten times the cells: memory", large / small, 10, f"{small:.0f} MiB to {large:.0f} MiB")
