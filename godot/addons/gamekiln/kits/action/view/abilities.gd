class_name KilnAbilities
extends RefCounted
## What the player's character can do, so that hints and touch buttons offer that and no more.


## Input actions, from jump, dash and fire.
static func of_player() -> PackedStringArray:
	var actions := PackedStringArray()
	if not is_instance_valid(World.player):
		return actions
	var movement := World.player.component("PlatformerMovement")
	if movement:
		actions.append("jump")
	else:
		movement = World.player.component("TopDownMovement")
	if movement and movement.dash_speed > 0:
		actions.append("dash")
	var weapon := World.player.component("Weapon")
	if weapon and not weapon.auto_fire:
		actions.append("fire")
	return actions


static func aims_by_hand() -> bool:
	var aim := World.player.component("Aim") if is_instance_valid(World.player) else null
	return aim != null and aim.mode == "mouse"
