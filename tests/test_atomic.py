"""Renames wait for a reader on Windows, whose refusal is acted out here."""

import ast
import errno
import os

import pytest

from gamekiln.system import atomic
from gamekiln.system.bundled import PACKAGE


def refuse(monkeypatch, times, code=errno.EACCES, winerror=None):
    """Fail the next renames. Returns the pauses taken, none of which takes any time."""
    pauses, real = [], os.replace

    def replace(source, target):
        if len(pauses) >= times:
            return real(source, target)
        error = OSError(code, os.strerror(code))
        error.winerror = winerror
        raise error

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(atomic.time, "sleep", pauses.append)
    return pauses


@pytest.mark.parametrize("winerror", [5, 32])
def test_a_reader_is_waited_for(tmp_path, monkeypatch, winerror):
    pauses = refuse(monkeypatch, 60, winerror=winerror)
    atomic.write_atomic(tmp_path / "a/file", b"new")
    pauses.clear()
    atomic.rename(tmp_path / "a", tmp_path / "b")
    assert len(pauses) == 60 and (tmp_path / "b/file").read_bytes() == b"new"


@pytest.mark.parametrize(("winerror", "seconds"), [(5, 2), (None, 0)])
def test_a_lasting_refusal_is_raised_and_keeps_the_old_file(tmp_path, monkeypatch, winerror, seconds):
    (tmp_path / "file").write_bytes(b"old")
    pauses = refuse(monkeypatch, 10_000, winerror=winerror)
    with pytest.raises(PermissionError):
        atomic.write_atomic(tmp_path / "file", b"new")
    assert sum(pauses) == pytest.approx(seconds)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_folder_is_moved_to_another_disk(tmp_path, monkeypatch):
    atomic.write_atomic(tmp_path / "a/file", b"mine")
    refuse(monkeypatch, 1, errno.EXDEV)
    atomic.move(tmp_path / "a", tmp_path / "b")
    assert os.listdir(tmp_path) == ["b"] and (tmp_path / "b/file").read_bytes() == b"mine"


def test_every_rename_goes_through_one_place():
    def renames(node):
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        is_path_replace = called.endswith(".replace") and len(node.args) == 1 and not node.keywords
        return is_path_replace or called in ("os.replace", "os.renames", "shutil.move") or called.endswith(".rename")

    found = {path.name for path in PACKAGE.rglob("*.py") if any(map(renames, ast.walk(ast.parse(path.read_bytes()))))}
    assert found == {"atomic.py"}, "use rename or move from gamekiln.system.atomic"
