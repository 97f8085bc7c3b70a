"""The engine's files, or the pack and its page."""

from gamekiln.graph.skin import SMALL_ICON
from gamekiln.system.files import Outputs
from gamekiln.tasks.packs import game_pack
from gamekiln.tasks.tools import web_runtime_for
from gamekiln.tasks.work import Work
from gamekiln.web import own_page
from gamekiln.web.export import page_files


def run(work: Work) -> Outputs:
    runtime = web_runtime_for(work)
    if work.part:
        work.notes += filter(None, [runtime.notice])
        work.copies = {f"web/{name}": (path, runtime.hashes[name]) for name, path in runtime.files.items()}
        return {}
    icon = work.assets().get(SMALL_ICON)
    page = page_files(work.game(as_input=False), work.files, game_pack(work), runtime, icon)
    return {f"web/{name}": data for name, data in page.items()}


def read_sources(work: Work) -> None:
    own_page.extra_names(work.files)
