import pytest


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """An empty home in an awkward place, no Godot anywhere, and no source but the one that a test sets up."""
    home = tmp_path / "zoë's home"
    tools = tmp_path / "tools"
    for folder in (home, tools):
        folder.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", str(tools))
    monkeypatch.setenv("GAMEKILN_HOME", str(home / "gamekiln"))
    monkeypatch.setenv("GAMEKILN_TOOLCHAIN_SOURCES", "npm")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("GODOT_BIN", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    return home
