"""The shared cache, in a folder and in a real S3 server."""

import json
import shutil
import socket
import subprocess
import time

import pytest

from gamekiln.system.files import digest
from gamekiln.tasks import cache
from gamekiln.tasks.session import Session
from tests.support import conda
from tests.support.games import doit, drawn_graph, gamekiln, snapshot, start_doit, write_game


@pytest.fixture(scope="module")
def warm(tmp_path_factory):
    """A cache that two processes filled at once, and one of their games."""
    top = tmp_path_factory.mktemp("warm")
    writers = [
        start_doit(write_game(top / name, drawn_graph()), env={"GAMEKILN_CACHE": str(top / "cache")}) for name in "ab"
    ]
    for writer in writers:
        assert "warning" not in writer.communicate()[0]
        assert writer.returncode == 0
    return top


@pytest.fixture
def store(warm, tmp_path, monkeypatch):
    monkeypatch.setenv("GAMEKILN_CACHE", str(tmp_path / "cache"))
    return shutil.copytree(warm / "cache", tmp_path / "cache")


def build(folder, graph=None):
    result = Session(write_game(folder, graph or drawn_graph())).run(["web", "smoke"])
    assert result.ok, result.diagnostics
    return result


def computed(result):
    return {outcome.task for outcome in result.ran if outcome.status == "made" and not outcome.idle} - {"web:engine"}


def notes(result):
    return "\n".join(note for outcome in result.ran for note in outcome.notes)


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def test_a_fresh_clone_computes_nothing(store, warm, tmp_path):
    assert computed(build(tmp_path / "clone")) == set()
    assert snapshot(tmp_path / "clone") == snapshot(warm / "a")


def test_a_reverted_edit_is_restored(store, tmp_path):
    assert "godot" in computed(build(tmp_path / "game", drawn_graph() | {"name": "Edited"}))
    reverted = build(tmp_path / "game")
    assert computed(reverted) == set()
    assert {"godot", "web", "smoke"} <= {outcome.task for outcome in reverted.ran}


def test_damage_costs_a_warning_and_is_mended(store, warm, tmp_path):
    for path in files_in(store)[::3]:
        path.write_bytes(path.read_bytes()[:-1] + b"\xff")
    assert "damaged" in notes(build(tmp_path / "clone"))
    assert snapshot(tmp_path / "clone") == snapshot(warm / "a")
    assert computed(build(tmp_path / "second")) == set()


@pytest.mark.parametrize("path", ["../escaped", "assets/sounds/../../../escaped", "godot/escaped"])
def test_an_entry_cannot_write_outside_its_stages_folder(store, tmp_path, path):
    (trace,) = [
        file for file in files_in(store / "traces") if "assets/sounds/coin.wav" in json.loads(file.read_bytes())[1]
    ]
    inputs, outputs, warnings = json.loads(trace.read_bytes())
    altered = json.dumps([inputs, {path: outputs["assets/sounds/coin.wav"]}, warnings]).encode()
    trace.unlink()
    trace.with_name(digest(altered)).write_bytes(altered)
    assert computed(build(tmp_path / "clone")) == {"sfx:coin"}
    assert list(tmp_path.rglob("escaped")) == []


def test_read_only(store, tmp_path, monkeypatch):
    monkeypatch.setenv("GAMEKILN_CACHE_READ_ONLY", "1")
    before = files_in(store)
    assert computed(build(tmp_path / "game", drawn_graph() | {"name": "Edited"})) == {
        "validate",
        "godot",
        "web",
        "smoke",
    }
    assert files_in(store) == before


def test_pruning_leaves_whole_entries_and_other_files(store, tmp_path):
    (store / "blobs/notes.txt").write_bytes(b"not ours")
    gamekiln(tmp_path, "cache", "prune", "--to", "200kB")
    assert 0 < sum(path.stat().st_size for path in files_in(store)) - len(b"not ours") <= 200_000
    assert (store / "blobs/notes.txt").exists()
    assert "damaged" not in notes(build(tmp_path / "clone"))


def test_a_folder_that_cannot_be_used_costs_one_warning(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("GAMEKILN_CACHE", str(tmp_path / "a file"))
    assert notes(build(tmp_path / "game")).count("without the shared cache") == 1


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def s3_settings(port):
    keys = {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_EC2_METADATA_DISABLED": "true"}
    return keys | {"GAMEKILN_CACHE": "s3://kiln/cache", "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}"}


@pytest.fixture
def s3(tmp_path, monkeypatch):
    import s3fs

    flags = [f"-{service}.port{kind}" for service in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    ports = free_ports(len(flags))
    identity = {"name": "test", "credentials": [{"accessKey": "test", "secretKey": "test"}], "actions": ["Admin"]}
    (tmp_path / "s3.json").write_text(json.dumps({"identities": [identity]}), encoding="utf-8")
    command = [
        conda.seaweedfs(),
        "server",
        "-s3",
        "-s3.config=s3.json",
        "-ip=127.0.0.1",
        "-ip.bind=127.0.0.1",
        "-dir=.",
    ]
    command += ["-master.volumeSizeLimitMB=64", *(f"{flag}={port}" for flag, port in zip(flags, ports, strict=True))]
    settings = s3_settings(ports[0])
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 120
            while True:
                try:
                    socket.create_connection(("127.0.0.1", ports[0])).close()
                    # The port opens before the server has a volume to write to.
                    store = s3fs.S3FileSystem(skip_instance_cache=True)
                    store.makedirs("kiln", exist_ok=True)
                    store.pipe("kiln/ready", b"x" * 100_000)
                    store.rm("kiln/ready")
                    break
                except OSError:
                    assert server.poll() is None and time.monotonic() < deadline
                    time.sleep(0.2)
            yield settings
        finally:
            server.kill()


def test_a_real_s3_server(s3, warm, tmp_path):
    assert "warning" not in doit(write_game(tmp_path / "first", drawn_graph()))
    assert computed(build(tmp_path / "clone")) == set()
    assert snapshot(tmp_path / "clone") == snapshot(warm / "a")
    removed, kept = cache.prune(s3["GAMEKILN_CACHE"], 100_000)
    assert removed > 0
    assert cache.prune(s3["GAMEKILN_CACHE"], 100_000) == (0, kept)


def test_an_s3_server_that_is_down_costs_one_warning(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        output = doit(write_game(tmp_path), "godot", env=s3_settings(closed.getsockname()[1]))
    assert output.count("without the shared cache") == 1
