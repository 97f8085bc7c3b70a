"""What a change from one brief to another means for levels that are not made again."""

from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import Brief, StoredBrief
from gamekiln.kits.action.design.goals import target_of
from gamekiln.kits.action.design.normalize import normalize
from gamekiln.kits.design import BriefChange, fields_of

_SHAPING = ("terrain", "length", "hazards", "mechanics")


def compare(before: StoredBrief, after: StoredBrief) -> BriefChange:
    old, new = (normalize(fields_of(each))[0] for each in (before, after))
    were, are = _counts(old), _counts(new)
    pairs = zip(were, are, strict=True) if len(were) == len(are) else [(old.collectible.name, new.collectible.name)]
    renamed = {was: now for was, now in pairs if was not in are and now not in were}
    missed = [f"the new {key}" for key in _SHAPING if getattr(old, key) != getattr(new, key)]
    missed += ["a new layout"] * (before.seed != after.seed)
    missed += ["the terrain of the new difficulty"] * (old.difficulty != new.difficulty)
    missed += [
        f"the new number of {names.plural(name)}"
        for name, number in were.items()
        if are.get(renamed.get(name, name), number) != number
    ]
    is_measured = new.goal in ("survive", "score_target")
    has_new_goal = old.goal != new.goal or (is_measured and target_of(old) != target_of(new))
    endings = ("", names.SHOT, names.NEST)
    return BriefChange(
        {was + ending: now + ending for was, now in renamed.items() for ending in endings},
        missed,
        has_new_goal,
        follows_goal=(old.goal, old.target) != (new.goal, new.target),
    )


def _counts(brief: Brief) -> dict[str, int]:
    return {brief.collectible.name: brief.collectible.count} | {each.name: each.count for each in brief.enemies}
