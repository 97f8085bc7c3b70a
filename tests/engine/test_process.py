import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from gamekiln.engine.process import run_godot, run_windowed
from gamekiln.system import child_process
from gamekiln.system.errors import GamekilnError
from tests.support.packs import godot, write_files

HANGS = """extends SceneTree
func _init() -> void:
	FileAccess.open("user://saved.txt", FileAccess.WRITE).store_string("x")
	print("pid ", OS.get_process_id())
	print("data ", OS.get_user_data_dir())
	while true:
		OS.delay_msec(20)
"""


@pytest.fixture
def hanging(tmp_path):
    write_files(tmp_path, {"project.godot": "config_version=5\n", "hangs.gd": HANGS})
    return ["--path", str(tmp_path), "--script", "res://hangs.gd"]


def printed(lines, word):
    return next((line.removeprefix(word).strip() for line in lines if line.startswith(word)), None)


def ends(pid):
    for _ in range(500):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.02)
    return False


def test_a_cancelled_engine_ends_and_leaves_nothing_in_the_users_home(hanging, tmp_path, monkeypatch):
    command, home, lines = godot(), tmp_path / "home", []
    home.mkdir()
    for name in ("HOME", "APPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(home))
    run = run_godot(command, hanging, timeout=60, on_line=lines.append, cancelled=lambda: bool(printed(lines, "data")))
    assert run.cancelled and not run.timed_out
    assert ends(int(printed(lines, "pid")))
    assert not Path(printed(lines, "data")).exists()
    assert list(home.iterdir()) == []


def test_the_engine_dies_with_a_parent_that_is_killed_outright(hanging, tmp_path):
    program = (
        "from gamekiln.engine.process import run_godot\n"
        f"run_godot({godot()!r}, {hanging!r}, timeout=60, on_line=lambda line: print(line, flush=True))"
    )
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True, env=env) as parent:
        pid = int(printed(parent.stdout, "pid"))
        assert printed(parent.stdout, "data")  # Now it prints no more, so a broken pipe cannot be what ends it.
        assert psutil.pid_exists(pid)
        parent.kill()
    assert ends(pid)


def python(program, **options):
    return run_godot([sys.executable, "-u", "-c", program], [], headless=False, **{"timeout": 60} | options)


def test_a_run_over_its_time_limit_is_ended():
    run = python("import time; time.sleep(600)", timeout=0.1)
    assert run.timed_out and run.returncode != 0


def test_what_a_wrapper_script_starts_is_ended_too():
    lines = []
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])"
    program = f"import subprocess, sys; child = {child}; print(child.pid); child.wait()"
    python(program, on_line=lines.append, cancelled=lambda: bool(lines))
    assert ends(int(lines[0]))


def test_endless_output_is_cut_off(monkeypatch):
    monkeypatch.setattr(child_process, "MAX_LOG_BYTES", 100_000)
    run = python("while True: print('again')")
    assert run.flooded and len(run.log) < 200_000


def test_both_streams_and_the_exit_code_come_back_whatever_the_bytes():
    run = python(r"import os; os.write(1, b'caf\xc3\xa9\r\n'); os.write(2, b'\xff'); os._exit(3)")
    assert (run.returncode, run.log) == (3, "café\n\ufffd")


def test_a_missing_program_is_a_plain_error(tmp_path):
    with pytest.raises(GamekilnError, match="cannot be started"):
        run_godot([str(tmp_path / "godot")], [], timeout=5)


def test_no_display_is_a_plain_error(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    with pytest.raises(GamekilnError, match="no display"):
        run_windowed(["godot"], tmp_path / "game.pck", tmp_path)
