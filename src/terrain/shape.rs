//! Boxes, meshes and heightfields, in f64 metres with +Y up.

use glam::{DQuat, DVec2, DVec3};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Shape {
    Block(Block),
    /// Several boxes that are one collider.
    Compound(Vec<Block>),
    Mesh(Mesh),
    Field(Field),
}

/// A solid box, turned about the vertical by `yaw` radians.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Block {
    pub centre: DVec3,
    pub half: DVec3,
    pub yaw: f64,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Mesh {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

/// Heights above `corner` on a grid. Rows run along z and columns along x.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Field {
    pub corner: DVec3,
    /// A cell's size along x and z.
    pub cell: DVec2,
    pub rows: usize,
    pub columns: usize,
    /// Row by row.
    pub heights: Vec<f64>,
}

impl Block {
    pub fn between(min: DVec3, max: DVec3) -> Self {
        Self { centre: (min + max) / 2.0, half: (max - min).abs() / 2.0, yaw: 0.0 }
    }

    /// Whether its top is higher than `height`.
    pub fn is_above(&self, height: f32) -> bool {
        self.centre.y + self.half.y > f64::from(height)
    }

    /// Zero for a point inside it.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        let local = DQuat::from_rotation_y(-self.yaw) * (point - self.centre);
        (local.abs() - self.half).max(DVec3::ZERO).length()
    }

    /// Wound outward.
    pub fn triangles(&self) -> [[DVec3; 3]; 12] {
        // Bits 0, 1 and 2 of a corner's number pick the high side in x, y and z.
        const QUADS: [[usize; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let turn = DQuat::from_rotation_y(self.yaw);
        let corners: [DVec3; 8] = std::array::from_fn(|number| {
            let side =
                DVec3::from_array([1, 2, 4].map(|bit| if number & bit == 0 { -1.0 } else { 1.0 }));
            self.centre + turn * (side * self.half)
        });
        std::array::from_fn(|index| {
            [0, 1 + index % 2, 2 + index % 2].map(|at| corners[QUADS[index / 2][at]])
        })
    }
}

impl Field {
    pub fn height(&self, row: usize, column: usize) -> f64 {
        self.heights[row * self.columns + column]
    }

    /// Its extent along x and z.
    pub fn size(&self) -> DVec3 {
        DVec3::new(
            self.cell.x * (self.columns - 1) as f64,
            0.0,
            self.cell.y * (self.rows - 1) as f64,
        )
    }

    fn vertex(&self, index: u32) -> DVec3 {
        let (row, column) = (index as usize / self.columns, index as usize % self.columns);
        self.corner
            + DVec3::new(
                self.cell.x * column as f64,
                self.height(row, column),
                self.cell.y * row as f64,
            )
    }

    /// Wound upward, and cut along the same diagonal as in rapier and PhysX.
    fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let columns = self.columns as u32;
        (0..self.rows as u32 - 1).flat_map(move |row| {
            (row * columns..(row + 1) * columns - 1).flat_map(move |at| {
                [[at, at + columns, at + 1], [at + columns, at + columns + 1, at + 1]]
            })
        })
    }

    pub fn to_mesh(&self) -> Mesh {
        Mesh {
            vertices: (0..self.heights.len() as u32).map(|index| self.vertex(index)).collect(),
            triangles: self.triangles().collect(),
        }
    }
}

impl Shape {
    pub fn for_each_triangle(&self, mut each: impl FnMut([DVec3; 3])) {
        match self {
            Self::Block(block) => block.triangles().into_iter().for_each(each),
            Self::Compound(blocks) => blocks.iter().flat_map(Block::triangles).for_each(each),
            Self::Mesh(mesh) => mesh
                .triangles
                .iter()
                .for_each(|corners| each(corners.map(|index| mesh.vertices[index as usize]))),
            Self::Field(field) => {
                field.triangles().for_each(|corners| each(corners.map(|index| field.vertex(index))))
            }
        }
    }
}
