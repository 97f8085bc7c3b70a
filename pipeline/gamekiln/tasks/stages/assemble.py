"""brief.json -> a graph."""

from gamekiln.design.origin import ASSEMBLED, BRIEF, is_designed
from gamekiln.system.files import Outputs
from gamekiln.tasks.work import Work


def run(work: Work) -> Outputs:
    if not is_designed(work.files):
        return {}
    from gamekiln.design.assemble import assemble
    from gamekiln.design.brief_file import read_brief
    from gamekiln.design.layers import FINISHED
    from gamekiln.graph.tidy import tidy

    work.depend_on("library:kits/action/components")
    brief = read_brief(work.files)
    assembly = assemble(brief, brief.seed, work.option("layer", FINISHED), brief.layout)
    work.notes += [f"{BRIEF}: {note}" for note in assembly.notes]
    return {ASSEMBLED: tidy(assembly.graph).encode()}
