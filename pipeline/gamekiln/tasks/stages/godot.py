"""One level's files, or all the rest of the Godot project."""

from gamekiln.engine.own_code import own_files
from gamekiln.engine.project import level_files, shared_files
from gamekiln.graph.locate import miscased_paths
from gamekiln.kits.registry import kit_of
from gamekiln.system.files import Outputs
from gamekiln.tasks.work import Work
from gamekiln.tasks.written import PROJECT


def run(work: Work) -> Outputs:
    game = work.game(as_input=False)
    scenes = kit_of(game).scenes()
    if work.part:
        work.depend_on(f"library:components:{game.kit}")
        level = next(level for level in game.levels if level.name == work.part)
        project = level_files(game, level, work.assets(), work.files, scenes)
    else:
        work.depend_on(f"library:game:{game.kit}")
        project = shared_files(game, work.assets(), work.files, scenes)
        work.diagnostics += miscased_paths(work.files)
    return {PROJECT + path: data for path, data in project.items()}


def read_sources(work: Work) -> None:
    own_files(work.game(), work.files)
