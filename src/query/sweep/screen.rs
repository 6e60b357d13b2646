//! Rules triangles out in f32, four separating planes at a time, so that few are solved in f64.

use glam::{BVec4A, Mat4, Vec3A, Vec4, Vec4Swizzles};

use super::{Corners, rounding_margin};

/// The share of a length that f32 rounding may add to a separation along it.
const ROUNDING: f32 = 1e-6;

/// Four vectors, axis by axis.
#[derive(Clone, Copy)]
struct Lanes([Vec4; 3]);

impl Lanes {
    #[inline(always)]
    fn splat(vector: Vec3A) -> Self {
        Self([Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)])
    }

    #[inline(always)]
    fn with(self, other: Self, combine: impl Fn(Vec4, Vec4) -> Vec4) -> Self {
        let (Self([x, y, z]), Self([u, v, w])) = (self, other);
        Self([combine(x, u), combine(y, v), combine(z, w)])
    }

    #[inline(always)]
    fn dot(self, other: Self) -> Vec4 {
        let Self([x, y, z]) = self.with(other, |own, other| own * other);
        x + y + z
    }

    /// Of a triangle's corners, the next one in each lane.
    #[inline(always)]
    fn next(self) -> Self {
        let Self([x, y, z]) = self;
        Self([x.yzxy(), y.yzxy(), z.yzxy()])
    }
}

/// A sphere or capsule on a straight path.
#[derive(Clone, Copy)]
pub(super) struct Screen {
    start: Vec3A,
    axis: Vec3A,
    direction: Vec3A,
    /// With room for rounding.
    radius: f32,
}

impl Screen {
    #[inline(always)]
    pub fn new(start: Vec3A, axis: Vec3A, direction: Vec3A, radius: f32) -> Self {
        let margin = rounding_margin(start) + ROUNDING * (radius + axis.abs().element_sum());
        Self { start, axis, direction, radius: radius + margin }
    }

    /// Whether the first `length` of the path surely misses the triangle. Any plane with the whole
    /// path on one side and the triangle on the other proves that. Those tried are the face's, and
    /// the one across the way from the path's end to each edge.
    #[inline(always)]
    pub fn misses(&self, length: f32, [a, b, c]: Corners) -> bool {
        let travel = self.direction * length;
        let end = self.start + travel;
        let (a, b, c) = (a - end, b - end, c - end);
        let columns = Mat4::from_cols(a.extend(0.0), b.extend(0.0), c.extend(0.0), a.extend(0.0));
        let rows = columns.transpose();
        let from = Lanes([rows.x_axis, rows.y_axis, rows.z_axis]);
        let to = from.next();
        let edge = to.with(from, |to, from| to - from);
        let along = (-from.dot(edge) / edge.dot(edge)).max(Vec4::ZERO).min(Vec4::ONE);
        let to_edges = from.with(edge, |from, edge| from + edge * along);
        let face = (b - a).cross(c - a);
        let is_face = BVec4A::new(false, false, false, true);
        let ways = to_edges
            .with(Lanes::splat(face * face.dot_into_vec(a).signum()), |edge, face| {
                Vec4::select(is_face, face, edge)
            });

        let nearest = ways.dot(from).min(ways.dot(to)).min(ways.dot(to.next()));
        let swept = ways.dot(Lanes::splat(self.axis)).max(Vec4::ZERO)
            - ways.dot(Lanes::splat(travel)).min(Vec4::ZERO);
        let size = a.abs().max(b.abs()).max(c.abs()).max_element() + length;
        // The small term keeps a vanishing way from underflowing to no length.
        let lengths = (ways.dot(ways) + 1e-30).sqrt();
        (nearest - swept).cmpgt(lengths * (self.radius + ROUNDING * size)).any()
    }
}
