//! Offers a shape's triangles to a search, nearest first, skipping what cannot matter.

use std::cell::RefCell;
use std::ops::Range;

use glam::{DVec3, Vec3, Vec3A};
use parry3d::partitioning::Bvh;
use parry3d::shape::{Compound, HeightField, Shape, ShapeType, Triangle, TypedShape};

use super::frame::Frame;
use super::{Search, rounding_margin};

/// A patch of heightfield up to this many cells is scanned, not split.
const SCANNED_CELLS: usize = 48;
/// A compound numbers its boxes' triangles one box after another.
const BOX_PARTS: u32 = 12;

/// Whether the shape is made of triangles that these routines can list.
#[inline]
pub(crate) fn is_faceted(shape: &dyn Shape) -> bool {
    use ShapeType::{Compound, Cuboid, HeightField, TriMesh, Triangle};
    match shape.shape_type() {
        Cuboid | TriMesh | HeightField | Triangle => true,
        Compound => shape.as_compound().is_some_and(|compound| {
            compound.shapes().iter().all(|(_, child)| child.shape_type() == Cuboid)
        }),
        _ => false,
    }
}

/// Only a box has an inside: meshes and heightfields are surfaces.
#[inline]
pub(super) fn encloses(shape: &dyn Shape, point: DVec3) -> bool {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => point.abs().cmplt(cuboid.half_extents.as_dvec3()).all(),
        TypedShape::Compound(compound) => compound
            .shapes()
            .iter()
            .any(|(pose, child)| encloses(&**child, Frame::new(pose).local_point(point))),
        _ => false,
    }
}

#[inline]
fn corners(triangle: Triangle) -> [Vec3; 3] {
    [triangle.a, triangle.b, triangle.c]
}

/// The triangle that a search offered as `part`, in the shape's frame.
#[inline]
pub(crate) fn triangle_of(shape: &dyn Shape, part: u32) -> Option<[Vec3; 3]> {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            (part < BOX_PARTS).then(|| box_triangle(cuboid.half_extents, part))
        }
        TypedShape::TriMesh(mesh) => {
            ((part as usize) < mesh.indices().len()).then(|| corners(mesh.triangle(part)))
        }
        TypedShape::HeightField(field) => field.triangle_at_id(part).map(corners),
        TypedShape::Triangle(triangle) => (part == 0).then(|| corners(*triangle)),
        TypedShape::Compound(compound) => compound_triangle(compound, part),
        _ => None,
    }
}

fn compound_triangle(compound: &Compound, part: u32) -> Option<[Vec3; 3]> {
    let (pose, child) = compound.shapes().get((part / BOX_PARTS) as usize)?;
    Some(
        box_triangle(child.as_cuboid()?.half_extents, part % BOX_PARTS).map(|corner| pose * corner),
    )
}

/// Walks a BVH nearest first. `leaf` returns the cost from which boxes may be skipped.
#[inline]
pub(crate) fn search_bvh(
    bvh: &Bvh,
    limit: f32,
    bound: impl Fn(Vec3A, Vec3A) -> f32,
    leaf: impl FnMut(u32) -> f32,
) {
    let leaf = RefCell::new(leaf);
    bvh.find_best(
        limit,
        |node, _| bound(node.mins().into(), node.maxs().into()),
        |index, _| Some((leaf.borrow_mut())(index)),
    );
}

#[inline]
fn search_leaves<S: Search>(bvh: &Bvh, search: &mut S, offer: impl Fn(u32, &mut S)) {
    let limit = search.limit();
    let search = RefCell::new(search);
    let bound = |min, max| search.borrow().bound(min, max);
    search_bvh(bvh, limit, bound, |leaf| {
        let mut search = search.borrow_mut();
        offer(leaf, &mut search);
        search.limit()
    });
}

#[inline]
pub(super) fn search(shape: &dyn Shape, search: &mut impl Search) {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => search_box(cuboid.half_extents, search),
        TypedShape::TriMesh(mesh) => search_leaves(mesh.bvh(), search, |part, search| {
            search.offer(part, corners(mesh.triangle(part)));
        }),
        TypedShape::Compound(compound) => search_leaves(compound.bvh(), search, |child, search| {
            for part in child * BOX_PARTS..(child + 1) * BOX_PARTS {
                compound_triangle(compound, part)
                    .into_iter()
                    .for_each(|triangle| search.offer(part, triangle));
            }
        }),
        TypedShape::HeightField(field) => Grid::new(field).search(search),
        TypedShape::Triangle(triangle) => search.offer(0, corners(*triangle)),
        _ => {}
    }
}

/// A box's faces in the order -X, +X, -Y, +Y, -Z, +Z: the normal and two directions across it.
/// Face `f` is parts `2f` and `2f + 1`.
const FACES: [[Vec3A; 3]; 6] = [
    [Vec3A::NEG_X, Vec3A::Z, Vec3A::Y],
    [Vec3A::X, Vec3A::Y, Vec3A::Z],
    [Vec3A::NEG_Y, Vec3A::X, Vec3A::Z],
    [Vec3A::Y, Vec3A::Z, Vec3A::X],
    [Vec3A::NEG_Z, Vec3A::Y, Vec3A::X],
    [Vec3A::Z, Vec3A::X, Vec3A::Y],
];

#[inline]
fn box_triangle(half: Vec3, part: u32) -> [Vec3; 3] {
    let half = Vec3A::from(half);
    let [normal, u, v] = FACES[part as usize / 2];
    let (first, across) = ((normal - u - v) * half, (normal + u + v) * half);
    // Both halves are wound outward.
    if part.is_multiple_of(2) {
        [first.into(), ((normal + u - v) * half).into(), across.into()]
    } else {
        [first.into(), across.into(), ((normal - u + v) * half).into()]
    }
}

/// The part of a box at `point`, for engines that name none. On an edge it is the face that
/// `direction` meets most squarely.
#[inline]
pub(crate) fn box_part_at(half: Vec3, point: Vec3, direction: Vec3) -> u32 {
    /// Metres from a face within which another engine's inexact point still counts as on it.
    const ON_FACE: f32 = 2e-3;
    let (half, point) = (Vec3A::from(half), Vec3A::from(point));
    let depth = half - point.abs();
    let facing = point.signum() * Vec3A::from(direction);
    let axis =
        Vec3A::select(depth.cmple(Vec3A::splat(ON_FACE)), facing, depth + 1.0).min_position();
    let face = 2 * axis + usize::from(point[axis] > 0.0);
    let [_, u, v] = FACES[face];
    2 * face as u32 + u32::from((point / half).dot(u - v) < 0.0)
}

/// parry numbers all the cells' first triangles, column by column, then all the second ones.
#[inline]
fn cell_parts(
    field: &HeightField,
    row: usize,
    column: usize,
) -> impl Iterator<Item = (u32, Triangle)> {
    let first = (column * field.nrows() + row) as u32;
    let second = first + (field.nrows() * field.ncols()) as u32;
    let (left, right) = field.triangles_at(row, column);
    left.map(|triangle| (first, triangle))
        .into_iter()
        .chain(right.map(|triangle| (second, triangle)))
}

fn search_box(half: Vec3, search: &mut impl Search) {
    let extent = Vec3A::from(half);
    let (min, max) = search.region();
    let mut bounds = [f32::MAX; 6];
    // Most queries reach one face only, and two comparisons find all that they cannot.
    let reached = [min.cmple(-extent).bitmask(), max.cmpge(extent).bitmask()];
    for (face, [normal, u, v]) in FACES.into_iter().enumerate() {
        if reached[face % 2] & (1 << (face / 2)) != 0 {
            bounds[face] = search.bound((normal - u - v) * extent, (normal + u + v) * extent);
        }
    }
    loop {
        let face =
            (1..6).fold(0, |best, face| if bounds[face] < bounds[best] { face } else { best });
        if bounds[face] >= search.limit() || bounds[face] == f32::MAX {
            return;
        }
        bounds[face] = f32::MAX;
        // The half under the query goes first, and its answer then cuts the other short.
        let [_, u, v] = FACES[face];
        let first = 2 * face as u32 + u32::from(((min + max) / extent).dot(u - v) < 0.0);
        for part in [first, first ^ 1] {
            search.offer(part, box_triangle(half, part));
        }
    }
}

/// A heightfield's cells. Rows run along z and columns along x.
struct Grid<'a> {
    field: &'a HeightField,
    /// The corner of cell (0, 0).
    corner: Vec3A,
    /// A cell's size; `y` scales the heights.
    cell: Vec3A,
    margin: f32,
}

impl<'a> Grid<'a> {
    #[inline]
    fn new(field: &'a HeightField) -> Self {
        let scale = Vec3A::from(field.scale());
        Self {
            field,
            corner: scale * Vec3A::new(-0.5, 0.0, -0.5),
            cell: scale / Vec3A::new(field.ncols() as f32, 1.0, field.nrows() as f32),
            margin: rounding_margin(scale),
        }
    }

    #[inline]
    fn search(&self, search: &mut impl Search) {
        let (min, max) = search.region();
        let a = (min - self.margin - self.corner) / self.cell;
        let b = (max + self.margin - self.corner) / self.cell;
        let (first, last) = (a.min(b), a.max(b) + 1.0);
        // Casts to usize saturate, which clips the low side to the field.
        let rows = first.z as usize..(last.z as usize).min(self.field.nrows());
        let columns = first.x as usize..(last.x as usize).min(self.field.ncols());
        if !rows.is_empty() && !columns.is_empty() {
            self.search_patch(rows, columns, search);
        }
    }

    #[inline]
    fn bound(&self, low: Vec3A, high: Vec3A, search: &impl Search) -> f32 {
        let (a, b) = (self.corner + low * self.cell, self.corner + high * self.cell);
        search.bound(a.min(b) - self.margin, a.max(b) + self.margin)
    }

    fn search_patch(&self, rows: Range<usize>, columns: Range<usize>, search: &mut impl Search) {
        let middle = (rows.start + rows.len() / 2, columns.start + columns.len() / 2);
        if rows.len() * columns.len() <= SCANNED_CELLS {
            // The middle cell usually holds the answer, which then rules out the others.
            self.search_cell(middle.0, middle.1, search);
            for column in columns {
                for row in rows.clone().filter(|&row| (row, column) != middle) {
                    self.search_cell(row, column, search);
                }
            }
            return;
        }
        let halves = if rows.len() > columns.len() {
            [(rows.start..middle.0, columns.clone()), (middle.0..rows.end, columns)]
        } else {
            [(rows.clone(), columns.start..middle.1), (rows, middle.1..columns.end)]
        };
        let whole = self.field.root_aabb();
        let mut halves = halves.map(|(rows, columns)| {
            let low =
                Vec3A::new(columns.start as f32, whole.mins.y / self.cell.y, rows.start as f32);
            let high = Vec3A::new(columns.end as f32, whole.maxs.y / self.cell.y, rows.end as f32);
            (self.bound(low, high, search), rows, columns)
        });
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (bound, rows, columns) in halves {
            if bound < search.limit() {
                self.search_patch(rows, columns, search);
            }
        }
    }

    #[inline]
    fn search_cell(&self, row: usize, column: usize, search: &mut impl Search) {
        let heights = self.field.heights();
        let at = |down, across| heights[(row + down, column + across)];
        let around = glam::Vec4::new(at(0, 0), at(1, 0), at(0, 1), at(1, 1));
        let (x, z) = (column as f32, row as f32);
        let low = Vec3A::new(x, around.min_element(), z);
        let high = Vec3A::new(x + 1.0, around.max_element(), z + 1.0);
        if self.bound(low, high, search) >= search.limit() {
            return;
        }
        cell_parts(self.field, row, column)
            .for_each(|(part, triangle)| search.offer(part, corners(triangle)));
    }
}
