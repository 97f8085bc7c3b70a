import io
import time
import zipfile

import pytest

from gamekiln.system.errors import GamekilnError
from gamekiln.web.share import itch_target, itch_zip, single_file, upload
from tests.engine.toolchain.stand_ins import put_program


@pytest.fixture
def small_site(site):
    return site | {"index.wasm": b"wasm"}


def test_the_zip_holds_the_site_and_the_licence(small_site):
    archive = zipfile.ZipFile(io.BytesIO(itch_zip(small_site)))
    assert archive.namelist() == sorted(small_site)
    assert b"Godot Engine contributors" in archive.read("LICENSES.txt")
    assert b"addons/gamekiln/live" not in archive.read("index.pck")
    assert b"WebSocket" not in archive.read("index.html")


@pytest.mark.parametrize("pack_up", [itch_zip, single_file])
def test_the_bytes_do_not_depend_on_the_time_or_on_order(small_site, monkeypatch, pack_up):
    first = pack_up(small_site)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert pack_up(dict(reversed(small_site.items()))) == first


@pytest.mark.parametrize(
    ("typed", "target"),
    [("me/fox", "me/fox:html5"), ("me/fox:beta", "me/fox:beta"), (" https://me.itch.io/a-fox/", "me/a-fox:html5")],
)
def test_a_target_is_read_as_people_write_it(typed, target):
    assert itch_target(typed) == target


@pytest.mark.parametrize("typed", ["fox", "--help/fox", "me/fox & more", ""])
def test_what_is_not_a_target_is_refused(typed):
    with pytest.raises(GamekilnError, match="USER/GAME"):
        itch_target(typed)


def test_upload_goes_through_butler(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GamekilnError, match="not on PATH"):
        upload(tmp_path / "my game.zip", "me/fox")

    put_program(tmp_path / "butler", b'#!/bin/sh\nprintf "%s\\n" "$@" > "$0.log"\n[ "$3" = me/fox:html5 ]\n')
    upload(tmp_path / "my game.zip", "me/fox")
    asked = (tmp_path / "butler.log").read_text(encoding="utf-8").splitlines()
    assert asked == ["push", str(tmp_path / "my game.zip"), "me/fox:html5"]
    with pytest.raises(GamekilnError, match="could not upload"):
        upload(tmp_path / "my game.zip", "me/other")
