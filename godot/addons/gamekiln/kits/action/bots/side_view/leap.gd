class_name KilnLeap
extends RefCounted
## A way of pressing the buttons for one move: go to a take-off, jump or not, and steer to a goal.

const FULL: int = 1000

## Where it is meant to start and end. Positions on a moving platform are those at its station.
var from: KilnFooting
var to: KilnFooting
var takeoff: Vector2
var goal: Vector2
## The way it runs through the take-off; 0 for a jump from standing.
var heading: int = 0
## An x to go back to first.
var run_up: float = NAN
## Ticks of standing still before it starts, and of running on past the take-off.
var wait: int = 0
var late: int = 0
## Ticks for which jump is held; 0 walks or drops.
var hold: int = 0
## Ticks in the air for which it goes on the way it ran, before it steers for the goal.
var veer: int = 0
## Whether down is held with jump, to drop through a one-way floor.
var sinks: bool = false
## Whether a spring is part of the move, rather than its end.
var rides_springs: bool = false
## An x to keep to until it is past the height of a ledge that is in the way.
var aside: float = NAN
## It jumps again, and dashes, once it is falling below these heights.
var boost_y: float = INF
var dash_y: float = INF
## An area to pass through, whether to steer for it, and whether to stop caring once there.
var via: Rect2
var chases_via: bool = false
var ends_at_via: bool = false
## Something to land on.
var prey: KilnThreat
## The most ticks that it spends on the ground.
var limit: int = 240


static func toward(start: Vector2, x: float, jump_ticks: int = 0) -> KilnLeap:
	var leap: KilnLeap = KilnLeap.new()
	leap.takeoff = Vector2(NAN, start.y)
	leap.goal = Vector2(x, start.y)
	leap.hold = jump_ticks
	return leap


## A copy with some fields changed.
func but(changes: Dictionary) -> KilnLeap:
	var twin: KilnLeap = KilnLeap.new()
	twin.from = from
	twin.to = to
	twin.takeoff = takeoff
	twin.goal = goal
	twin.heading = heading
	twin.run_up = run_up
	twin.wait = wait
	twin.late = late
	twin.hold = hold
	twin.veer = veer
	twin.sinks = sinks
	twin.rides_springs = rides_springs
	twin.aside = aside
	twin.boost_y = boost_y
	twin.dash_y = dash_y
	twin.via = via
	twin.chases_via = chases_via
	twin.ends_at_via = ends_at_via
	twin.prey = prey
	twin.limit = limit
	for field: StringName in changes:
		twin.set(field, changes[field])
	return twin
