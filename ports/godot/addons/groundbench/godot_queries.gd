extends "logic/queries.gd"
## Answers the checks' queries in Godot 4, with what the body would collide with.

var _body: PhysicsBody3D
var _space: PhysicsDirectSpaceState3D
var _sphere: SphereShape3D = SphereShape3D.new()
var _ray_query: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.new()
var _shape_query: PhysicsShapeQueryParameters3D = PhysicsShapeQueryParameters3D.new()


func _init(body: PhysicsBody3D) -> void:
	_body = body
	_shape_query.shape = _sphere


## Call it in each tick. Games make a one-way platform by changing the mask or the exceptions.
func refresh(layers: int) -> void:
	_space = _body.get_world_3d().direct_space_state
	var excluded: Array[RID] = [_body.get_rid()]
	for other: PhysicsBody3D in _body.get_collision_exceptions():
		if is_instance_valid(other):
			excluded.append(other.get_rid())
	_ray_query.exclude = excluded
	_shape_query.exclude = excluded
	_ray_query.collision_mask = _body.collision_mask & layers
	_shape_query.collision_mask = _body.collision_mask & layers


func engine_ray(from: Vector3, to: Vector3) -> Dictionary:
	_ray_query.from = from
	_ray_query.to = to
	return _space.intersect_ray(_ray_query)


func engine_cast(centre: Vector3, radius: float, motion: Vector3) -> float:
	var fractions: PackedFloat32Array = _space.cast_motion(_placed(centre, radius, motion))
	return fractions[1] if fractions.size() == 2 else 1.0


func engine_contact(centre: Vector3, radius: float) -> Dictionary:
	return _space.get_rest_info(_placed(centre, radius, Vector3.ZERO))


func engine_overlaps(centre: Vector3, radius: float) -> bool:
	return not _space.intersect_shape(_placed(centre, radius, Vector3.ZERO), 1).is_empty()


func _placed(centre: Vector3, radius: float, motion: Vector3) -> PhysicsShapeQueryParameters3D:
	_sphere.radius = radius
	_shape_query.transform = Transform3D(Basis.IDENTITY, centre)
	_shape_query.motion = motion
	return _shape_query
