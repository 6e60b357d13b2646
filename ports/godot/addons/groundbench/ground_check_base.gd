extends Node
## What GroundCheck and GroundCheck2D share.

const GroundLogic = preload("logic/ground_logic.gd")
const Settings = preload("logic/settings.gd")
const Tick = preload("logic/tick.gd")

## Take the shape, size, skin and slope limit from the body in every tick.
@export var read_body: bool = true

## The check and its numbers. Change them here at any time, or in logic/settings.gd.
var settings: Settings = Settings.new()
## A check of your own, which then answers in place of the engine's flag under OWN_FLAG.
var own_check: Callable = Callable()

var _logic: GroundLogic
var _tick: Tick = Tick.new()
var _last_position: Vector3
var _is_teleported: bool = true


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


## In metres with +Y up. The speed is taken from `position`, which crouching does not move.
func _advance(delta: float, position: Vector3, feet: Vector3, below: bool, own_flag: bool) -> void:
	var moved: Vector3 = position - _last_position
	_tick.delta = delta
	_tick.centre = feet + Vector3.UP * settings.radius
	_tick.velocity = Vector3.ZERO if _is_teleported or delta <= 0.0 else moved / delta
	_tick.below = below
	_tick.own_flag = own_check.call() if own_check.is_valid() else own_flag
	_tick.jumped = false
	_tick.teleported = _is_teleported
	_logic.after_move(_tick)
	_last_position = position
	_is_teleported = false
