extends RefCounted
## Writes the colliders that a body can hit as OBJ.

## The most points of a convex shape, whose faces are found by trying every three.
const MOST_HULL_POINTS: int = 64

var _file: FileAccess
var _vertices: int = 0


func _init(path: String) -> void:
	_file = FileAccess.open(path, FileAccess.WRITE)


func write_below(node: Node, body: CharacterBody3D) -> void:
	if node == body:
		return
	var holder: CollisionShape3D = node as CollisionShape3D
	var solid: PhysicsBody3D = node.get_parent() as PhysicsBody3D
	var csg: CSGShape3D = node as CSGShape3D
	if holder != null and solid != null and not holder.disabled:
		if solid.collision_layer & body.collision_mask != 0:
			_write(holder, _faces(holder.shape))
	elif csg != null and csg.is_root_shape() and csg.use_collision:
		var meshes: Array = csg.get_meshes()
		if csg.collision_layer & body.collision_mask != 0 and meshes.size() == 2:
			_write(csg, (meshes[1] as Mesh).get_faces())
	elif node is GridMap or node is CollisionPolygon3D:
		_write(node as Node3D, PackedVector3Array())
	for child: Node in node.get_children():
		write_below(child, body)


func _write(node: Node3D, corners: PackedVector3Array) -> void:
	if corners.is_empty():
		push_warning("GroundRecorder left out %s: it cannot write that shape." % node.get_path())
		return
	_file.store_line("o %s_%s" % [node.get_parent().name, node.name])
	for corner: Vector3 in corners:
		var at: Vector3 = node.global_transform * corner
		_file.store_line("v %.6f %.6f %.6f" % [at.x, at.y, at.z])
		_vertices += 1
		if _vertices % 3 == 0:
			_file.store_line("f %d %d %d" % [_vertices - 2, _vertices, _vertices - 1])


func _faces(shape: Shape3D) -> PackedVector3Array:
	if shape is ConcavePolygonShape3D:
		return (shape as ConcavePolygonShape3D).get_faces()
	if shape is BoxShape3D:
		var box: BoxMesh = BoxMesh.new()
		box.size = (shape as BoxShape3D).size
		return box.get_faces()
	if shape is ConvexPolygonShape3D:
		return _hull_faces((shape as ConvexPolygonShape3D).points)
	if shape is HeightMapShape3D:
		return _height_faces(shape as HeightMapShape3D)
	return PackedVector3Array()


func _hull_faces(points: PackedVector3Array) -> PackedVector3Array:
	var corners: PackedVector3Array = []
	var count: int = points.size() if points.size() <= MOST_HULL_POINTS else 0
	for a: int in count:
		for b: int in range(a + 1, count):
			for c: int in range(a + 1, count):
				if _is_outermost(Plane(points[a], points[b], points[c]), points):
					corners.append_array(PackedVector3Array([points[a], points[b], points[c]]))
	return corners


func _is_outermost(plane: Plane, points: PackedVector3Array) -> bool:
	for point: Vector3 in points:
		if plane.distance_to(point) > 0.0001:
			return false
	return plane.normal != Vector3.ZERO


func _height_faces(map: HeightMapShape3D) -> PackedVector3Array:
	var corners: PackedVector3Array = []
	var heights: PackedFloat32Array = map.map_data
	var middle: Vector3 = Vector3(map.map_width - 1, 0.0, map.map_depth - 1) / 2.0
	var steps: Array[Vector2i] = [
		Vector2i(0, 0),
		Vector2i(1, 0),
		Vector2i(0, 1),
		Vector2i(1, 0),
		Vector2i(1, 1),
		Vector2i(0, 1)
	]
	for z: int in map.map_depth - 1:
		for x: int in map.map_width - 1:
			for step: Vector2i in steps:
				var height: float = heights[(z + step.y) * map.map_width + x + step.x]
				corners.append(Vector3(x + step.x, height, z + step.y) - middle)
	return corners
