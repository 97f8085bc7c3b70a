"""`doit share` passes on only what runs and can be won."""

import os
import zipfile

from tests.support.games import doit, small_graph, write_files, write_game
from tests.support.playtests import edit_graph, read_report

FAULTY = """extends Component
## Fails in play.


func _tick(_delta: float) -> void:
	get_node("Nowhere").show()
"""


def shared_pack(game):
    with zipfile.ZipFile(game / "build/share/cafe-run.zip") as archive:
        return archive.read("index.pck")


def test_a_game_is_shared_once_proved_and_a_faulty_one_only_when_asked(tmp_path):
    game = write_game(tmp_path / "game", small_graph(name="Café: Run!"))
    write_files(tmp_path, {"bin/butler": '#!/bin/sh\necho "butler $1 $3"\ntest -s "$2"\n'})
    (tmp_path / "bin/butler").chmod(0o755)
    path = {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    output = doit(game, "share", "--upload", "someone/run", env=path)
    assert "butler push someone/run" in output and "Uploaded to someone/run" in output
    assert '"Kind of project" to HTML' in output and "will be played in the browser" in output
    assert read_report(game)["winnable"] is True
    proved = shared_pack(game)
    assert proved == (game / "build/web/index.pck").read_bytes()

    write_files(game, {"components/faulty.gd": FAULTY})
    edit_graph(game, lambda graph: graph["entities"]["Coin"]["components"].update(Faulty={}))
    output = doit(game, "share", fails=True)
    assert "not shared: smoke failed" in output and "components/faulty.gd:6" in output
    assert read_report(game)["winnable"] is None and shared_pack(game) == proved

    assert "without smoke or a win proof" in doit(game, "share", "--unproved")
    assert shared_pack(game) == (game / "build/web/index.pck").read_bytes() != proved
