extends "addons/groundbench/logic/queries.gd"
# What godot_queries.gd is for Godot 4.

var space
var query = PhysicsShapeQueryParameters.new()
var sphere = SphereShape.new()


func engine_ray(from: Vector3, to: Vector3) -> Dictionary:
	return space.intersect_ray(from, to, [], 1)


func engine_cast(centre: Vector3, radius: float, motion: Vector3) -> float:
	var fractions = space.cast_motion(_placed(centre, radius), motion)
	return fractions[1] if fractions.size() == 2 else 1.0


func engine_contact(centre: Vector3, radius: float) -> Dictionary:
	return space.get_rest_info(_placed(centre, radius))


func engine_overlaps(centre: Vector3, radius: float) -> bool:
	return not space.intersect_shape(_placed(centre, radius), 1).empty()


func _placed(centre, radius):
	sphere.radius = radius
	query.set_shape(sphere)
	query.collision_mask = 1
	query.transform = Transform(Basis(), centre)
	return query
