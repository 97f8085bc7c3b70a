class_name KilnBlock
extends RefCounted
## A box that an entity adds to the terrain: a gate, a platform, a ladder, a spring.

enum Kind { SOLID, ONEWAY, LADDER, SPRING }

var kind: Kind = Kind.SOLID
var rect: Rect2
var enabled: bool = true
## How far it moved in this tick. Riders move with it.
var shift: Vector2 = Vector2.ZERO
var launch_speed: float = 0.0
var entity: Entity
## The cells in which the terrain has filed it.
var cells: Rect2i
