"""What one playtest task hands to the next."""

from typing import Literal

from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Level, Resolved
from gamekiln.graph.placing import components_of
from gamekiln.graph.text import read_text
from gamekiln.kits.action.audit.script import Script
from gamekiln.playtest.key import cast, rule_words, words
from gamekiln.playtest.replay import Carried
from gamekiln.playtest.runs import Run
from gamekiln.system.files import Files


class LevelRuns(Resolved):
    format: Literal[1] = 1
    runs: list[Run]


def noticed_start(game: Game, level: Level, carried: Carried, files: Files) -> Carried:
    """The part of what is brought into a level that the level can notice. The rest must not make its bots rerun."""
    said = rule_words(game, level) | words(read_text(files, path) for path in game.scripts.values())
    present = [game.entities[name].components for name in cast(game, level)]
    present += [components_of(game, placement) for placement in level.placements]
    keys = {components["Lock"]["key"] for components in present if "Lock" in components}
    return Carried(
        score=carried.score if said & {"score", "score_changed"} else 0,
        lives=carried.lives if said & {"lives", "lives_changed"} else None,
        vars={name: value for name, value in carried.vars.items() if words([name]) <= said},
        items={kind: count for kind, count in carried.items.items() if kind in keys or "items" in said},
    )


def disproof(game: Game, manifest: Manifest) -> str:
    """The one sure reason for being unwinnable that the audit lets pass, since an endless game is valid."""
    script = Script(game, manifest)
    can_end = script.has_own_code or any(script.endings(level) for level in game.levels)
    return "" if can_end else "no rule wins the game"
