//! Reads a user's level: glTF, GLB, OBJ or a heightmap.

mod accessor;
mod gltf;
mod heightmap;
mod obj;
mod polygon;
mod roles;

use std::path::Path;

use glam::DVec3;

use crate::files::{self, FURTHEST};
use crate::model::{Error, Result};
use crate::settings::LevelSettings;
use crate::terrain::{Level, Mesh, Piece, Shape};
use roles::{Role, Roles};

/// The most triangles in a level. Each takes about 400 bytes during a run.
const MOST_TRIANGLES: usize = 20_000_000;
/// A triangle whose cross product is no longer than this, in m², is degenerate.
const NO_AREA: f64 = 1e-12;

/// A level, and what reading it found.
pub(crate) struct ImportedLevel {
    pub level: Level,
    /// As read, degenerate ones included.
    pub triangles: usize,
    pub degenerate: usize,
    pub bounds: (DVec3, DVec3),
    pub warnings: Vec<String>,
}

fn check_size(path: &Path, triangles: usize) -> Result<()> {
    if triangles > MOST_TRIANGLES {
        return Err(files::bad(
            path,
            None,
            format!("has at least {triangles} triangles; the limit is {MOST_TRIANGLES}"),
        ));
    }
    Ok(())
}

pub(crate) fn read_level(path: &Path, settings: &LevelSettings) -> Result<ImportedLevel> {
    let mut roles = Roles::new(settings);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let meshes = |parts: Vec<(Role, Mesh)>| {
        parts.into_iter().map(|(role, mesh)| (role, Shape::Mesh(mesh))).collect()
    };
    let parts: Vec<(Role, Shape)> = match extension.as_str() {
        "obj" => meshes(obj::read(path, &mut roles)?),
        "gltf" | "glb" => meshes(gltf::read(path, &mut roles)?),
        "png" => vec![(Role::default(), Shape::Field(heightmap::read_png(path, settings)?))],
        "raw" | "r16" => {
            vec![(Role::default(), Shape::Field(heightmap::read_raw(path, settings)?))]
        }
        _ => {
            return Err(files::bad(
                path,
                None,
                Error::unknown(
                    "level type",
                    &extension,
                    ["obj", "gltf", "glb", "png", "raw", "r16"],
                ),
            ));
        }
    };
    let mut loaded = ImportedLevel {
        level: Level { imported: true, ..Level::default() },
        triangles: 0,
        degenerate: 0,
        bounds: (DVec3::INFINITY, DVec3::NEG_INFINITY),
        warnings: roles.unmatched(),
    };
    for (role, shape) in parts {
        loaded.add(role, shape, settings).map_err(|cause| files::bad(path, None, cause))?;
    }
    if loaded.triangles == 0 {
        let excluded =
            if settings.exclude.is_empty() { "" } else { " that `level.exclude` leaves in" };
        return Err(files::bad(path, None, format!("has no triangles{excluded}")));
    }
    loaded.warn_of_units(settings);
    for warning in &mut loaded.warnings {
        *warning = format!("{}: {warning}", path.display());
    }
    Ok(loaded)
}

impl ImportedLevel {
    /// The warnings as sentences to follow an error, since one of them is often its cause.
    pub fn hints(&self) -> String {
        self.warnings.iter().map(|warning| format!(". {warning}")).collect()
    }

    fn add(
        &mut self,
        role: Role,
        mut shape: Shape,
        settings: &LevelSettings,
    ) -> std::result::Result<(), String> {
        if let Shape::Mesh(mesh) = &mut shape {
            mesh.vertices.iter_mut().for_each(|vertex| *vertex = settings.to_metres(*vertex));
        }
        let mut stray = None;
        shape.for_each_triangle(|corners| {
            self.triangles += 1;
            for corner in corners {
                self.bounds = (self.bounds.0.min(corner), self.bounds.1.max(corner));
                if !corner.abs().cmple(DVec3::splat(FURTHEST)).all() {
                    stray = Some(corner);
                }
            }
        });
        match stray {
            Some(corner) if corner.is_finite() => {
                return Err(format!(
                    "a vertex lies {:e} m from the origin; the limit is {FURTHEST}",
                    corner.abs().max_element()
                ));
            }
            Some(corner) => return Err(format!("the vertex {corner} is not finite")),
            None => {}
        }
        if let Shape::Mesh(Mesh { vertices, triangles }) = &mut shape {
            let as_read = triangles.len();
            triangles.retain(|corners| {
                let [a, b, c] = corners.map(|index| vertices[index as usize]);
                (b - a).cross(c - a).length() > NO_AREA
            });
            self.degenerate += as_read - triangles.len();
            if triangles.is_empty() {
                return Ok(());
            }
        }
        self.level.pieces.push(Piece {
            on_ground_layer: !role.off_ground,
            trigger: role.trigger,
            ..Piece::solid(shape)
        });
        Ok(())
    }

    /// Guesses from the proportions whether the file is Z-up or in centimetres.
    fn warn_of_units(&mut self, settings: &LevelSettings) {
        // Area seen along each axis, and the sum of the triangles' log sizes.
        let (mut seen, mut log_size, mut count) = (DVec3::ZERO, 0.0, 0.0);
        for piece in self.level.pieces.iter().filter(|piece| matches!(piece.shape, Shape::Mesh(_)))
        {
            piece.shape.for_each_triangle(|[a, b, c]| {
                let cross = (b - a).cross(c - a);
                (seen, log_size, count) =
                    (seen + cross.abs(), log_size + cross.length().ln() / 2.0, count + 1.0);
            });
        }
        let size = self.bounds.1 - self.bounds.0;
        if seen.z > 1.2 * seen.y && seen.z > seen.x && size.z < 0.75 * size.y {
            let other = if settings.up == "y" { "z" } else { "y" };
            self.warnings.push(format!(
                "it looks {}-up, as it stands like a wall; if so, set `level.up={other}`",
                other.to_uppercase()
            ));
        }
        let typical = (log_size / count).exp();
        if size.max_element() >= 400.0 && size.min_element() >= 50.0 && typical >= 10.0 {
            self.warnings.push(format!(
                "it looks like centimetres, being {:.0} m across with triangles of about {typical:.0} m; if so, set `level.scale={}`",
                size.max_element(),
                settings.scale / 100.0
            ));
        }
    }
}
