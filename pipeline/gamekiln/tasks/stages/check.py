"""One file in checks/. The stage's own task only clears away what is left of checks that have gone."""

from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.system.files import CHECKS, Outputs
from gamekiln.tasks.work import Work


def run(work: Work) -> Outputs:
    if not work.part:
        work.files.names(CHECKS, ".json")
        return {}
    from gamekiln.tasks.checking import run_one

    try:
        return run_one(work)
    except DiagnosticError as problem:  # Returning lets an earlier failure's replay and picture go.
        work.diagnostics += problem.diagnostics
        return {}


def read_sources(work: Work) -> None:
    """Those of all the checks: the files that their overrides name, and the recordings that answer their questions."""
    if work.files.names(CHECKS, ".json"):
        from gamekiln.design.folder import graph_of
        from gamekiln.validation.inputs import trace_tests

        trace_tests(work.files, *graph_of(work.files))
