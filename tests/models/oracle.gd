extends Node
## Poses a model three ways: from its own file by Godot, as a shot meets it, and as it is drawn.

const Surface := preload("res://addons/gamekiln/kits/spatial/model/surface.gd")


func compare(key: String, source: PackedByteArray, ticks: Array) -> Array:
	var found := []
	var model := KilnModel.named(key)
	for clip: String in model.lengths.keys().filter(func(each): return each not in model.layers):
		var state := GLTFState.new()
		var document := GLTFDocument.new()
		state.bake_fps = 60
		document.append_from_buffer(source, "", state, 64 | 32)  # Uncompressed, and with no materials.
		var theirs := document.generate_scene(state, 60, false, false)
		var player: AnimationPlayer = theirs.find_children("*", "AnimationPlayer", true, false)[0]
		for other in player.get_animation_list():
			if other != clip:  # Or the player would set to zero whatever only another clip moves.
				player.get_animation_library("").remove_animation(other)
		add_child(theirs)
		for tick: int in ticks:
			var pose := KilnPose.new(key)
			pose.play(clip, false, 1.0, 0, tick)
			for layer: String in model.layers:
				pose.weigh(layer, 0)
			var shown := KilnModelNode.new(pose)
			add_child(shown)
			player.play(clip)
			player.seek(minf(tick / 60.0 + 0.00001, player.current_animation_length), true)
			var hit := PackedVector3Array()
			for cluster: Array in pose.model.surface["clusters"]:
				hit.append_array(Surface.skinned(cluster, pose.skinning()))
			found.append([clip, tick, text(vertices(theirs)), text(hit), text(vertices(shown))])
			shown.free()
		theirs.free()
	return found


func vertices(top: Node) -> PackedVector3Array:
	var found := PackedVector3Array()
	for node: MeshInstance3D in top.find_children("*", "MeshInstance3D", true, false):
		var skeleton: Skeleton3D = node.get_node(node.skeleton) if node.skin else null
		var joints := []
		for bind in node.skin.get_bind_count() if skeleton else 0:
			var pose := skeleton.get_bone_global_pose(node.skin.get_bind_bone(bind))
			joints.append(skeleton.global_transform * pose * node.skin.get_bind_pose(bind))
		for surface in node.mesh.get_surface_count():
			var arrays := node.mesh.surface_get_arrays(surface)
			for index: int in arrays[Mesh.ARRAY_VERTEX].size():
				var bound: Vector3 = arrays[Mesh.ARRAY_VERTEX][index]
				found.append(Vector3.ZERO if skeleton else placed(node) * bound)
				for slot in range(index * 4, index * 4 + 4) if skeleton else []:
					found[-1] += joints[arrays[Mesh.ARRAY_BONES][slot]] * bound * arrays[Mesh.ARRAY_WEIGHTS][slot]
	return found


## An attachment follows its bone only once a frame.
func placed(node: Node) -> Transform3D:
	if node is BoneAttachment3D:
		var skeleton: Skeleton3D = node.get_parent()
		return placed(skeleton) * skeleton.get_bone_global_pose(skeleton.find_bone(node.bone_name))
	return placed(node.get_parent()) * node.transform if node is Node3D else Transform3D.IDENTITY


func text(points: PackedVector3Array) -> String:
	return Marshalls.raw_to_base64(points.to_byte_array())
