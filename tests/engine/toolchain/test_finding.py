import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows

from gamekiln.cli.main import main
from gamekiln.engine.toolchain import find_godot, find_web_runtime, home
from gamekiln.system.errors import GamekilnError
from tests.engine.toolchain.stand_ins import godot_script, put_program, web_template


def install_template(user_home, version, archive):
    folder = user_home / ".local/share/godot/export_templates" / version
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "web_nothreads_release.zip").write_bytes(archive)


def test_the_real_toolchain_is_found_again_without_a_process_or_a_library():
    godot, runtime = find_godot(), find_web_runtime()
    answer = subprocess.run([*godot.command, "--version"], capture_output=True, text=True, check=True)
    assert godot.version in answer.stdout
    assert runtime.files["index.wasm"].read_bytes().startswith(b"\0asm")
    probe = (
        "import sys; from gamekiln.engine.toolchain import *; find_godot(); find_web_runtime();"
        "print({'subprocess', 'filelock', 'truststore'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"


def test_godot_bin_wins_and_is_asked_again_only_once_replaced(bare_machine, monkeypatch):
    put_program(bare_machine.parent / "tools/godot", godot_script("4.7.stable.official.aaa"))
    program = put_program(bare_machine / "my godot", godot_script("4.6.1.stable.official.aaa"))
    monkeypatch.setenv("GODOT_BIN", str(program))
    assert find_godot() == find_godot() == ((str(program),), "4.6.1.stable.official.aaa", "GODOT_BIN")
    assert (bare_machine / "my godot.log").read_text(encoding="utf-8") == "asked\n"

    before = program.stat()
    program.write_bytes(godot_script("4.6.2.stable.official.aaa"))
    os.utime(program, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert find_godot().version.startswith("4.6.2")


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        (None, "does not exist"),
        (godot_script("3.5.2.stable.custom_build"), "it is Godot 3"),
        (godot_script("4.5.stable.official.aaa"), "it is Godot 4.5"),
        (godot_script("hello"), "does not answer as Godot does"),
        (b"\0not a program", "does not start"),
    ],
)
def test_a_wrong_godot_bin_is_an_error_and_not_passed_over(bare_machine, monkeypatch, script, complaint):
    put_program(bare_machine.parent / "tools/godot", godot_script("4.6.stable.official.aaa"))
    if script:
        put_program(bare_machine / "godot", script)
    monkeypatch.setenv("GODOT_BIN", str(bare_machine / "godot"))
    with pytest.raises(GamekilnError, match=f"GODOT_BIN is .*{complaint}"):
        find_godot()


def test_doctor_names_a_godot_3_and_finds_the_4_behind_it(bare_machine, monkeypatch):
    old = put_program(bare_machine / "old/godot", godot_script("3.5.2.stable.custom_build") + b"exit 255\n")
    new = put_program(bare_machine / "new/godot", godot_script("4.6.stable.official.aaa"))
    monkeypatch.setenv("PATH", f"{old.parent}{os.pathsep}{new.parent}")
    install_template(bare_machine, "4.6.stable", web_template())
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 0
    assert "4.6.stable.official.aaa, from PATH" in result.output
    assert f"passed over {old}: it is Godot 3" in result.output
    assert "from the export template" in result.output


def test_doctor_gives_every_reason_when_nothing_can_be_had(bare_machine):
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 1
    assert "allows no source that has it" in result.output
    assert "npm: npm is not installed" in result.output
    assert "the first build fetches it" in CliRunner().invoke(main, ["doctor", "--no-fetch"]).output


def test_a_mistyped_source_is_named(bare_machine, monkeypatch):
    monkeypatch.setenv("GAMEKILN_TOOLCHAIN_SOURCES", "npm, debain")
    with pytest.raises(GamekilnError, match="'debain'"):
        find_godot()


def test_the_nearest_whole_template_is_used_and_a_replaced_one_noticed(bare_machine):
    for version in ("4.5.stable", "4.6.1.stable", "4.7.stable"):
        install_template(bare_machine, version, web_template(version))
    install_template(bare_machine, "4.6.2.stable", web_template()[:50])
    notes = []
    first = find_web_runtime(notes=notes.append)
    assert first.files["index.js"].read_bytes() == b"4.6.1.stable index.js"
    assert "4.6.2.stable" in notes[0]
    assert first.version == find_web_runtime().version == "4.6.1"
    receipt = first.files["index.js"].with_name("receipt.json")
    receipt.write_bytes(receipt.read_bytes().replace(b'"version"', b'"unknown"'))  # As the first release wrote it.
    assert find_web_runtime().version == "4.6.1"

    install_template(bare_machine, "4.6.1.stable", web_template("my own build"))
    assert find_web_runtime().digest != first.digest


def test_a_runtime_edited_through_a_link_is_repaired(bare_machine):
    install_template(bare_machine, "4.6.stable", web_template())
    os.link(find_web_runtime().files["index.js"], bare_machine / "index.js")
    (bare_machine / "index.js").write_bytes(b"edited in a build folder")
    assert find_web_runtime().files["index.js"].read_bytes() == b"stock index.js"


def test_a_home_that_cannot_be_written_is_explained(bare_machine):
    home.home().write_bytes(b"a file, where a folder should be")
    with pytest.raises(GamekilnError, match="set GAMEKILN_HOME"):
        find_web_runtime()


@pytest.mark.parametrize(
    ("system", "settings", "expected"),
    [
        ("linux", {}, ".cache/gamekiln"),
        ("linux", {"XDG_CACHE_HOME": "elsewhere"}, "elsewhere/gamekiln"),
        ("darwin", {}, "Library/Caches/gamekiln"),
        ("darwin", {"XDG_CACHE_HOME": "elsewhere"}, "Library/Caches/gamekiln"),
        ("win32", {"LOCALAPPDATA": "Local"}, "Local/gamekiln"),
    ],
)
def test_the_home_is_where_the_first_release_had_it(bare_machine, monkeypatch, system, settings, expected):
    (bare_machine / expected).mkdir(parents=True)
    monkeypatch.delenv("GAMEKILN_HOME")
    for name, folder in settings.items():
        monkeypatch.setenv(name, str(bare_machine / folder))
    rules = {"linux": Unix, "darwin": MacOS, "win32": Windows}[system]
    monkeypatch.setattr("platformdirs.windows.get_win_folder", lambda _: os.environ["LOCALAPPDATA"])
    monkeypatch.setattr("platformdirs.PlatformDirs", rules)
    monkeypatch.setattr(home, "sys", SimpleNamespace(platform=system))
    assert home.home() == bare_machine / expected
