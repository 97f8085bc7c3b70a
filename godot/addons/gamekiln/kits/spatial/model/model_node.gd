class_name KilnModelNode
extends Node3D
## Shows a pose. It is placed at the model's feet, and at no rotation the model faces -z.

var pose: KilnPose
var mesh := MeshInstance3D.new()
## Null if the model has no clips.
var skeleton: Skeleton3D


func _init(its_pose: KilnPose) -> void:
	pose = its_pose
	var model := pose.model
	var placing := Transform3D(Basis(Vector3.UP, deg_to_rad(pose.turn)).scaled(Vector3.ONE * pose.scale))
	mesh.mesh = model.mesh()
	if not model.lengths:
		mesh.transform = placing
		add_child(mesh)
		return
	skeleton = Skeleton3D.new()
	skeleton.transform = placing.translated_local(model.skeleton["offset"])
	for bone: int in model.skeleton["parents"].size():
		skeleton.add_bone(str(bone))  # Godot does not allow every name that a file may have.
		skeleton.set_bone_parent(bone, model.skeleton["parents"][bone])
	mesh.skin = model.skin()
	mesh.skeleton = ^".."
	mesh.custom_aabb = AABB(-model.skeleton["offset"], Vector3.ZERO).grow(model.radius)
	skeleton.add_child(mesh)
	add_child(skeleton)
	show_pose(World.ticks)


## `tick` may lie between two ticks of the level, or after the last.
func show_pose(tick: float) -> void:
	if not skeleton:
		return
	var bones := pose.bones_at(tick)
	for bone in skeleton.get_bone_count():
		skeleton.set_bone_pose_position(bone, bones[KilnModel.Channel.TRANSLATION][bone])
		skeleton.set_bone_pose_rotation(bone, bones[KilnModel.Channel.ROTATION][bone])
		skeleton.set_bone_pose_scale(bone, bones[KilnModel.Channel.SCALE][bone])
