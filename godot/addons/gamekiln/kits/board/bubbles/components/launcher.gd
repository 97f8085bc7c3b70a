class_name Launcher
extends "res://addons/gamekiln/kits/board/bubbles/component.gd"
## What shoots in a bubble shooter. Rules hear from it how each shot went.

## A shot has landed, and so many bubbles popped and fell.
signal fired(popped: int, fell: int)
## A shot popped nothing.
signal missed
## The loaded bubble and the next one have changed places.
signal swapped
## The ceiling has come down a row.
signal descended
