"""The winning run, or the best of an endless game, as an animated GIF."""

from collections.abc import Sequence

from gamekiln.playtest.filming import Film, Take, film, missing_note
from gamekiln.playtest.recording import encode_gif, frame_size
from gamekiln.playtest.replay import TICKS_PER_SECOND, Replay
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs
from gamekiln.tasks.packs import game_pack
from gamekiln.tasks.playing import in_range, run_to_show
from gamekiln.tasks.tools import godot_for
from gamekiln.tasks.work import Work
from gamekiln.tasks.workspace import shown_path

_ENDING_SECONDS = 1.5
_MOST_PIXELS = 10**9


def run(work: Work) -> Outputs:
    fps, width = int(in_range(work, "fps", 1, 50)), int(in_range(work, "width", 32, 1920))
    seconds, start = in_range(work, "seconds", 0.1, 600), in_range(work, "start", 0, 14400)
    win = run_to_show(work)
    if win is None:
        report = shown_path(work.folder.root, "build/playtest/report.md")
        raise GamekilnError("no recording or bot won the game, so there is no run to film", f"see {report}")
    length, which = win.ticks / TICKS_PER_SECOND, "best" if work.game().settings.endless else "winning"
    if start >= length:
        raise GamekilnError(f"--start {start:g} is past the end of the {which} run", f"it lasts {length:.1f} s")
    count, size = max(1, round(min(seconds, length + _ENDING_SECONDS - start) * fps)), frame_size(work.game(), width)
    if count * size[0] * size[1] > _MOST_PIXELS:
        raise GamekilnError(f"{count} frames of that width are too much for a GIF", "lower --seconds, --fps or --width")
    ticks = [1 + round((start + index / fps) * TICKS_PER_SECOND) for index in range(count)]
    data = encode_gif(film_win(work, win, ticks), size, fps)
    shown = f"seconds {start:.1f} to {min(start + count / fps, length):.1f} of a {length:.1f} s run"
    work.notes.append(f"Wrote {shown_path(work.folder.root, 'build/game.gif')}: {shown}, {len(data) / 1e3:,.0f} kB")
    return {"game.gif": data}


def film_win(work: Work, win: Replay, ticks: Sequence[int]) -> Film:
    work.depend_on("library:bots")
    work.progress("filming the run", 0, 0)
    try:
        filmed = film(work.game(), game_pack(work), godot_for(work).command, [Take(win, [*ticks])], work.cancelled)
    finally:
        work.stop_if_cancelled()
    work.notes += filter(None, [missing_note(filmed.shots)])
    return filmed
