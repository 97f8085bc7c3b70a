"""Each file that Gamekiln stores gives its version. A newer one is refused by name, and is never changed."""

import json

import pytest

from gamekiln.assets.art.sprites.sheet import Clip, Sheet, parse_sheet
from gamekiln.design import scaffold
from gamekiln.design.dataset.calls import Call, read_calls
from gamekiln.design.folder import validate_game
from gamekiln.design.tweaks.history import history, undo
from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.edit import set_value
from gamekiln.graph.patches import Change, with_changes
from gamekiln.graph.text import parse_json
from gamekiln.playtest.replay import Replay, Segment, read_replay
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.support.games import gamekiln
from tests.support.packs import write_files


def validated(path):
    if found := validate_game(Files(path.parent)).diagnostics:
        raise DiagnosticError(found)


READERS = {
    "written/graph.json": ("gamekiln", validated),
    "designed/brief.json": ("gamekiln", validated),
    "written/overrides.json": ("gamekiln", validated),
    "designed/tuning.json": ("gamekiln", validated),
    "designed/history.json": ("gamekiln", lambda path: history(path.parent)),
    "calls.jsonl": ("gamekiln", read_calls),
    "a.sprite.json": ("format", lambda path: parse_sheet(path.read_bytes(), path.name)),
    "win.json": ("format", lambda path: read_replay(path.read_bytes(), path.name)),
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """One of each file, as Gamekiln writes it."""
    top = tmp_path_factory.mktemp("stored")
    scaffold.write_new(top / "written", scaffold.from_example("platformer"))
    scaffold.write_new(top / "designed", scaffold.from_prompt("a ninja platformer where you collect stars"))
    for game in ("written", "designed"):
        gamekiln(top, "tweak", game, "5 lives")
    sheet = Sheet(image="a.png", frame_size=(1, 1), animations={"idle": Clip(frames=((0, 0),))})
    made = {path.relative_to(top).as_posix(): path.read_bytes() for path in top.glob("*/*.*") if path.is_file()}
    return made | {
        "designed/tuning.json": with_changes(None, [Change(("settings", "lives"), 4, "It was too hard.")]),
        "calls.jsonl": Call(kind="brief", model="m", round=0, messages=[]).model_dump_json().encode(),
        "a.sprite.json": sheet.to_bytes(),
        "win.json": Replay(segments=(Segment(level="a", inputs=()),)).to_bytes(),
    }


@pytest.mark.parametrize("written_as", [int, str])
@pytest.mark.parametrize("name", READERS)
def test_a_newer_file_is_refused_whatever_else_it_holds(tmp_path, stored, name, written_as):
    (key, read), path = READERS[name], write_files(tmp_path, stored) / name
    content = parse_json(stored[name], name)
    assert content[key] == (2 if name == "win.json" else 1)
    read(path)
    newer = written_as(content[key] + 1)
    path.write_text(json.dumps(content | {key: newer, "unheard_of": []}), encoding="utf-8")
    with pytest.raises(GamekilnError, match=f"{path.name} is in format {newer}, from a newer Gamekiln"):
        read(path)


@pytest.mark.parametrize("name", ["designed/brief.json", "written/overrides.json"])
def test_a_newer_file_is_never_edited(tmp_path, stored, name):
    files = stored | {name: set_value(stored[name], ("gamekiln",), 2)}
    write_files(tmp_path, files)
    with pytest.raises(GamekilnError, match="newer Gamekiln"):
        undo((tmp_path / name).parent)
    with pytest.raises(GamekilnError, match="newer Gamekiln"):
        set_value(files[name], ("title",), "Another")
    assert {each: (tmp_path / each).read_bytes() for each in files} == files
