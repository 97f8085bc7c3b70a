"""Making a designed game's level the user's own before it is edited, and asking before work is given up."""

from gamekiln.design.folder import assembled_graph
from gamekiln.design.owned import FIRST, in_a_list, levels_of, own_levels
from gamekiln.graph.patches import OVERRIDES
from gamekiln.studio.guard import Body, Refusal
from gamekiln.studio.sources import PendingFiles, Sources, Stored, Written
from gamekiln.system.files import Outputs

_ASKS = 428
"""The status at which the page shows the message as a question, with the hint on its button."""


class Question(Refusal):
    def __init__(self, text: str, yes: str) -> None:
        super().__init__(_ASKS, text, yes)


def ask(wish: Body, text: str, yes: str) -> None:
    """Returns once the user has agreed: the page then sends the same edit again."""
    if not wish.confirmed:
        raise Question(text, yes)


def own(sources: Sources, *levels: str, as_list: bool = False) -> Sources:
    """The sources with these levels, or else all, whole in overrides.json. That is written with the next `store`."""
    if sources.is_hand_written:
        return sources
    graph = assembled_graph(sources.files)
    names = [*levels, *[FIRST] * as_list] if levels else list(levels_of(graph))
    data = own_levels(sources.files, graph, sources.read(OVERRIDES) or b"", names)
    return _Owning(sources, {OVERRIDES: in_a_list(data) if as_list else data})


class _Owning(Sources):
    def __init__(self, stored: Sources, pending: Outputs) -> None:
        super().__init__(stored.files.root, stored.top)
        self.files = PendingFiles(stored.files.root, pending)
        self._stored, self._pending, self.account = stored, pending, stored.account

    def must_be_as_seen(self, *names: str) -> None:
        self._stored.must_be_as_seen(*names)

    def store(self, written: Written, target: str = "") -> Stored:
        self._stored.open(OVERRIDES)
        return self._stored.store({**written, **self._pending, **written}, target)
