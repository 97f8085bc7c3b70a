"""Names whatever a map file holds and the level does not: once for each kind of thing, with a count."""

from collections import Counter

from gamekiln.assets.maps.drawing import Omission, Spot
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report

_CODE = "W_NOT_IMPORTED"
_MOST_NAMED = 100


class LeftOut:
    def __init__(self, omissions: list[Omission]) -> None:
        self._omissions = omissions
        self._first: dict[str, tuple[str, Spot]] = {}
        self._counts: Counter[str] = Counter()

    def add(self, what: str, hint: str, spot: Spot, count: int = 1) -> None:
        self._first.setdefault(what, (hint, spot))
        self._counts[what] += count

    def report(self, path: Path, report: Report) -> None:
        found = list(self._omissions)
        for what, (hint, spot) in self._first.items():
            times = f" ({self._counts[what]} times)" if self._counts[what] > 1 else ""
            found.append(Omission(f"{what} is not imported{times}", hint, spot))
        for message, hint, spot in found[:_MOST_NAMED]:
            with report.pointing_at(spot):
                report.warning(_CODE, path, message, hint)
        if len(found) > _MOST_NAMED:
            report.warning(
                _CODE, path, f"{len(found) - _MOST_NAMED} more things are not imported", "see to these first"
            )
