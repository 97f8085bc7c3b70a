"""What happens around a script: its process, its inputs, and its faults."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from gamekiln.generators import launch, runner
from gamekiln.system.files import Files, source_paths
from gamekiln.tasks.changed import changed_games
from gamekiln.tasks.session import Session
from gamekiln.validation.validate import validate
from tests.generators.scripts import ROWS, SCRIPT, level_game, only_error, run
from tests.support.games import doit, gamekiln
from tests.support.packs import write_files
from tests.support.watching import eventually
from tests.tasks.test_changed import commit, git

RETURN = f"    return {ROWS}"


@pytest.fixture
def launches(monkeypatch):
    """The script of each process that is started, from an empty memory."""
    started, real = [], launch.launch
    monkeypatch.setattr(runner, "_memory", {})
    monkeypatch.setattr(launch, "launch", lambda order, *rest: started.append(order.script) or real(order, *rest))
    return started


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("def generate():\n    x = 1\n    return x / 0", 4, "ZeroDivisionError"),
        ("def generate(:\n    pass", 2, "SyntaxError"),
        ("def make():\n    pass", 1, "no function named generate"),
        ("\n\n\ndef generate(floors):\n    pass", 2, "missing a required argument: 'floors'"),
        ("def generate():\n    if True:\n        return 7\n    return []", 4, "generate returned 7"),
        ("def generate():\n    return Level(9, 9).room(1, 1, 3, 3)", 3, "a part of the level"),
        ("def generate():\n    raise SystemExit(0)", 3, "exits before"),
        ("import os\ndef generate():\n    os._exit(3)", 1, "status 3"),
        ("import ctypes\ndef generate():\n    ctypes.string_at(0)", 4, "ended with status"),
        ("def generate():\n    return generate()", 3, "RecursionError"),
        ("import no_such_library", 2, "No module named 'no_such_library'"),
        ("FILES = ['a' + '.csv']", 2, "plain list"),
        ("FILES = [\n'gone.csv']", 3, "there is no file 'generators/gone.csv'"),
        ("def generate():\n    level = Level(3, 3)\n    level._plan.rows.append(b'?')\n    return level", 1, "damaged"),
    ],
)
def test_a_fault_is_reported_at_the_scripts_line(tmp_path, text, line, words):
    found = only_error(run(level_game(tmp_path, text)).diagnostics)
    assert (found.code, found.file, found.line) == ("E_GENERATOR", SCRIPT, line)
    assert words in found.message
    assert "gamekiln-" not in found.message + found.hint


def test_a_fault_in_an_import_names_that_file_and_the_caller(tmp_path):
    files = {"generators/parts/__init__.py": "", "generators/parts/hall.py": "def build():\n    return {}['key']\n"}
    text = "from parts import hall\ndef generate():\n    hall.build()"
    found = only_error(run(level_game(tmp_path, text, files)).diagnostics)
    assert (found.file, found.line, found.hint) == ("generators/parts/hall.py", 2, f"called from {SCRIPT}:4")


def test_the_time_limit_names_the_line_that_was_running(tmp_path):
    game = level_game(tmp_path / "é è", "import time\ndef generate():\n    time.sleep(600)", timeout=0.5)
    found = only_error(run(game).diagnostics)
    assert (found.file, found.line) == (SCRIPT, 4)
    assert "after 0.5 seconds" in found.message


@pytest.mark.parametrize(
    "chosen", ["random.randrange(10**9)", "time.time_ns()", "hash('a')", "list(set('abcdefghijklm'))", "__file__"]
)
def test_a_script_that_does_not_repeat_itself_is_refused(tmp_path, chosen):
    text = f"""
        import random, time
        def generate():
            level = Level(4, 4)
            level.place("Player", 1, 1)
            level.place("Coin", 2, 1, Collectible={{"kind": str({chosen})}})
            return level
    """
    found = only_error(run(level_game(tmp_path, text)).diagnostics)
    assert found.line == 6
    assert "two runs of the script gave different placements" in found.message


def test_prints_threads_and_input_break_nothing(tmp_path):
    text = f"""import os, sys, threading, time
def generate(word):
    print('{{"result": 1}}' * 50_000); os.write(1, b'\\xff\\x1b[2J\\n'); print(word, sys.stdin.read(), file=sys.stderr)
    threading.Thread(target=time.sleep, args=(600,)).start()
    sys.stdout.close()
{RETURN}
if __name__ == "__main__":
    raise SystemExit("run by hand")"""
    done = gamekiln(level_game(tmp_path, text, args={"word": "héllo"}), "validate", "--run-generators", "--json")
    assert json.loads(done.stdout) == []
    assert done.stderr.startswith(f"{SCRIPT} printed:") and "héllo" in done.stderr
    assert "\x1b" not in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = f"# coding: {encoding}\r\ndef generate():\r\n    assert ord('é') == 233\r\n{RETURN}\r\n"
    assert run(level_game(tmp_path, "", {SCRIPT: text.encode(encoding)})).diagnostics == []


def test_validate_runs_nothing_unasked_and_still_knows_every_input(tmp_path, launches):
    files = {
        "generators/kit/__init__.py": "from . import walls",
        "generators/kit/walls.py": "FILES = ('../../data/',)\ndef later():\n    import lazy",
        "generators/lazy.py": "",
        "generators/unused.py": "",
        "generators/sizes.csv": "",
        "data/deep/a.txt": "",
    }
    sources = Files(level_game(tmp_path, "import kit, json\nFILES = ['sizes.csv']\n1 / 0", files))
    game, found = validate(sources)
    assert (game, [each.code for each in found], launches) == (None, ["W_NOT_RUN"], [])
    read = {question.removeprefix("file:") for question in sources.seen if question.startswith("file:")}
    assert read == {"graph.json", SCRIPT, *files} - {"generators/unused.py"}
    assert "generators/json.py" in source_paths(sources.seen), "a file of that name would take the library's place"


@pytest.mark.parametrize(
    "path", ["'secret.txt'", "'../graph.json'", "GAME + '/generators/secret.txt'", "GAME + '.txt'"]
)
def test_an_undeclared_file_cannot_be_read(tmp_path, path):
    (tmp_path / "game.txt").write_bytes(b"")
    text = f"GAME = {str(tmp_path / 'game')!r}\ndef generate():\n    open({path}).read()\n{RETURN}"
    found = only_error(run(level_game(tmp_path / "game", text, {"generators/secret.txt": "x"})).diagnostics)
    assert found.line == 4
    assert "does not declare" in found.message


def test_a_script_sees_no_undeclared_file_or_variable_and_changes_no_source(tmp_path, monkeypatch):
    monkeypatch.setenv("DIFFICULTY", "9")
    text = f"""import os
FILES = ["../../common.txt"]
def generate():
    assert os.listdir() == ["make.py"] and "DIFFICULTY" not in os.environ
    assert open("../../common.txt").read() == "above"
    open("../../common.txt", "w").write("spoilt")
{RETURN}"""
    game = level_game(write_files(tmp_path, {"common.txt": "above"}) / "game", text, {"generators/other.txt": ""})
    assert run(game).diagnostics == []
    assert (tmp_path / "common.txt").read_bytes() == b"above"
    assert sorted(os.listdir(game / "generators")) == ["make.py", "other.txt"]


def test_a_build_reruns_a_generator_exactly_when_its_inputs_change(tmp_path, launches):
    text = """
        import sizes
        FILES = ["gap.txt"]
        def generate(extra=0):
            width = sizes.WIDTH + int(open("gap.txt").read()) + extra
            print(f"width {width}\\n" * 2)
            return ["." * width, "PE".ljust(width, "."), "#" * width]
    """
    level_game(tmp_path, text, {"generators/sizes.py": "WIDTH = 5", "generators/gap.txt": "1"})
    session = Session(tmp_path)

    def build(files):
        write_files(tmp_path, files)
        launches.clear()
        result = session.run(["validate"])
        assert result.ok, result.diagnostics
        (level,) = json.loads((tmp_path / "build/graph.json").read_bytes())["levels"]
        return len(level["rows"][0]), len(launches)

    graph = (tmp_path / "graph.json").read_text(encoding="utf-8")
    assert build({}) == (6, 2)
    assert build({"graph.json": graph.replace("Small", "Renamed")}) == (6, 0)
    assert build({"generators/sizes.py": "WIDTH = 70"}) == (71, 2)
    assert build({"generators/gap.txt": "20"}) == (90, 2)
    assert build({"graph.json": graph.replace('"generator":', '"args": {"extra": 9}, "generator":')}) == (99, 2)

    write_files(tmp_path, {"overrides.json": '{"name": "In a new process"}'})
    output = doit(tmp_path, "validate")
    assert "validate" in output and "width 99" not in output
    doit(tmp_path, "forget", "validate")
    assert doit(tmp_path, "validate").count("width 99") == 2


def test_changed_follows_a_generators_files_without_running_it(tmp_path, launches):
    files = {"generators/sizes.py": "FILES = ['gap.txt']", "generators/gap.txt": "1", "generators/notes.txt": ""}
    game = level_game(tmp_path / "games/ant", "import sizes", files)
    git(tmp_path, "init", "-b", "main")
    commit(tmp_path)
    write_files(game, {"generators/notes.txt": "an idea"})
    assert changed_games(tmp_path, "main").reasons == {}
    write_files(game, {"generators/gap.txt": "2"})
    assert changed_games(tmp_path, "main").reasons == {"ant": ["games/ant/generators/gap.txt changed"]}
    assert launches == []


def waiting_game(folder):
    """Each of its two processes writes down its id, and then waits."""
    ids = folder / "ids"
    ids.mkdir()
    text = f"import os, time\nos.mkdir(os.path.join({str(ids)!r}, str(os.getpid())))\ntime.sleep(600)"
    level_game(folder, text, timeout=600)
    return lambda: [int(name) for name in os.listdir(ids)]


def has_ended(process_id):
    try:
        return psutil.Process(process_id).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_newer_save_stops_a_running_script(tmp_path):
    started = waiting_game(tmp_path)
    result = Session(tmp_path).run(["validate"], cancelled=lambda: len(started()) == 2)
    assert result.cancelled and not result.diagnostics
    assert all(map(has_ended, started()))


def test_a_script_dies_with_its_parent(tmp_path):
    started = waiting_game(tmp_path)
    scratch = dict.fromkeys(("TMPDIR", "TEMP"), str(tmp_path))
    with subprocess.Popen([sys.executable, "-m", "doit", "validate"], cwd=tmp_path, env=os.environ | scratch) as build:
        try:
            eventually(lambda: len(started()) == 2)
        finally:
            build.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    eventually(lambda: all(map(has_ended, started())))
