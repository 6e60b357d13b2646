//! Wavefront OBJ. Each object or group is one collider.

use std::path::Path;

use glam::DVec3;

use super::roles::{Role, Roles};
use super::{check_size, polygon};
use crate::files::{self, LARGEST_INPUT, excerpt};
use crate::model::Result;
use crate::terrain::Mesh;

/// Ear clipping is quadratic at worst.
const MOST_CORNERS: usize = 4096;

/// The geometry of a file, checked, and without the parts that are never needed.
///
/// tobj names no line in its errors, takes `nan` and a cut-off face in silence, and fails on
/// missing texture coordinates or normals, so it is only given what has passed here.
#[derive(Default)]
struct Screened {
    text: String,
    vertices: i64,
    triangles: usize,
    /// The greatest index so far, and its line. A face may come before its vertices.
    furthest: (i64, usize),
    /// The `o` line in force, whose role its groups inherit.
    object: Role,
    /// By the number that replaces each name.
    roles: Vec<Role>,
    faces: String,
}

impl Screened {
    fn vertex<'a>(
        &mut self,
        mut words: impl Iterator<Item = &'a str>,
    ) -> std::result::Result<(), String> {
        self.text.push('v');
        for _ in 0..3 {
            let word = words
                .next()
                .ok_or("a vertex needs three coordinates; the file may be truncated")?;
            match word.parse::<f64>() {
                Ok(number) if number.is_finite() => self.text.extend([" ", word]),
                Ok(_) => return Err(format!("the coordinate `{}` is not finite", excerpt(word))),
                Err(_) if word.contains(',') => {
                    return Err(format!(
                        "`{}` has a decimal comma; OBJ takes a point",
                        excerpt(word)
                    ));
                }
                Err(_) => return Err(format!("`{}` is not a number", excerpt(word))),
            }
        }
        self.text.push('\n');
        self.vertices += 1;
        Ok(())
    }

    fn face<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        line: usize,
    ) -> std::result::Result<(), String> {
        let mut corners = 0;
        self.faces.push('f');
        for word in words {
            let index: i64 = word
                .split('/')
                .next()
                .and_then(|index| index.parse().ok())
                .ok_or_else(|| format!("`{}` is not a vertex index", excerpt(word)))?;
            let absolute = if index < 0 { self.vertices + 1 + index } else { index };
            if absolute < 1 {
                return Err(format!("the vertex index {index} is out of range"));
            }
            if absolute > self.furthest.0 {
                self.furthest = (absolute, line);
            }
            self.faces.extend([" ", &absolute.to_string()]);
            corners += 1;
        }
        self.faces.push('\n');
        match corners {
            0..3 => return Err("a face needs three corners; the file may be truncated".into()),
            3..=MOST_CORNERS => self.triangles += corners - 2,
            _ => return Err(format!("a face has {corners} corners; the limit is {MOST_CORNERS}")),
        }
        Ok(())
    }

    fn start_part(&mut self, role: Role) {
        self.faces.push_str(&format!("o {}\n", self.roles.len()));
        self.roles.push(role);
    }
}

fn screen(path: &Path, roles: &mut Roles) -> Result<Screened> {
    let mut screened = Screened::default();
    screened.start_part(Role::default());
    let mut continued = String::new();
    for (number, line) in (1..).zip(files::read_text(path, LARGEST_INPUT)?.lines().chain([""])) {
        let line = line.trim();
        if let Some(start) = line
            .strip_suffix('\\')
            .filter(|_| line.starts_with(['v', 'f']) || !continued.is_empty())
        {
            continued.extend([start, " "]);
            continue;
        }
        let joined = (!continued.is_empty()).then(|| std::mem::take(&mut continued) + line);
        let line = joined.as_deref().unwrap_or(line);
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
        let checked = match words.next() {
            Some("v") => screened.vertex(words),
            Some("f") => screened.face(words, number),
            Some("o") => {
                screened.object = roles.of(line[1..].trim(), Role::default());
                screened.start_part(screened.object);
                Ok(())
            }
            Some("g") => {
                let whole = roles.of(line[1..].trim(), screened.object);
                screened.start_part(words.fold(whole, |role, group| roles.of(group, role)));
                Ok(())
            }
            _ => Ok(()),
        };
        checked.map_err(|cause| files::bad(path, Some(number), cause))?;
        check_size(path, screened.triangles)?;
    }
    let (index, line) = screened.furthest;
    if index > screened.vertices {
        return Err(files::bad(
            path,
            Some(line),
            format!(
                "the vertex index {index} is out of range: the file has {} vertices",
                screened.vertices
            ),
        ));
    }
    Ok(screened)
}

pub(super) fn read(path: &Path, roles: &mut Roles) -> Result<Vec<(Role, Mesh)>> {
    let screened = screen(path, roles)?;
    let mut text = std::io::Read::chain(screened.text.as_bytes(), screened.faces.as_bytes());
    let (models, _) = tobj::load_obj_buf(&mut text, &tobj::LoadOptions::default(), |_| {
        Err(tobj::LoadError::OpenFileFailed)
    })
    .map_err(|error| files::bad(path, None, error))?;
    let parts = models.into_iter().filter_map(|model| {
        let role = *screened.roles.get(model.name.parse::<usize>().ok()?)?;
        (!role.excluded).then(|| (role, to_mesh(&model.mesh)))
    });
    Ok(parts.collect())
}

fn to_mesh(polygons: &tobj::Mesh) -> Mesh {
    let vertices: Vec<DVec3> =
        polygons.positions.as_chunks().0.iter().map(|&point| point.into()).collect();
    // tobj leaves the arities out when every face is a triangle.
    if polygons.face_arities.is_empty() {
        return Mesh { vertices, triangles: polygons.indices.as_chunks().0.to_vec() };
    }
    let (mut triangles, mut rest) = (Vec::new(), polygons.indices.as_slice());
    for &arity in &polygons.face_arities {
        let (corners, after) = rest.split_at(arity as usize);
        polygon::triangulate(corners, &vertices, &mut triangles);
        rest = after;
    }
    Mesh { vertices, triangles }
}
