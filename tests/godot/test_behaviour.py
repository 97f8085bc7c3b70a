"""Runs the GDScript cases in godot/tests/cases in one start of the real engine, and reports each."""

import re

import pytest

from gamekiln.engine.addon import addon_files, class_cache, extra_files
from gamekiln.engine.process import run_godot
from gamekiln.engine.toolchain import find_godot
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.system.bundled import ADDON

PROJECT = ADDON.parent.parent
CASES = [
    f"{script.stem}.{name}"
    for script in sorted((PROJECT / "tests" / "cases").glob("*.gd"))
    for name in re.findall(r"^func (test_\w+)", script.read_text(encoding="utf-8"), re.MULTILINE)
]
TROUBLE = re.compile(r"^(FAIL|SCRIPT ERROR|ERROR|WARNING)", re.MULTILINE)


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """What the engine printed during each case, and under "start" and "end" before and after them."""
    folder = tmp_path_factory.mktemp("project")
    paths = [PROJECT / "project.godot", *(PROJECT / "tests").rglob("*.*")]
    files = {path.relative_to(PROJECT).as_posix(): path.read_bytes() for path in paths}
    files |= addon_files("action")
    files |= extra_files(["bots", "live"], files)
    files[".godot/global_script_class_cache.cfg"] = class_cache(files)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    finished = run_godot(find_godot().command, ["--path", str(folder), "--quit-after", "2"], timeout=120)
    parts = re.split(r"^CASE (\S+)$", "CASE start\n" + finished.log, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


@pytest.mark.parametrize("case", ["start", *CASES, "end"])
def test_case(logs, case):
    assert case in logs, f"It never ran. The engine's last words: {list(logs.values())[-1][:2000]}"
    if TROUBLE.search(logs[case]):
        pytest.fail(logs[case][:3000], pytrace=False)


def test_every_component_has_a_case():
    cases = "".join(path.read_text(encoding="utf-8") for path in (PROJECT / "tests").rglob("*.gd"))
    untested = {name for name in load_manifest("action") if f'"{name}"' not in cases}
    assert untested <= {"Animator", "Juice"}  # Those two only present.
