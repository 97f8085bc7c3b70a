import pytest
from starlette.responses import PlainTextResponse

from gamekiln.system.errors import GamekilnError
from gamekiln.web import hosting
from gamekiln.web.export import build_id
from gamekiln.web.serve import serving
from tests.support.packs import write_files
from tests.support.watching import fetch


def test_only_the_build_is_served_and_only_to_its_own_site(tmp_path):
    write_files(tmp_path, {"web/index.html": "game", "graph.json": "source"})
    with serving(tmp_path / "web") as url:
        assert fetch(url) == fetch(url, Host="localhost:9", Origin="http://localhost:9") == (200, b"game")
        for path in ("/../graph.json", "/%2e%2e/graph.json", "/..%2fgraph.json", f"/{tmp_path}/graph.json"):
            assert fetch(url, path)[0] == 404
        for host in ("other.test", "127.0.0.1.other.test", "other.test@localhost", "192.0.2.1", "[", ""):
            assert fetch(url, Host=host)[0] == 403
        for origin in ("http://other.test", "null", "http://127.0.0.1:1"):
            assert fetch(url, Origin=origin)[0] == 403


def test_a_shared_server_answers_to_addresses_but_not_to_foreign_names():
    guarded = hosting.SameSiteOnly(PlainTextResponse("game"), "0.0.0.0")
    assert guarded._is_ours("192.0.2.1:8060")
    assert not guarded._is_ours("other.test:8060")


def test_another_pack_can_play_in_place_of_the_built_one(site, tmp_path):
    write_files(tmp_path, {name: site[name] for name in ("index.html", "index.pck")})
    with serving(tmp_path, pack=b"a replay") as url:
        assert f"index.pck?v={build_id(b'a replay')}".encode() in fetch(url)[1]
        assert fetch(url, "/index.pck?v=1") == (200, b"a replay")


def test_a_taken_default_port_is_passed_over_but_a_chosen_one_is_an_error(monkeypatch):
    with hosting.listen(None, 0) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(hosting, "DEFAULT_PORT", port)
        with hosting.listen(None, None) as other:
            assert other.getsockname()[0] == "127.0.0.1"
            assert other.getsockname()[1] != port
        with pytest.raises(GamekilnError, match=f"cannot use port {port}: it is already in use"):
            hosting.listen(None, port)
    with pytest.raises(GamekilnError, match="not a port number"):
        hosting.listen(None, 70000)
