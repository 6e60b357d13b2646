class_name GroundCheck
extends Node
## Add this as a child of a CharacterBody3D that has an upright capsule, and call [method
## after_move] after move_and_slide. It needs Godot 4.2 or later.

const GodotQueries = preload("godot_queries.gd")
const GroundLogic = preload("logic/ground_logic.gd")
const Settings = preload("logic/settings.gd")
const Tick = preload("logic/tick.gd")

## The layers that can be ground, of those in the body's own mask.
@export_flags_3d_physics var layers: int = 0xFFFFFFFF
## Take the radius, skin and slope limit from the body in every tick.
@export var read_capsule: bool = true

## The check and its numbers. Change them here at any time, or in logic/settings.gd.
var settings: Settings = Settings.new()

var _body: CharacterBody3D
var _queries: GodotQueries
var _logic: GroundLogic
var _tick: Tick = Tick.new()
var _last_position: Vector3
var _is_teleported: bool = true


func _ready() -> void:
	_body = get_parent() as CharacterBody3D
	assert(_body != null, "GroundCheck must be a child of a CharacterBody3D.")
	_queries = GodotQueries.new(_body)
	_logic = GroundLogic.new(settings, _queries)


## The body's first capsule that is switched on, or null.
static func capsule_of(body: CharacterBody3D) -> CollisionShape3D:
	for child: Node in body.get_children():
		var holder: CollisionShape3D = child as CollisionShape3D
		if holder != null and not holder.disabled and holder.shape is CapsuleShape3D:
			return holder
	return null


## Whether the last move hit something below, whatever its slope.
static func hit_below(body: CharacterBody3D) -> bool:
	for index: int in body.get_slide_collision_count():
		if body.velocity.y <= 0.0 and body.get_slide_collision(index).get_normal().y > 0.01:
			return true
	return body.is_on_floor()


## It is on its feet, so it may jump.
func is_grounded() -> bool:
	return _logic.footing != Tick.Footing.AIRBORNE


## It rests on something, so the fall may be stopped. In a hop it is only grounded.
func is_firm() -> bool:
	return _logic.footing == Tick.Footing.FIRM


func press_jump() -> void:
	_logic.press_jump()


## Whether to jump now. Call it before the move.
func take_jump() -> bool:
	return _logic.take_jump()


## Call it for a jump that did not come from [method take_jump].
func note_jump() -> void:
	_logic.note_jump()


## Call it when you put the character somewhere else.
func note_teleport() -> void:
	_is_teleported = true


## Call it once in each _physics_process.
func after_move(delta: float) -> void:
	var holder: CollisionShape3D = capsule_of(_body)
	if holder == null:
		push_error("GroundCheck needs a CollisionShape3D with a CapsuleShape3D beside it.")
		return
	var capsule: CapsuleShape3D = holder.shape as CapsuleShape3D
	var scale: float = holder.global_transform.basis.y.length()
	if read_capsule:
		settings.radius = capsule.radius * scale
		settings.skin = _body.safe_margin
		settings.slope_limit = rad_to_deg(_body.floor_max_angle)
	var moved: Vector3 = _body.global_position - _last_position
	var drop: float = capsule.height * scale / 2.0 - settings.radius
	_tick.delta = delta
	_tick.centre = holder.global_position + Vector3.DOWN * drop
	_tick.velocity = Vector3.ZERO if _is_teleported or delta <= 0.0 else moved / delta
	_tick.below = hit_below(_body)
	_tick.own_flag = _body.is_on_floor()
	_tick.jumped = false
	_tick.teleported = _is_teleported
	_queries.refresh(layers)
	_logic.after_move(_tick)
	_last_position = _body.global_position
	_is_teleported = false
