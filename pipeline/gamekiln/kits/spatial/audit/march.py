"""Takes the player's capsule along a straight line on the map: up steps and slopes, off ledges, and over jumps.

Its way lies in one upright plane, so the solids are looked up once, as a column of spans at each step.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gamekiln.generators.layout import Part
from gamekiln.kits.spatial.audit.rays import Capsule, Space, Span

_STRIDE = 0.1
_TICK = 1 / 60
_SKIN = 0.005
_LEDGE_SLACK = 0.2
"""As in the engine, feet that fall this far short of a ledge still get onto it."""
_ARRIVED = 0.5
_MOST_FLIGHTS, _MOST_TICKS = 1500, 600
_PACES = (1, 0.7, 0.45, 0.2)


class Walker(NamedTuple):
    """The fields after `gravity` are the movement component's parameters. They stand in for any that it lacks."""

    capsule: Capsule
    gravity: float
    max_speed: float = 6
    jump_velocity: float = 10.5
    step_height: float = 0.4
    max_slope: float = 46
    gravity_scale: float = 1
    fall_gravity_multiplier: float = 1
    apex_gravity_multiplier: float = 1
    apex_threshold: float = 0
    air_jumps: float = 0
    dash_speed: float = 0
    dash_duration: float = 0

    @classmethod
    def of(cls, size: Sequence[float], gravity: float, movement: Mapping[str, Any]) -> "Walker":
        radius = min(size) / 2
        given = {key: movement[key] for key in cls._fields[2:] if isinstance(movement.get(key), int | float)}
        return cls(Capsule(radius, size[1]), gravity, **given)

    @property
    def least_up(self) -> float:
        return math.cos(math.radians(self.max_slope)) - 0.001


class Stop(NamedTuple):
    """Why a march ends short."""

    why: str
    """wall, low, steep, gap, inside, or missed: it came out above or below its goal."""
    at: Sequence[float]
    part: Part | None = None
    amount: float = 0
    """The wall's height, the slope's degrees, how far along the gap is, or how far above the feet the goal is."""


_Footing = tuple[int, float]
"""A step along the line, and the height of the feet."""


class March:
    def __init__(self, space: Space, walker: Walker, start: Sequence[float], end: Sequence[float], kill_y: float):
        self._walker, self._start, self._goal, self._kill_y = walker, start, end[1], kill_y
        run = math.hypot(end[0] - start[0], end[2] - start[2])
        self._last = max(1, math.ceil(run / _STRIDE))
        self._stride = max(run / self._last, 1e-3)
        self._points = np.linspace(start, end, self._last + 1)
        self._columns = space.columns(self._points, walker.capsule)
        self._seen: set[tuple[int, int]] = set()
        self.height = start[1]
        """Of the feet, once it has arrived."""

    def run(self, jumps: bool = False, any_height: bool = False) -> Stop | None:
        """None if it arrives. Otherwise what stopped it where it got furthest."""
        y = self._start[1]
        floor = self._floor(0, y + self._walker.step_height)
        if inside := self._inside(0, max(y, floor.high) if floor else y):
            return Stop("inside", self._start, inside.part)
        if floor is None:
            return Stop("gap", self._start)
        waiting: list[Iterator[_Footing | None]] = [iter([(0, floor.high)])]
        furthest: tuple[int, Stop] | None = None
        for _ in range(_MOST_FLIGHTS):
            while waiting and (landing := next(waiting[-1], False)) is False:
                waiting.pop()
            if not waiting:
                break
            if not isinstance(landing, tuple):
                continue
            trail, stop = self._walk(*landing)
            if trail and trail[-1][0] == self._last:
                short = self._goal - trail[-1][1]
                if any_height or -_ARRIVED <= short <= self._walker.capsule.height:
                    self.height = trail[-1][1]
                    return None
                stop = Stop("missed", self._place(*trail[-1]), None, short)
            if stop and (furthest is None or trail[-1][0] > furthest[0]):
                furthest = trail[-1][0], stop
            waiting.append(self._flights(trail, jumps))
        assert furthest
        return furthest[1]

    def _walk(self, at: int, y: float) -> tuple[list[_Footing], Stop | None]:
        """Until it is stopped, arrives, or comes to where it has been."""
        walker, trail = self._walker, []
        while (key := (at, round(y * 20))) not in self._seen:
            self._seen.add(key)
            trail.append((at, y))
            if at == self._last:
                break
            at += 1
            floor = self._floor(at, y + walker.step_height)
            if wall := self._inside(at, max(y, floor.high) if floor else y):
                is_overhead = wall.low > y - walker.capsule.height * 0.6
                why = "low" if is_overhead else "steep" if 0.1 < wall.up < walker.least_up else "wall"
                return trail, Stop(
                    why, self._place(at, y), wall.part, _slope(wall) if why == "steep" else wall.high - y
                )
            if floor is None:
                return trail, Stop("gap", self._place(at, y), None, at * self._stride)
            if floor.up < walker.least_up and floor.high > y + _SKIN:
                return trail, Stop("steep", self._place(at, y), floor.part, _slope(floor))
            y = floor.high
        return trail, None

    def _flights(self, trail: list[_Footing], jumps: bool) -> Iterator[_Footing | None]:
        """Where it lands from the places that matter: each ledge, the trail's end, and a run-up before those."""
        walker = self._walker
        ends = [at for at in range(len(trail) - 1) if trail[at][1] - trail[at + 1][1] > walker.step_height]
        tricks = ("early", "late") if walker.air_jumps or walker.dash_speed else ("",)
        for end in reversed([*ends, len(trail) - 1] if trail else []):
            yield self._fly(*trail[end], 0, 1, "")
            for back in (0, 2, 5, 9, 14, 20, 27, 35, 45, 60) if jumps and walker.jump_velocity else ():
                for pace in _PACES if back <= end else ():
                    yield from (self._fly(*trail[end - back], walker.jump_velocity, pace, each) for each in tricks)

    def _fly(self, start: int, y: float, rising: float, pace: float, trick: str) -> _Footing | None:
        """Jumps in the air and the dash come `early`, at the top, for height; or `late`, for distance."""
        walker, along, takeoff = self._walker, float(start), y
        air_jumps, dash = (walker.air_jumps, walker.dash_duration if walker.dash_speed else 0) if trick else (0, 0)
        for _ in range(_MOST_TICKS):
            speed = walker.max_speed * pace
            is_time = rising <= 0 and (trick == "early" or y < takeoff + 0.3)
            if is_time and air_jumps:
                rising, air_jumps = walker.jump_velocity, air_jumps - 1
            elif is_time and dash > 0:
                rising, speed, dash = 0, walker.dash_speed, dash - _TICK
            weight = walker.apex_gravity_multiplier if 0 < rising < walker.apex_threshold else 1
            weight = walker.fall_gravity_multiplier if rising < 0 else weight
            rising -= walker.gravity * walker.gravity_scale * weight * _TICK
            ahead = min(along + min(speed * _TICK, walker.capsule.radius) / self._stride, self._last)
            wall = self._inside(int(ahead), y)
            if wall and rising <= 0 and wall.high - y <= _LEDGE_SLACK and not self._inside(int(ahead), wall.high):
                return (int(ahead), wall.high) if wall.up >= walker.least_up else None
            along = along if wall else ahead
            met = self._inside(int(along), y + rising * _TICK)
            if met and rising <= 0:
                return (int(along), met.high) if met.up >= walker.least_up else None
            y, rising = (y, 0) if met else (y + rising * _TICK, rising)
            if y < self._kill_y:
                break
        return None

    def _floor(self, at: int, below: float) -> Span | None:
        under = (span for span in self._columns[at] if self._kill_y < span.high <= below + _SKIN)
        return max(under, key=lambda span: span.high, default=None)

    def _inside(self, at: int, y: float) -> Span | None:
        highest = None
        for span in self._columns[at]:
            if span.low + _SKIN < y < span.high - _SKIN and (highest is None or span.high > highest.high):
                highest = span
        return highest

    def _place(self, at: int, y: float) -> tuple[float, float, float]:
        return self._points[at, 0], y, self._points[at, 2]


def _slope(span: Span) -> float:
    return math.degrees(math.acos(min(span.up, 1)))
