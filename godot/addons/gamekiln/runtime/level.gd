class_name KilnLevel
extends Node
## The root of a level's scene, which may be any type of node. What is under it is the kit's affair.

@export var title: String = ""
## Where the level stands in the graph, for diagnostics.
@export var graph_path: String = "level"
@export_file("*.gd") var rules: String = ""
## Its mode and size, and how it scrolls. Empty for a camera that follows.
@export var camera: Dictionary = {}
## Theme, music and colours, for the presentation.
@export var look: Dictionary = {}
