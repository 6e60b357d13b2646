//! A level loaded into one engine.

use glam::{DVec3, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::DefaultQueryDispatcher;
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, ColliderSet, Group, InteractionGroups, QueryFilter,
    QueryPipeline, RigidBodyBuilder, RigidBodySet,
};

use super::engine::{Engine, EngineSpec};
use super::mover::Moved;
use super::prepared::{PreparedLevel, turned};
use crate::model::{Body, Filter, Hit, Result};
use crate::query::Queries;
use crate::terrain::Platform;

/// Metres below a level's lowest point at which a character has left it.
const FALLEN: f64 = 0.5;

/// The static pieces never change, and a platform's pose depends on the time alone, so ticks can
/// be replayed in any order.
pub(crate) struct World {
    engine: Box<dyn Engine>,
    /// The least and greatest corner of everything solid.
    pub bounds: (DVec3, DVec3),
    bodies: RigidBodySet,
    colliders: ColliderSet,
    bvh: Bvh,
    platforms: Vec<(ColliderHandle, Platform)>,
}

impl World {
    pub fn new(prepared: &PreparedLevel, engine: EngineSpec) -> Result<Self> {
        let (mut bodies, mut colliders) = (RigidBodySet::new(), ColliderSet::new());
        let (mut boxes, mut platforms) = (Vec::new(), Vec::new());
        for (piece, (pose, shape)) in prepared.level.pieces.iter().zip(&prepared.colliders) {
            let groups =
                InteractionGroups::all().with_memberships(Group::from_bits_retain(piece.layers()));
            let collider =
                ColliderBuilder::new(shape.clone()).collision_groups(groups).sensor(piece.trigger);
            if let Some(platform) = piece.platform() {
                let body = bodies.insert(RigidBodyBuilder::kinematic_velocity_based().pose(*pose));
                platforms
                    .push((colliders.insert_with_parent(collider, body, &mut bodies), platform));
                // One box around the whole journey keeps the tree fixed.
                let (min, max) = platform.swept_bounds();
                boxes.push(Aabb::new(min.as_vec3(), max.as_vec3()));
            } else {
                colliders.insert(collider.position(*pose));
                boxes.push(shape.compute_aabb(pose));
            }
        }
        let mut world = Self {
            engine: engine.loader()?(prepared)?,
            bounds: prepared.bounds,
            bodies,
            colliders,
            bvh: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            platforms,
        };
        world.set_time(0.0);
        Ok(world)
    }

    /// Whether `feet` is off the side of the level, or below it.
    pub fn is_outside(&self, feet: DVec3) -> bool {
        let (min, max) = self.bounds;
        !((min.x..=max.x).contains(&feet.x)
            && (min.z..=max.z).contains(&feet.z)
            && feet.y >= min.y - FALLEN)
    }

    /// Sweeps the body from `feet` by its skin and `reach` more.
    pub fn cast_body(&self, body: &Body, feet: DVec3, direction: DVec3, reach: f64) -> Option<Hit> {
        self.queries().capsule_cast(
            feet.as_vec3(),
            body.radius as f32,
            body.height as f32,
            direction.as_vec3(),
            (body.skin + reach) as f32,
            Filter::SOLID,
        )
    }

    /// How far the body would fall from `feet`. `None` over nothing.
    pub fn drop_below(&self, body: &Body, feet: DVec3) -> Option<f64> {
        let hit =
            self.cast_body(body, feet, DVec3::NEG_Y, feet.y - self.bounds.0.y + body.radius)?;
        Some((f64::from(hit.distance) - body.skin).max(0.0))
    }

    pub fn has_platforms(&self) -> bool {
        !self.platforms.is_empty()
    }

    /// The platform that a hit is on, if any.
    pub fn platform(&self, hit: &Hit) -> Option<Platform> {
        self.platforms
            .iter()
            .find(|(handle, _)| *handle == hit.collider)
            .map(|(_, platform)| *platform)
    }

    /// Puts every platform where it is at `time`.
    pub fn set_time(&mut self, time: f64) {
        for (handle, platform) in &self.platforms {
            let block = platform.at(time);
            let pose = turned(block.centre, block.yaw);
            let collider = &mut self.colliders[*handle];
            collider.set_position(pose);
            if let Some(body) = collider.parent().and_then(|body| self.bodies.get_mut(body)) {
                body.set_position(pose, false);
                body.set_linvel(platform.velocity(time).as_vec3(), false);
                body.set_angvel(Vec3::Y * platform.motion.spin as f32, false);
            }
            self.engine.set_pose(*handle, &pose);
        }
    }

    pub fn queries(&self) -> Queries<'_> {
        let pipeline = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.bvh,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::default(),
        };
        Queries::new(pipeline, &*self.engine)
    }

    /// Carries out one requested move.
    pub fn move_body(&self, body: &Body, feet: DVec3, request: DVec3) -> Moved {
        self.engine.move_body(&self.queries(), body, feet, request)
    }
}
