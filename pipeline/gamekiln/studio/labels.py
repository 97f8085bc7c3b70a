"""What the history calls an edit that does not set `Sources.label` itself."""

import re
from collections.abc import Sequence

from gamekiln.graph.tidy import inline
from gamekiln.studio import grids, imports, overrides, words
from gamekiln.studio.guard import Body

_LONGEST_VALUE = 40


def label_of(wish: Body) -> str:
    match wish:
        case words.SetBrief(value=None):
            return f"Remove {_place(wish.path)} from the brief"
        case overrides.SetParameter() | words.SetBrief():
            value = "" if isinstance(wish.value, dict) else inline(wish.value)
            return f"Set {_place(wish.path)}" + (f" to {value}" if 0 < len(value) <= _LONGEST_VALUE else "")
        case overrides.Unset():
            return f"Remove {_place(wish.path)} from the {wish.file.removesuffix('.json')}"
        case words.SetPrompt():
            return f"Design again from “{wish.text.strip()}”"
        case grids.Paint():
            cells = sum(run.length for run in wish.runs)
            return f"Paint {cells} cell{'s' * (cells > 1)} in {wish.level}"
        case imports.Import():
            return f"Import the {wish.kind} for {wish.name}"
    return re.sub(r"(?<=.)(?=[A-Z])", " ", type(wish).__name__).capitalize()


def _place(path: Sequence[str | int]) -> str:
    steps = (str(step + 1) if isinstance(step, int) else step.removeprefix("+") for step in path)
    return " › ".join(step for step in steps if step not in ("entities", "components"))
