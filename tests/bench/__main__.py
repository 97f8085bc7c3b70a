"""`./do bench [NAME...]`: each figure is a ratio of things measured in this run. Run it on an idle machine."""

import compileall
import os
import platform
import signal
import sys
import tempfile
from pathlib import Path

from gamekiln.system.bundled import PACKAGE
from tests.bench import (
    bots,
    builds,
    cards,
    checks,
    crowd,
    design,
    puzzles,
    reports,
    running,
    studio,
    watch,
    watch_3d,
    workspace,
)
from tests.bench.peer import Peer

BENCHMARKS = {
    "first": builds.first_build,
    "idle": builds.nothing_to_do,
    "map": builds.big_map,
    "pack": watch.save_to_pack,
    "playing": watch.save_to_playing,
    "script": watch_3d.script_to_playing,
    "swaps": watch.memory_over_swaps,
    "audit": bots.audit_time,
    "playtest": reports.nine_runs,
    "checks": checks.fifty_checks,
    "winnable": bots.winnable_games,
    "designed": bots.designed_games,
    "broken": bots.broken_games,
    "designer": design.designer_score,
    "briefs": design.random_briefs,
    "sentence": design.sentence_to_web,
    "slider": studio.slider_to_playing,
    "crowd": crowd.five_hundred_entities,
    "puzzles": puzzles.solve_a_pack,
    "cards": cards.whole_runs,
    "run": running.scripted_runs,
    "screenshot": running.screenshots,
    "workspace": workspace.many_games,
}


def main(names):
    if unknown := [name for name in names if name not in BENCHMARKS]:
        sys.exit(f"There is no benchmark {unknown[0]}. Choose from: {', '.join(BENCHMARKS)}")
    for setting in [
        name for name in os.environ if name.startswith(("GAMEKILN_CACHE", "GAMEKILN_LLM", "GAMEKILN_DASK"))
    ]:
        del os.environ[setting]
    signal.signal(signal.SIGINT, signal.default_int_handler)  # Even in a background job, servers stop on Ctrl-C.
    compileall.compile_dir(PACKAGE, quiet=1)  # As in an installed copy, and as the peer is.
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Figure | Measured | Goal | Met |\n|---|---|---|---|")
    missed = 0
    with tempfile.TemporaryDirectory(prefix="gamekiln-bench-") as scratch:
        peer = Peer(Path(scratch))
        for name in names or BENCHMARKS:
            folder = Path(scratch, name)
            folder.mkdir()
            for figure in BENCHMARKS[name](folder, peer):
                print(
                    f"| {figure.name} | {figure.measured} | {figure.goal} | {'yes' if figure.met else 'NO'} |",
                    flush=True,
                )
                missed += not figure.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
