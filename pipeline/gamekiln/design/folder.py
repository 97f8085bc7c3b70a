"""The graph of any game folder, hand-written or designed, found without writing a file or calling a model."""

from typing import NamedTuple

from gamekiln.design.brief_file import parse_brief, read_brief
from gamekiln.design.model.server import configured_server
from gamekiln.design.origin import ASSEMBLED, BRIEF, GRAPH, PROMPT, design_for, is_designed, traced
from gamekiln.design.owned import fitted_text, overrides_in
from gamekiln.design.redesign import Designer, designer_for, update_brief
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.graph.model import Validation
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.tidy import tidy
from gamekiln.kits.design import FINISHED, Assembly, Fields, StoredBrief
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs
from gamekiln.validation.validate import validate, validate_data


class Source(NamedTuple):
    name: str
    text: bytes | None
    """None if the file of that name is to be read."""


def graph_of(files: Files) -> Source:
    return _next_sources(files)[0]


def assembled_graph(files: Files) -> Fields:
    """The brief's own graph, which knows nothing of the user's levels."""
    return assemble(_next_brief(files)[0]).graph


def assemble(brief: StoredBrief, layer: int = FINISHED) -> Assembly:
    return design_for(dict(brief)).assemble(brief, layer, validate_data)


def source_from(brief: StoredBrief, overrides: bytes = b"") -> Source:
    return Source(ASSEMBLED, fitted_text(tidy(assemble(brief).graph).encode(), overrides))


def validate_game(files: Files, run_generators: bool = False) -> Validation:
    try:
        (name, text), patch_texts = _next_sources(files)
    except DiagnosticError as problem:
        return Validation(None, problem.diagnostics)
    except GamekilnError as problem:
        file = PROMPT if files.kind(PROMPT) == "file" else BRIEF
        return Validation(None, [Diagnostic("error", "E_BUILD", "", problem.message, problem.hint, file, 1, 1)])
    game, found = validate(files, name, graph_text=text, patch_texts=patch_texts, run_generators=run_generators)
    return Validation(game, traced(files, found))


def _next_sources(files: Files) -> tuple[Source, Outputs]:
    if not is_designed(files):
        return Source(GRAPH, None), {}
    brief, patch_texts = _next_brief(files)
    return source_from(brief, patch_texts.get(OVERRIDES) or overrides_in(files)), patch_texts


def _next_brief(files: Files) -> tuple[StoredBrief, Outputs]:
    """The brief that the next build will use, and its overrides if that build will change them."""
    saved = update_brief(files, _free_designer).sources if files.kind(PROMPT) != "absent" else {}
    brief = parse_brief(saved[BRIEF], files) if BRIEF in saved else read_brief(files)
    return brief, {name: data for name, data in saved.items() if name == OVERRIDES}


def _free_designer() -> Designer:
    if configured_server():
        raise GamekilnError(f"{PROMPT} has not been made into a brief yet", "run `doit brief`, which asks the model")
    return designer_for(None)
