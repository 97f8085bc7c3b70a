extends Control
## What is drawn flat over the picture, under the HUD: the crosshair, floating numbers, and a red edge on being hurt.

const Rig := preload("rig.gd")
const MOST_LABELS := 12
const LABEL_TIME := 0.9
const LABEL_RISE := 18.0
const HIT_TIME := 0.2
const HURT_TIME := 0.45

## Each has its `text`, `color`, the point in the level that it is `at`, and its `age`.
var labels: Array[Dictionary] = []
## Seconds left of the marks that say that the player has hit something, and has been hit.
var hit := 0.0
var hurt := 0.0

var _presentation: KilnPresentation
var _rig: Rig
var _drawn := []


func _init(presentation: KilnPresentation, rig: Rig) -> void:
	_presentation = presentation
	_rig = rig


func advance(delta: float) -> void:
	for label in labels:
		label.age += delta
	labels = labels.filter(func(label: Dictionary) -> bool: return label.age < LABEL_TIME)
	hit = maxf(hit - delta, 0)
	hurt = maxf(hurt - delta, 0)
	var shown := [has_crosshair(), hit, hurt, size, labels.size()]
	if labels or shown != _drawn:
		_drawn = shown
		queue_redraw()


func has_crosshair() -> bool:
	return _rig.is_first_person() and GameState.phase == "playing" and World.dialogue == null


func say(at: Vector3, text: String, color: Color) -> void:
	if labels.size() < MOST_LABELS:
		labels.append({"at": at, "text": text, "color": color, "age": 0.0})


func _draw() -> void:
	for step: int in 4 if hurt else 0:
		var alpha := hurt / HURT_TIME * (0.07 if _presentation.save.calm else 0.16)
		draw_rect(Rect2(Vector2.ZERO, size), KilnUi.color("bad", alpha), false, (step + 1) * size.y * 0.06)
	for label in labels:
		if not _rig.is_position_behind(label.at):
			var at: Vector2 = _rig.unproject_position(label.at) / _presentation.grid.ui_scale
			at.y -= LABEL_RISE * ease(label.age / LABEL_TIME, 0.3)
			KilnText.draw(self, label.text, at, label.color, 1, KilnText.CENTER)
	if has_crosshair():
		var middle := get_viewport_rect().size / _presentation.grid.ui_scale / 2
		for way: Vector2 in KilnInputFrame.WAYS.values():
			var arm := Rect2(middle + way * (4 if hit else 2), way * 3).abs().grow(0.5)
			draw_rect(arm.grow(0.5), KilnUi.color("ink", 0.6))
			draw_rect(arm, KilnUi.color("bad" if hit else "text"))
