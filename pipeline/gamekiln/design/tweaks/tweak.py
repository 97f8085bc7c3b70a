"""Changes a game with words: all that was understood, or nothing."""

from pathlib import Path
from typing import NamedTuple

from gamekiln.design.model.server import PREFIX, Server, configured_server
from gamekiln.design.origin import design_for
from gamekiln.design.redesign import LONGEST_PROMPT
from gamekiln.design.tweaks.draft import Draft, differences, new_findings, size_of
from gamekiln.design.tweaks.history import Difference, history, record
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.suggest import did_you_mean, quote
from gamekiln.system.errors import GamekilnError


class Tweaked(NamedTuple):
    differences: list[Difference]
    notes: list[str]

    def lines(self) -> list[str]:
        return [*(map(str, self.differences) if self.differences else ["nothing changed"]), *self.notes]


def tweak(folder: Path, text: str, entity: str | None = None) -> Tweaked:
    """The model is asked only about a request that the built-in reader does not wholly understand."""
    before = _sound_draft(folder, text)
    if entity is not None:
        if (known := before.tweaks.entity_named(before, entity)) is None:
            raise GamekilnError(f"this game has no entity {quote(entity)}", did_you_mean(entity, before.game.entities))
        entity = known
    after = revise(before, text, entity or "", configured_server())
    return _saved(folder, text, entity, before, after)


def creative_pass(folder: Path, wish: str = "") -> Tweaked:
    from gamekiln.design.model.patcher import ask_for_patch

    if (server := configured_server()) is None:
        raise GamekilnError("a creative pass needs a language model", f"set {PREFIX}BASE_URL and {PREFIX}MODEL")
    before = _sound_draft(folder, wish)
    after = ask_for_patch(server, before, wish, creative=True).value
    return _saved(folder, f"creative pass: {wish}".rstrip(": "), None, before, after)


def revise(before: Draft, text: str, entity: str, server: Server | None) -> Draft:
    patch, unread = before.tweaks.read(before, text, entity)
    edits = size_of(patch)
    if server and (unread or not edits) and text.strip():
        from gamekiln.design.model.patcher import ask_for_patch

        return ask_for_patch(server, before, text, entity).value
    if not edits:
        *some, last = (f'"{each}"' for each in design_for({"genre": before.game.genre}).requests)
        examples = f"try {', '.join(some)} or {last}"
        hint = f"{examples}; for the rest edit {OVERRIDES}, or set {PREFIX}BASE_URL to a language model"
        raise GamekilnError(f"the request {quote(text)} was not understood, so nothing changed", hint)
    after = before.copy()
    refusals = before.tweaks.apply(after, patch, entity)
    if len(refusals) == edits:
        raise GamekilnError(f"{refusals[0].message}, so nothing changed", refusals[0].hint)
    after.notes += [f"left out: {each.message}" + f" ({each.hint})" * bool(each.hint) for each in refusals]
    after.notes += [f"not understood, so left out: {quote(clause)}" for clause in unread]
    return after


def _sound_draft(folder: Path, text: str) -> Draft:
    if len(text) > LONGEST_PROMPT:
        raise GamekilnError(f"the request is longer than the limit of {LONGEST_PROMPT} characters", "shorten it")
    history(folder)
    try:
        draft = Draft.of(folder)
        assert draft.tweaks
    except DiagnosticError as problem:
        raise _refusal("the game has an error", problem.diagnostics) from None
    return draft


def _saved(folder: Path, text: str, entity: str | None, before: Draft, after: Draft) -> Tweaked:
    found = new_findings(before, after)
    # A designed game's levels are not the user's to mend, so there the audit's doubts count too.
    if fatal := [each for each in found if each.severity == "error" or (after.brief and each.code == "W_UNREACHABLE")]:
        is_theirs = after.brief and fatal[0].code.endswith("_UNREACHABLE") and before.own_levels()
        raise _refusal(
            "a level that you made could no longer be won" if is_theirs else "that would break the game", fatal
        )
    if changes := differences(before, after):
        record(folder, text, entity, changes, before.before, after.texts)
    return Tweaked(changes, list(dict.fromkeys([*after.notes, *(f"warning: {each.message}" for each in found)])))


def _refusal(why: str, found: list[Diagnostic]) -> GamekilnError:
    first = min(found, key=lambda each: each.severity != "error")
    return GamekilnError(f"{why}, so nothing changed: {first.path or first.file}: {first.message}", first.hint)
