"""How high and how far the player can get through the air. Every estimate errs on the side of too far."""

import math
from dataclasses import dataclass, replace

from gamekiln.graph.manifest.traits import number
from gamekiln.kits.action.reach.things import Thing

TICK = 1 / 60
LEDGE_FORGIVENESS = 4.0


@dataclass(frozen=True)
class Mover:
    """A body that gravity does not hold goes wherever it fits."""

    width: float
    height: float
    gravity: float = 0
    speed: float = 0
    jump: float = 0
    air_jumps: int = 0
    wall_jump: float = 0
    fall_factor: float = 1
    hang_factor: float = 1
    hang_speed: float = 0
    fastest_fall: float = math.inf
    coyote_time: float = 0
    dash_speed: float = 0
    dash_time: float = 0
    dash_rest: float = 0
    drops_through: bool = False
    flies: bool = False
    """It passes over the tiles that stop feet."""
    slack: float = 0
    """The share by which every distance is overestimated, where a finding has to be certain."""
    on_lattice: bool = False
    """All that it can stand on lies on the lattice, so a certain search need not add a step to each jump."""

    @classmethod
    def of(cls, player: Thing, gravity: float) -> "Mover":
        body = cls(*player.entity.shape.size)
        walk = player.traits.get("jumper")
        if walk is None:
            return replace(body, flies=bool(player.traits.get("roam", {}).get("flies")))
        return replace(
            body,
            gravity=gravity * walk["gravity_scale"],
            speed=walk["max_speed"],
            jump=walk["jump_velocity"],
            air_jumps=walk["air_jumps"],
            wall_jump=number(player.traits.get("wall_jump", {}), "speed"),
            fall_factor=walk["fall_gravity_multiplier"],
            hang_factor=walk["apex_gravity_multiplier"],
            hang_speed=walk["apex_threshold"],
            fastest_fall=walk["max_fall_speed"],
            coyote_time=walk["coyote_time"],
            dash_speed=walk["dash_speed"],
            dash_time=walk["dash_duration"],
            dash_rest=walk["dash_cooldown"],
            drops_through=walk["drops_through"],
        )

    @property
    def floats(self) -> bool:
        return self.gravity < 1

    def floating(self) -> "Mover":
        return Mover(self.width, self.height, flies=self.flies, slack=self.slack)

    def plain(self) -> "Mover":
        """With running and one jump only."""
        return replace(self, air_jumps=0, wall_jump=0, dash_speed=0)

    def rise(self, launch: float) -> float:
        """The greatest height over a take-off at this upward speed."""
        height = self._apex(launch) + self.air_jumps * self._apex(self.jump) + LEDGE_FORGIVENESS
        return height * (1 + self.slack)

    def distance(self, launch: float, height: float) -> float:
        """How far to the side it can be while still this high over the take-off."""
        arcs = 1 + self.air_jumps
        # Time in the air is concave in the height lost, so it is greatest when the arcs share the loss equally.
        seconds = self.coyote_time + arcs * self._airtime(max(launch, self.jump), (height - LEDGE_FORGIVENESS) / arcs)
        if not self.dash_speed:
            return self.speed * seconds * (1 + self.slack)
        if self.slack:
            return math.inf  # Each dash stops the fall, so a chain of them has no simple bound.
        dashes = 1 + seconds // (self.dash_rest + TICK)
        return self.speed * seconds + dashes * (self.dash_speed + self.speed) * self.dash_time

    def _apex(self, launch: float) -> float:
        hang = min(self.hang_speed, launch) ** 2 * (1 / self.hang_factor - 1)
        # Gravity acts before the first tick's move, which costs half a tick of rise; the pixel covers rounding.
        return max(0.0, (launch**2 + hang) / (2 * self.gravity) - launch * TICK / 2 + 1)

    def _airtime(self, launch: float, height: float) -> float:
        pull = self.gravity * self.fall_factor
        drop = max(0.0, self._apex(launch) - height)
        until_fastest = self.fastest_fall**2 / (2 * pull)
        falling = math.sqrt(2 * min(drop, until_fastest) / pull) + max(0.0, drop - until_fastest) / self.fastest_fall
        hanging = min(self.hang_speed, launch) / self.gravity * (1 / self.hang_factor - 1)
        return launch / self.gravity + hanging + falling + TICK
