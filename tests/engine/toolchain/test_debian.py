"""The Debian source, with the real apt and dpkg against a tiny archive on loopback."""

import hashlib
import os
import shlex
import subprocess

import pytest

from gamekiln.engine.toolchain import debian, find_godot
from gamekiln.system.errors import GamekilnError
from gamekiln.web.serve import serving
from tests.engine.toolchain.stand_ins import godot_script, put_program

LOADER = b'#!/bin/sh\n[ "$1" = --library-path ] && [ -d "${2%%:*}" ] && shift 2 && exec "$@"\n'


def build_package(archive, name, relations, files):
    tree = archive.parent / name
    control = f"Package: {name}\nVersion: 1\nArchitecture: all\nMaintainer: none\n{relations}Description: test\n"
    for path, data in {"DEBIAN/control": control.encode(), **files}.items():
        put_program(tree / path, data)
    package = archive / f"{name}.deb"
    subprocess.run(["dpkg-deb", "--build", "--nocheck", tree, package], check=True, capture_output=True)
    data = package.read_bytes()
    return f"{control}Filename: {package.name}\nSize: {len(data)}\nSHA256: {hashlib.sha256(data).hexdigest()}\n\n"


@pytest.fixture
def archive(bare_machine, monkeypatch):
    """Only `sid` exists in it, and it has no signature."""
    monkeypatch.setenv("PATH", "/usr/bin:/bin:/usr/sbin")
    monkeypatch.setenv("GAMEKILN_TOOLCHAIN_SOURCES", "debian")
    monkeypatch.setattr("gamekiln.engine.toolchain.godot._PROGRAM_NAMES", ())
    top = bare_machine.parent / "archive"
    top.mkdir()
    engine = {"usr/bin/godot": godot_script("4.7.stable.debian")}
    index = build_package(top, "godot", "Depends: libc6\nRecommends: extra\n", engine)
    index += build_package(top, "libc6", "", {"usr/lib/any-linux-gnu/ld-linux.so.2": LOADER})
    index += build_package(top, "extra", "", {"usr/bin/extra": b""})
    put_program(top / "dists/sid/main/binary-all/Packages", index.encode())
    checksum = f" {hashlib.sha256(index.encode()).hexdigest()} {len(index)} main/binary-all/Packages\n"
    head = "Suite: sid\nDate: Sat, 01 Jan 2000 00:00:00 UTC\nArchitectures: all\nComponents: main\nSHA256:\n"
    put_program(top / "dists/sid/Release", (head + checksum).encode())
    with serving(top) as url:
        monkeypatch.setattr(debian, "system_mirror", lambda _: url)
        yield


def configure_apt(user_home, monkeypatch, text):
    (user_home / "apt.conf").write_text('Acquire::http::Proxy::127.0.0.1 "DIRECT";\n' + text, encoding="utf-8")
    monkeypatch.setenv("APT_CONFIG", str(user_home / "apt.conf"))


def test_the_package_and_its_libraries_are_unpacked_without_running_the_systems_hooks(
    archive, bare_machine, monkeypatch
):
    hook = f"touch {shlex.quote(str(bare_machine.parent / 'hook ran'))}"
    trusting = 'Acquire::AllowInsecureRepositories "true";\nAPT::Get::AllowUnauthenticated "true";\n'
    configure_apt(bare_machine, monkeypatch, trusting + f'APT::Update::Post-Invoke {{"{hook}";}};\n')
    godot = find_godot()
    assert (godot.version, godot.origin) == ("4.7.stable.debian", "Debian's package in sid")
    assert godot.command[0].endswith("ld-linux.so.2")
    assert not os.path.exists(godot.program.replace("bin/godot", "bin/extra"))
    assert not (bare_machine.parent / "hook ran").exists()


def test_an_archive_that_debian_did_not_sign_is_refused(archive, bare_machine, monkeypatch):
    configure_apt(bare_machine, monkeypatch, "")
    with pytest.raises(GamekilnError, match="not signed"):
        find_godot()
