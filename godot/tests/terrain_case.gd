extends "res://tests/case.gd"
## A case whose maps may hold other kinds of terrain.

const TABLE: Dictionary = {
	".": {"name": "empty"},
	"#": {"name": "solid", "solid": true},
	"=": {"name": "oneway", "oneway": true},
	"/": {"name": "slope_up", "slope": Vector2(0, 1)},
	"`": {"name": "slope_down", "slope": Vector2(1, 0)},
	"(": {"name": "slope_up_low", "slope": Vector2(0, 0.5)},
	"[": {"name": "slope_up_high", "slope": Vector2(0.5, 1)},
	"]": {"name": "slope_down_high", "slope": Vector2(1, 0.5)},
	")": {"name": "slope_down_low", "slope": Vector2(0.5, 0)},
	"_": {"name": "ice", "solid": true, "grip": 0.12},
	">": {"name": "belt", "solid": true, "push": Vector2(90, 0)},
	"}": {"name": "current", "push": Vector2(90, 0)},
	"|": {"name": "updraught", "push": Vector2(0, -200)},
	"*": {"name": "frost", "grip": 0.12},
	":": {"name": "mud", "speed": 0.5},
	"~": {"name": "water", "swim": true, "speed": 0.6, "grip": 0.5},
	"@": {"name": "pit", "stops_feet": true},
	"!": {"name": "thorns", "damage": 1},
	"+": {"name": "embers", "solid": true, "damage": 1},
	"$": {"name": "lava", "damage": 999, "hurts": "all"},
	"%": {"name": "breakable", "solid": true, "hit_points": 1},
	"&": {"name": "rock", "solid": true, "hit_points": 3, "becomes": "mud", "broken_by": ["shot", "dash"]},
	"?": {"name": "cracked", "solid": true, "hit_points": 5, "broken_by": ["Bomb"]},
}


func _init() -> void:
	_scenes.terrain = TABLE
