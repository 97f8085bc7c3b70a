"""Reads chunks.txt, which describes its own format."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from gamekiln.design.levels.sketch import Jump, drawings
from gamekiln.graph.model import SOLID


class Chunk(NamedTuple):
    name: str
    role: str
    """`start`, `finish`, `lair`, `rest`, `arena`, or empty for an ordinary stretch."""
    tier: int
    jumps: tuple[Jump, ...]
    uses: str
    path: tuple[int, int]
    """Where its moving platforms go."""
    rows: tuple[str, ...]

    def ground(self, column: int) -> int:
        """The row of the top of the solid ground that the column stands on."""
        return len("".join(row[column] for row in self.rows).rstrip(SOLID))

    @property
    def climb(self) -> int:
        return self.ground(0) - self.ground(-1)

    @property
    def hazards(self) -> set[str]:
        marks = {"spikes": any("^" in row for row in self.rows), "pits": self.rows[-1].strip(SOLID)}
        return {name for name, is_there in marks.items() if is_there}

    def mirrored(self) -> "Chunk":
        return self._replace(rows=tuple(row[::-1] for row in self.rows), path=(-self.path[0], self.path[1]))

    def suits(self, reach: tuple[int, ...]) -> bool:
        return all(jump.is_within(reach) for jump in self.jumps)


@cache
def chunks() -> tuple[Chunk, ...]:
    found = []
    for section in drawings(Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")):
        tags = dict(setting.split("=") for setting in section.arguments)
        jumps = tuple(Jump(*map(int, jump.split("x"))) for jump in tags.get("jumps", "0x0").split(","))
        x, y = map(int, tags.get("path", "0,0").split(","))
        role, tier, uses = tags.get("role", ""), int(tags.get("tier", 0)), tags.get("uses", "")
        found.append(Chunk(section.title[0], role, tier, jumps, uses, (x, y), tuple(section.lines)))
    return tuple(found)
