from types import SimpleNamespace

import segno

from gamekiln.live import watch


def adapter(name, *addresses):
    return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address) for address in addresses])


def test_a_shared_server_prints_a_qr_code_of_its_address_on_the_real_network(monkeypatch, capsys, tmp_path):
    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "192.0.2.1"),
        adapter("wlan0", "192.0.2.7", ("::1", 0, 0)),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    watch.announce(SimpleNamespace(folder=tmp_path), SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8060)))
    local, shared, *picture = capsys.readouterr().out.splitlines()
    assert "http://127.0.0.1:8060/" in local
    assert shared.endswith("http://192.0.2.7:8060/ or http://192.0.2.1:8060/")
    dark = [[cell not in lit for cell in line] for line in picture for lit in ("█▀", "█▄")]
    modules = [list(map(bool, row)) for row in segno.make_qr("http://192.0.2.7:8060/").matrix]
    assert [row[2:-2] for row in dark[2 : 2 + len(modules)]] == modules
