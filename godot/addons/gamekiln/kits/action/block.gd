class_name KilnBlock
extends RefCounted
## A box that an entity adds to the terrain: a gate, a platform, a ladder, a spring.
## @api_name Entity.block

enum Kind { SOLID, ONEWAY, LADDER, SPRING }

var kind: Kind = Kind.SOLID
## Its box, in pixels. @api
var rect: Rect2
## Whether it is in force. Change it with World.set_solid(). @api
var enabled: bool = true
## How far it moved in this tick. Riders move with it.
var shift: Vector2 = Vector2.ZERO
## How fast a spring throws, in pixels a second. @api
var launch_speed: float = 0.0
## Whose it is. @api
var entity: Entity
## The cells in which the terrain has filed it.
var cells: Rect2i
