import pytest

from gamekiln.engine.toolchain import find_web_runtime
from gamekiln.system.files import Files
from gamekiln.web.export import page_files
from tests.support.games import drawn_graph
from tests.support.packs import build

TITLE = '</title><script>$title & "Zoë\'s" 夜</script>'


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Every file of a web build, for a game whose name would do harm as markup."""
    built = build(drawn_graph() | {"name": TITLE}, tmp_path_factory.mktemp("site"), art=True)
    runtime = find_web_runtime()
    engine = {name: path.read_bytes() for name, path in runtime.files.items()}
    return page_files(built.game, Files(built.folder), built.pack.read_bytes(), runtime) | engine
