"""brief.json -> a graph."""

from gamekiln.design.origin import ASSEMBLED, BRIEF, design_for, is_designed
from gamekiln.system.files import Outputs
from gamekiln.tasks.work import Work


def run(work: Work) -> Outputs:
    if not is_designed(work.files):
        return {}
    from gamekiln.design.brief_file import read_brief
    from gamekiln.design.folder import assemble
    from gamekiln.graph.tidy import tidy
    from gamekiln.kits.design import FINISHED

    brief = read_brief(work.files)
    work.depend_on(f"library:components:{design_for(dict(brief)).kit}")
    assembly = assemble(brief, work.option("layer", FINISHED))
    work.notes += [f"{BRIEF}: {note}" for note in assembly.notes]
    return {ASSEMBLED: tidy(assembly.graph).encode()}
