"""Whether the player can go through each doorway, up each flight of stairs and along each link."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from gamekiln.generators.calls import Origin
from gamekiln.generators.layout import Opening, Route
from gamekiln.generators.level3d.plan import Pen, Plan
from gamekiln.graph.suggest import quote
from gamekiln.kits.spatial.audit.march import March, Stop
from gamekiln.kits.spatial.audit.site import Finding, Site, at

_CLEAR = 0.5
"""The room that the player needs, beyond its own, on each side of a doorway."""
_NEAR_A_LIFT = 1.5


def doorways(site: Site) -> Iterator[Finding]:
    radius, height = site.walker.capsule
    for gap in (each for each in site.layout.openings if each.is_doorway):
        if gap.size[0] <= 2 * radius or gap.size[1] <= height:
            if gap.kind == "door":
                message = f"this door is {gap.size[0]:g} by {gap.size[1]:g} m, too small for the player"
                yield Finding(
                    "W_DOORWAY", gap.origin, gap.at, message, f"make it over {2 * radius:g} m by {height:g} m"
                )
        elif gap.kind != "window" and (stop := _through(gap, site)):
            problem, hint = _explained(stop, site, gap.origin)
            hint = "move that, or the doorway" if stop.why in ("wall", "inside") else hint
            yield Finding(
                "W_DOORWAY", gap.origin, gap.at, f"the {gap.kind} at {at(gap.at)} is not clear: {problem}", hint
            )


def _through(gap: Opening, site: Site) -> Stop | None:
    """It is enough that the middle or one side is clear."""
    radius, pen = site.walker.capsule.radius, Pen(Plan(gap.origin), gap.at, gap.yaw)
    aside, reach, stops = max(gap.size[0] / 2 - radius - 0.02, 0), gap.size[2] / 2 + _CLEAR, []
    for x in (0, -aside, aside):
        ways = ((pen.turned((x, 0, 0)), pen.turned((x, 0, side * reach))) for side in (1, -1))
        found = (March(site.space, site.walker, *way, site.kill_y).run(any_height=True) for way in ways)
        # An opening may be there to be jumped from.
        stops.append(next((each for each in found if each and (each.why != "gap" or gap.kind == "door")), None))
        if stops[-1] is None:
            return None
    return stops[0]


def stairs(site: Site) -> Iterator[Finding]:
    for flight in site.layout.stairs:
        foot, top = np.array(flight.foot), np.array(flight.top)
        run, rise = math.hypot(*(top - foot)[::2]), top[1] - foot[1]
        if run / math.hypot(run, rise) < site.walker.least_up and rise > site.walker.step_height:
            least = rise / math.tan(math.radians(max(site.walker.max_slope, 1)))
            message = f"these stairs rise at {math.degrees(math.atan2(rise, run)):.0f} degrees"
            message += f", and the player climbs at most {site.walker.max_slope:g}"
            yield Finding(
                "W_STAIRS",
                flight.origin,
                flight.foot,
                message,
                f"make them at least {math.ceil(least * 10) / 10} m long",
            )
            continue
        # Its very ends may be against the walls of landings.
        margin = (top - foot) * min((site.walker.capsule.radius + 0.05) / run, 0.5)
        if stop := March(site.space, site.walker, list(foot + margin), list(top - margin), site.kill_y).run():
            problem, hint = _explained(stop, site, flight.origin)
            if stop.part and stop.part.origin == flight.origin:
                problem, hint = "the player does not fit between the rails", "widen them, or write rails=False"
            elif stop.why == "low":
                hint = "give them more headroom; hole() cuts a stairwell"
            yield Finding("W_STAIRS", flight.origin, stop.at, f"these stairs cannot be climbed: {problem}", hint)


def links(site: Site) -> Iterator[Finding]:
    lifts = list(_lifts(site))
    for link in site.layout.links:
        height = link.points[0][1]
        for leg, (start, end) in enumerate(pairwise(link.points)):
            stop, height = _leg((start[0], height, start[2]), end, link, site)
            low, high = np.minimum(start, end)[::2], np.maximum(start, end)[::2]
            if stop and not any((low <= most).all() and (high >= least).all() for least, most in lifts):
                names = [quote(name) if name else at(link.points[i]) for i, name in enumerate(link.names)]
                way = f"from {names[leg]} to {names[leg + 1]}"
                way = f"along {names[leg]}" if names[leg] == names[leg + 1] else way
                problem, hint = _explained(stop, site, link.origin, link)
                yield Finding("W_LINK", link.origin, stop.at, f"the player cannot get {way}: {problem}", hint)
                break


def _leg(start: Sequence[float], end: Sequence[float], link: Route, site: Site) -> tuple[Stop | None, float]:
    """What stops it, and the height from which the next leg starts."""
    stops = []
    for space in dict.fromkeys([site.space, site.furnished]):
        march = March(space, site.walker, start, end, site.kill_y)
        stops.append(march.run(link.jump))
        if stops[-1] is None:
            return None, march.height
    return stops[0], end[1]


def _lifts(site: Site) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """On the map, what springs and moving platforms may help with. The audit does not judge a leg that passes one."""
    for thing in site.things:
        if "launch" in thing.traits or "carry" in thing.traits:
            path = thing.traits.get("carry", {}).get("path")
            offsets = [(0, 0, 0), *(path if isinstance(path, list) else [])]
            pen = Pen(Plan(thing.made.origin), thing.made.at, thing.made.yaw)
            points = np.array([pen.turned(each) for each in offsets if np.shape(each) == (3,)])[:, ::2]
            reach = max(thing.size[0], thing.size[2]) / 2 + _NEAR_A_LIFT
            yield points.min(axis=0) - reach, points.max(axis=0) + reach


def _explained(stop: Stop, site: Site, origin: Origin, link: Route | None = None) -> tuple[str, str]:
    walker, place, jumps = site.walker, at(stop.at), bool(link and link.jump)
    or_jump = ", or add jump=True" if link and not jumps else ""
    match stop.why:
        case "gap" if jumps and stop.amount:
            return f"no jump clears the gap at {place}", "narrow it, or add a stop on something in between"
        case "gap":
            return f"there is no floor at {place}", f"put a slab there{or_jump}"
        case "inside":
            return f"at {place} the player would be inside {site.told(stop.part, origin)}", "move one of the two"
        case "low":
            problem = f"{site.told(stop.part, origin)} leaves no headroom at {place}"
            return problem, f"the player is {walker.capsule.height:g} m high"
        case "steep":
            problem = f"{site.told(stop.part, origin)} slopes at {stop.amount:.0f} degrees at {place}"
            return problem, f"the player climbs at most {walker.max_slope:g}{or_jump}"
        case "missed":
            problem = f"the way ends {abs(stop.amount):.1f} m too {'low' if stop.amount > 0 else 'high'}, at {place}"
            return problem, "bring the stop nearer to that height" if jumps else f"go by stairs or a ramp{or_jump}"
    problem = f"{site.told(stop.part, origin)} is in the way at {place}, {stop.amount:.1f} m high"
    return problem, f"a link goes straight, so add a stop that leads around it{or_jump}"
