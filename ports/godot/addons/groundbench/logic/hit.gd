# Where a query met a surface.

var point: Vector3
var normal: Vector3


func _init(at: Vector3, facing: Vector3) -> void:
	point = at
	normal = facing
