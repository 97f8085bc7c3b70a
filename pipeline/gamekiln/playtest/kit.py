"""What a kit adds to the playtest. Cutting slices loads this on every save, so a kit imports the rest late."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.manifest.spec import Manifest, any_own
from gamekiln.graph.model import Entity, Game, Level, Placement, Resolved, Settings
from gamekiln.system.errors import GamekilnError

if TYPE_CHECKING:
    from gamekiln.graph.diagnostics import Diagnostic
    from gamekiln.playtest.replay import Carried
    from gamekiln.playtest.report import LevelReport, Report
    from gamekiln.playtest.runs import Attempt, Plan
    from gamekiln.playtest.tuner import Knobs, Path
    from gamekiln.system.files import Files

Runs = Mapping[str, Sequence[Any]]
"""By level, each of the plan's `run_type`. Every level of a region has the same ones."""

LEAVE_OUT = 'take that out of the game in the check\'s "overrides"'
CAN_END = "A run that wins, or goes on to another level, ends there as won. No win is proved, as the game is endless."

_ONLY_SHOWN: dict[type[Resolved], str] = {
    Game: "name credits skin looks hud words sounds",
    Settings: "viewport zoom difficulty juice background tiles tile_style pixel_size pixel_palette language "
    "directions level_select",
    Entity: "sprite sprite_generators",
    Level: "art path title theme tileset parallax music",
    Placement: "look",
}


def played(part: Resolved, *left_out: str) -> dict[str, Any]:
    """For a slice: the part without the fields that are only shown, are left out by name, or have their defaults.

    So a field that the graph gains plays levels again until somebody says that it need not.
    """
    names = _played_fields(type(part), left_out)
    return part.model_dump(mode="json", include=names, exclude_defaults=True) if names else {}


@cache
def _played_fields(model: type[Resolved], left_out: tuple[str, ...]) -> set[str]:
    shown = (name for kind, names in _ONLY_SHOWN.items() if issubclass(model, kind) for name in names.split())
    return model.model_fields.keys() - {*shown, *left_out}


class Disproof(NamedTuple):
    """A sure reason why a game cannot be won."""

    reason: str
    path: str
    hint: str
    file: str | None = None
    """With `line`, where the level is, if the path does not lead there."""
    line: int | None = None


class Ruling(NamedTuple):
    """On whether something cannot be done. If it is not sure, the reason says why not, and the hint how to make it."""

    is_sure: bool
    reason: str
    hint: str = ""


class Playtester(ABC):
    has_win_rates: ClassVar[bool] = False
    """Bots of each profile play every level several times. Without, the kit's driver makes one attempt at each.

    In an endless game the driver gets attempts of each profile either way, and plays until `attempt.limit`.
    """

    def __init__(self, game: Game, files: Files | None = None) -> None:
        self.game, self.files = game, files

    @cached_property
    def manifest(self) -> Manifest:
        return load_manifest(self.game.kit, self.files)

    def without_idle_scripts(self) -> Game:
        """The game's scripts cannot run if no entity has one, as when a check's overrides have removed the last."""
        used = {name for entity in self.game.entities.values() for name in entity.components}
        return self.game if any_own(used, self.manifest) else self.game.model_copy(update={"scripts": {}})

    @abstractmethod
    def play_slice(self, level: Level) -> dict[str, Any]:
        """All of the graph that a run of this level depends on, by graph path. Runs are cached by it. See `played`."""

    def plans_across_levels(self) -> bool:
        """Whether a level's plan may follow from more than its slice. Each save then makes the plan, to compare it."""
        return False

    @cached_property
    def regions(self) -> tuple[tuple[str, ...], ...]:
        """Groups of levels that the player goes to and fro between. A run starts in the first, and plays them all."""
        return ()

    def colliders(self, level: Level) -> list[str]:
        """The entities whose drawn outlines and hit zones may affect play."""
        return []

    def may_need_carried(self, level: Level) -> bool:
        """Whether what is brought from earlier levels could change play. Its runs then wait for the proof."""
        return False

    def noticed_start(self, level: Level, carried: Carried) -> Carried:
        """The part of it that the level can notice. The rest must not make its bots rerun."""
        return carried

    @abstractmethod
    def plan(self) -> Plan: ...

    def experiments(self, level: Level) -> list[Attempt]:
        """Further runs that the level's report needs, with a `profile` that is no bot's. They count in no win rate."""
        return []

    def plan_to_reach(self, level: Level, name: str) -> Plan:
        """Sends the driver to an entity, a tag or a placement. A kit that can do so also has a `bots/witness.gd`."""
        raise GamekilnError(f"a {self.game.genre} game cannot be asked what is reached", "use `input` and `expect`")

    def rule_out(self, level: Level, name: str, start: Carried | None, runs: Sequence[Any]) -> Ruling:
        """That `name` cannot be reached, or with none, that the level cannot be finished.

        It is asked before the driver plays, and again with its runs if they failed. With no `start`, a sure ruling
        must hold for whatever the earlier levels can give.
        """
        return Ruling(False, f"nothing can show what is impossible in a {self.game.genre} game")

    def notes(self) -> list[str]:
        """Sentences for the report, on what the playtest leaves out."""
        return []

    def disproof(self, runs: Runs) -> Disproof | None:
        return None

    def findings(self, runs: Runs) -> list[Diagnostic]:
        """What else the runs showed. Any of these takes the place of the general warning that there is no proof."""
        return []

    @abstractmethod
    def level_report(self, level: Level, runs: Sequence[Any]) -> LevelReport: ...

    def picture(self, assets: Mapping[str, bytes], runs: Runs, report: Report) -> bytes | None:
        """The report's PNG."""
        return None

    def review_map(self, assets: Mapping[str, bytes]) -> bytes | None:
        """The PNG of `doit review`. It is asked for even if the audit has found errors."""
        return None

    def reachable_area(self, level: Level) -> tuple[str, ...]:
        """One string for each row of the map: `*` where the player can get to, else a space."""
        return ()

    def knobs(self, overridden: Sequence[Path]) -> Knobs | None:
        """What the tuner may change; `None` if the kit is not tuned."""
        return None
