class_name KilnView
extends Node
## What the presentation asks of a kit. A kit's view extends this, shows its world, and never changes it.
##
## Every hook has a default that does no harm. Points and boxes are in the pixels of the 2D world that the camera sees.
## The view of a world that is not flat keeps that camera still, and answers with places on the canvas.

## Its camera, particles, HUD and notices are there by the time of _ready().
var presentation: KilnPresentation


func new_grid() -> KilnPixelGrid:
	var main := Game.main
	return KilnPixelGrid.new(main.look.viewport, main.zoom, main.look.pixel_size, main.tile_size)


func new_camera() -> KilnCamera:
	return KilnCamera.new(presentation)


## For a world that is not flat, the path of a script whose frame() says what is seen, where there is no screen.
func sketcher_script() -> String:
	return ""


## What the camera follows and messages keep clear of. With none, the camera rests on the middle of the map.
func followed() -> Node2D:
	return null


## The second player, whom the camera keeps in view too; or null.
func companion() -> Node2D:
	return null


## Where the camera looks ahead, each axis from -1 to 1.
func heading() -> Vector2:
	return Vector2.ZERO


## In a side view, the camera stays level while this is true.
func is_airborne() -> bool:
	return false


## The box round an entity, or round what is followed.
func box_of(entity: Node) -> Rect2:
	return Rect2(entity.position, Vector2.ZERO)


## For a world that is not flat: where a point of its map is seen at that height, or Vector2.INF.
func seen_at(point: Vector2, _height: float) -> Vector2:
	return point


## Whether it is still showing what the world has already done, as a move in a turn-based game.
func is_behind() -> bool:
	return false


## The score as the HUD shows it. A view that is behind may hold back what has not been seen yet.
func score() -> int:
	return GameState.score


## What the studio selects at a point: {entity, placement, x, y, box}, or nothing.
func pick(_point: Vector2) -> Dictionary:
	return {}


## Full hearts and all hearts. Zero shows none.
func hearts() -> Vector2i:
	return Vector2i.ZERO


func second_hearts() -> Vector2i:
	return Vector2i.ZERO


## The bar at the top of the screen: {title, share, marks}, the last two from 0 to 1. Or nothing.
func bar() -> Dictionary:
	return {}


func life_icon() -> KilnHud.Icon:
	return KilnHud.Icon.new("life")


## Null hides that kind of item.
func item_icon(kind: String) -> KilnHud.Icon:
	return KilnHud.Icon.new(kind if KilnUi.has_icon(kind) else "key" if "key" in kind.to_lower() else "coin")


## For the title screen, rows of: what is done, its button on a keyboard, its button on a gamepad.
## The actions that a game or a kit declares are added to them.
func hints() -> Array[Array]:
	return []


func second_hints() -> Array[Array]:
	return []


## Those declared actions that get a row each.
func hinted_actions() -> Array:
	return KilnBindings.own_actions()


## A row of hints() for an action, with its buttons as they now are. A label in the graph takes the place of `word`.
static func hint(action: String, word := "", player := 1) -> Array:
	var label: String = Game.main.actions.get(action, {}).get("label", word if word else KilnUi.action_word(action))
	return [label, KilnBindings.shown(action, false, player), KilnBindings.shown(action, true)]


## False if the view draws all that a finger needs, with a button to pause.
func has_touch_controls() -> bool:
	return true


## The buttons of a touch screen: icons by input action.
func touch_buttons() -> Dictionary[String, String]:
	return {}


## Whether a touch screen shows a stick to move with.
func has_stick() -> bool:
	return false


## Whether the player aims with the mouse or a second stick.
func aims_by_hand() -> bool:
	return false


## Whether a finger that lands on no stick and no button turns the view.
func turns_by_drag() -> bool:
	return false


## That finger has moved, by this share of the screen's shorter side.
func drag(_by: Vector2) -> void:
	pass
