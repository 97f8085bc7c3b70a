class_name Bubble
extends "res://addons/gamekiln/kits/board/bubbles/component.gd"
## A bubble of a bubble shooter. Every entity there but the launcher has it, and rules hear from it what a shot did.

## It was shot, and has stuck to the board.
signal stuck
## It was in a match, or in a blast.
signal popped
## It was cut off from the ceiling.
signal fell
## It has left the board, in either way.
signal removed
