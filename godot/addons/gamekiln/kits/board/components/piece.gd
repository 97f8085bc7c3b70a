class_name Piece
extends "res://addons/gamekiln/kits/board/component.gd"
## A thing on a puzzle's board. Every entity of a puzzle has it, and event rules hear from it what each move did.

## A move took it to another cell.
signal moved
## It tried to move, and something was in the way.
signal blocked
## A pattern made it.
signal appeared
## A pattern took it off the board.
signal removed

## The sprite's clip that it shows at rest.
@export var clip: String = "idle"
