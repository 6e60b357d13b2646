//! rapier's own character controller, set up for a [`Character`].

use glam::Vec3;
use parry3d::math::Pose;
use parry3d::shape::Capsule;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::pipeline::QueryPipeline;

use super::queries::Queries;
use crate::model::Character;

impl Queries<'_> {
    /// Gives a move to rapier's own character controller, and returns its `grounded`.
    pub(crate) fn rapier_controller(
        &mut self,
        character: &Character,
        snap: f32,
        feet: Vec3,
        motion: Vec3,
        dt: f32,
    ) -> bool {
        let limit = character.slope_limit.to_radians();
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(character.skin),
            autostep: (character.step_offset > 0.0).then_some(CharacterAutostep {
                max_height: CharacterLength::Absolute(character.step_offset),
                ..CharacterAutostep::default()
            }),
            max_slope_climb_angle: limit,
            min_slope_slide_angle: limit,
            snap_to_ground: (snap > 0.0).then_some(CharacterLength::Absolute(snap)),
            ..KinematicCharacterController::default()
        };
        let half_height = character.height / 2.0;
        let capsule = Capsule::new_y(half_height - character.radius, character.radius);
        let pose = Pose::from_translation(feet + Vec3::Y * half_height);
        let pipeline = QueryPipeline {
            dispatcher: self.backend.dispatcher(),
            filter: self.pipeline.filter.exclude_sensors(),
            ..self.pipeline
        };
        self.note(character.lower_centre(feet), character.radius, motion, None);
        controller.move_shape(dt, &pipeline, &capsule, &pose, motion, |_| {}).grounded
    }
}
