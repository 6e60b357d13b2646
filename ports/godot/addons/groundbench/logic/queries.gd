# The queries that the checks make. An adapter supplies the functions that begin with `engine_`.

const Hit = preload("hit.gd")

# Metres that a sphere is grown by to find its contact, since a cast stops just short of it.
const GROWTH: float = 0.002


func ray(origin: Vector3, direction: Vector3, length: float) -> Hit:
	var found: Dictionary = engine_ray(origin, origin + direction * length)
	if found.size() == 0:
		return null
	return Hit.new(found["position"], found["normal"])


# Godot's cast gives only a fraction of the motion, so a second query finds the point and normal.
func sphere_cast(centre: Vector3, radius: float, direction: Vector3, length: float) -> Hit:
	var motion: Vector3 = direction * length
	var fraction: float = engine_cast(centre, radius, motion)
	if fraction >= 1.0:
		return null
	var stop: Vector3 = centre + motion * fraction
	var found: Dictionary = engine_contact(stop, radius + GROWTH)
	if found.size() == 0:
		return null
	return Hit.new(found["point"], found["normal"])


func overlaps(centre: Vector3, radius: float) -> bool:
	return engine_overlaps(centre, radius)


# What intersect_ray returns.
func engine_ray(_from: Vector3, _to: Vector3) -> Dictionary:
	return {}


# The unsafe fraction of cast_motion for a sphere, which is 1 if it meets nothing.
func engine_cast(_centre: Vector3, _radius: float, _motion: Vector3) -> float:
	return 1.0


# What get_rest_info returns for a sphere.
func engine_contact(_centre: Vector3, _radius: float) -> Dictionary:
	return {}


# Whether intersect_shape finds anything for a sphere.
func engine_overlaps(_centre: Vector3, _radius: float) -> bool:
	return false
