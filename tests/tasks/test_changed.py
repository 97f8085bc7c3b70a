"""Which games a change touches."""

import json
import subprocess

import pytest

from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.changed import changed_games
from tests.support.games import doit, gamekiln, small_graph, write_files, write_game
from tests.support.own_tasks import ONE_COIN, dodo, own_game, own_runs
from tests.tasks.test_property import SPINNER, tone


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "A change")


@pytest.fixture
def top(tmp_path):
    """A workspace below the top of its repository, on a branch from main."""
    top = write_files(
        tmp_path / "repo/studio", {"dodo.py": "", "sounds/ding.wav": tone(3), ".gamekiln-version": "0.1.0\n"}
    )
    write_game(top / "games/ant", small_graph(sounds={"ding": "../../sounds/ding.wav"}))
    write_game(top / "games/bée", files={"components/spinner.gd": SPINNER.format(1), "overrides.json": "{}"})
    git(top.parent, "init", "-b", "main")
    commit(top)
    git(top, "checkout", "-b", "work")
    return top


def names(top):
    return list(changed_games(top, "main").reasons)


def test_notes_change_nothing(top):
    write_files(top, {"games/ant/NOTES.md": "ideas", "games/bée/components/todo.txt": "spin", "README.md": "hello"})
    assert names(top) == []


@pytest.mark.parametrize("path", ["checks/jump.json", "replays/win.json", "sounds/dong.wav"])
def test_a_check_a_recording_and_what_a_checks_overrides_name(top, path):
    check = {"overrides": {"sounds": {"ding": "sounds/dong.wav"}}, "expect": ["score == 0"]}
    write_files(top / "games/ant", {"checks/sound.json": json.dumps(check), "sounds/dong.wav": tone(5)})
    commit(top)
    write_files(top / "games/ant", {"replays/notes.txt": "mine"})
    assert not changed_games(top, "HEAD").reasons
    write_files(top / "games/ant", {path: tone(6) if path.endswith(".wav") else "{}"})
    assert list(changed_games(top, "HEAD").reasons) == ["ant"]


def test_a_file_that_only_a_script_names(top):
    script = SPINNER.format(1) + '\nconst TEXT := "res://assets/lines.txt"\n'
    write_files(top / "games/bée", {"components/spinner.gd": script, "assets/lines.txt": "one"})
    commit(top)
    write_files(top / "games/bée", {"assets/lines.txt": "two"})
    assert list(changed_games(top, "HEAD").reasons) == ["bée"]


def test_a_shared_asset(top):
    write_files(top, {"sounds/ding.wav": tone(4)})
    assert gamekiln(top, "changed", "--since", "main").stdout == "ant\n"
    listed = json.loads(gamekiln(top / "games", "changed", "--since", "main", "--json").stdout)
    assert listed == [{"name": "ant", "reasons": ["studio/sounds/ding.wav changed"]}]


@pytest.mark.parametrize(
    ("path", "game"),
    [("sounds/ding.wav", "ant"), ("games/bée/components/spinner.gd", "bée"), ("games/bée/overrides.json", "bée")],
)
def test_a_deletion(top, path, game):
    (top / path).unlink()
    commit(top)
    assert changed_games(top, "main").reasons == {game: [f"studio/{path} was deleted"]}


def test_a_rename_and_a_new_game(top):
    git(top, "mv", "games/bée", "games/wasp")
    write_game(top / "games/cat")
    assert names(top) == ["cat", "wasp"]


def test_later_work_on_the_other_branch_does_not_count(top):
    git(top, "checkout", "main")
    write_game(top / "games/ant", small_graph(name="Newer"))
    commit(top)
    git(top, "checkout", "work")
    assert names(top) == []


def test_a_new_gamekiln_version_changes_all(top, monkeypatch):
    monkeypatch.setattr("gamekiln.tasks.changed.__version__", "9.0.0")
    assert names(top) == ["ant", "bée"]


def test_a_shallow_clone_gets_the_safe_answer(top, tmp_path):
    write_files(top, {"README.md": "hello"})
    commit(top)
    git(tmp_path, "clone", "--depth", "1", top.parent.as_uri(), "shallow")
    done = gamekiln(tmp_path / "shallow/studio", "changed", "--since", "origin/main")
    assert done.stdout.split() == ["ant", "bée"]
    assert "--unshallow" in done.stderr


@pytest.mark.parametrize("place", ["ignored", "outside"])
def test_a_game_with_an_input_that_git_cannot_see_always_counts(top, tmp_path, place):
    real = write_files(top / "private" if place == "ignored" else tmp_path, {"ding.wav": tone(3)}) / "ding.wav"
    (top / "sounds/ding.wav").unlink()
    (top / "sounds/ding.wav").symlink_to(real)
    write_files(top, {".gitignore": "private/\n*.log\n", "games/bée/play.log": ""})
    commit(top)
    why = "is ignored by git" if place == "ignored" else "lies outside the repository"
    assert changed_games(top, "HEAD").reasons == {
        "ant": [f"its inputs are not fully known: ../../sounds/ding.wav {why}"]
    }


def test_a_game_with_errors_counts_for_any_change_in_its_folder(top):
    write_files(top, {"games/ant/graph.json": '{"sounds": {"ding": "ding.wav"'})
    commit(top)
    write_files(top, {"games/bée/overrides.json": "{ }"})
    assert list(changed_games(top, "HEAD").reasons) == ["bée"]
    write_files(top, {"games/ant/art/new.png": "a picture"})
    assert changed_games(top, "HEAD").reasons["ant"][0].startswith("its inputs are not fully known")


def test_a_prompt_that_awaits_the_model_counts_for_any_change(top, monkeypatch):
    write_files(top, {"games/cat/prompt.txt": "a cat platformer"})
    commit(top)
    monkeypatch.setattr("gamekiln.design.folder.configured_server", lambda: "a server")
    assert changed_games(top, "HEAD").reasons == {}
    write_files(top, {"sounds/purr.wav": tone(1)})
    reason = "its inputs are not fully known: prompt.txt has not been made into a brief yet"
    assert changed_games(top, "HEAD").reasons == {"cat": [reason]}


def test_requirements_behind_a_link_change_all(top):
    (top / "requirements.txt").symlink_to(write_files(top.parent, {"pins.txt": "numpy"}) / "pins.txt")
    commit(top)
    write_files(top.parent, {"pins.txt": "numpy<3"})
    assert changed_games(top, "HEAD").reasons == {"ant": ["pins.txt changed"], "bée": ["pins.txt changed"]}


def test_a_git_that_fails_is_not_taken_for_no_change(top):
    (top.parent / ".git/index").write_bytes(b"damaged")
    with pytest.raises(GamekilnError, match="`git diff` failed"):
        names(top)


def test_a_mistyped_revision_is_an_error(top):
    with pytest.raises(GamekilnError, match="no revision 'mian'"):
        changed_games(top, "mian")


def test_the_page_folder(top):
    write_files(top, {"games/ant/page/img/logo.txt": "a"})
    assert names(top) == ["ant"]


def land(top):
    commit(top)
    git(top, "branch", "-f", "main")


@pytest.mark.parametrize("is_built", [False, True])
def test_a_games_own_tasks_are_followed_and_not_run(top, is_built):
    task = """
import sys
sys.path.insert(0, "../../tools")
import rows
def task_row():
    return {"file_dep": ["../../row.src"], "targets": ["art/row.src"], "actions": ["cp ../../row.src art"]}
"""
    game = own_game(top / "games/cat", task)
    write_files(
        top, {"row.src": ONE_COIN, "tools/rows.py": "", ".gitignore": "build/\nmade.txt\nran.log\n__pycache__/"}
    )
    if is_built:
        doit(game, "validate")
        own_runs(game)
    land(top)
    write_files(top, {"README.md": "hello", "sounds/ding.wav": tone(4)})
    assert names(top) == ["ant"]
    for path in ("row.src", "tools/rows.py", "games/cat/undeclared.txt"):
        land(top)
        write_files(top, {path: "# Changed"})
        assert names(top) == ["cat"], path
    assert own_runs(game) == [] and (game / "build").exists() == is_built


@pytest.mark.parametrize(
    ("fields", "without_a_change"),
    [('"targets": ["overrides.json"], "file_dep": ["dodo.py"]', []), ('"targets": ["overrides.json"]', ["cat"])],
)
def test_a_game_counts_when_its_tasks_leave_its_inputs_unknown(top, fields, without_a_change):
    write_game(
        top / "games/cat", files={"dodo.py": dodo(f'def task_t():\n    return {{{fields}, "actions": ["true"]}}\n')}
    )
    land(top)
    assert names(top) == without_a_change
    write_files(top, {"README.md": "hello"})
    assert names(top) == ["cat"]


def test_a_workspaces_task_counts_for_the_game_that_reads_its_target(top):
    task = """
import os
os.listdir("games")
def task_ding():
    return {"file_dep": ["ding.src"], "targets": ["sounds/ding.wav"], "actions": ["false"]}
"""
    write_files(top, {"dodo.py": dodo(task), "ding.src": "1"})
    land(top)
    write_files(top, {"ding.src": "2", "games/bée/NOTES.md": "ideas"})
    assert names(top) == ["ant"]
    write_game(top / "games/cat")
    assert names(top) == ["ant", "bée", "cat"]


def test_a_dodo_with_settings_and_no_task_is_not_taken_for_a_broken_one(top):
    settings = dodo('DOIT_CONFIG = {"verbosity": 1}\n')
    write_files(top, {"games/ant/dodo.py": settings, "games/no game/dodo.py": settings})
    land(top)
    write_files(top, {"README.md": "hello"})
    assert names(top) == []
