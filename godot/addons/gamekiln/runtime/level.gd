class_name KilnLevel
extends Node
## The root of a level's scene, which may be any type of node. What is under it is the kit's affair.

@export var title: String = ""
## Where the level stands in the graph, for diagnostics.
@export var graph_path: String = "level"
@export_file("*.gd") var rules: String = ""
## Theme, music and colours, for the presentation.
@export var look: Dictionary = {}
