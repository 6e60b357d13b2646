//! glTF and GLB. Each primitive of each node is one collider, in its rest pose.

use std::path::Path;

use glam::{DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::accessor::Type;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Node, Root};

use super::accessor::{Buffers, Outcome, item};
use super::roles::{Role, Roles};
use super::{MOST_TRIANGLES, check_size};
use crate::files::{self, LARGEST_INPUT};
use crate::model::Result;
use crate::terrain::Mesh;

const GLB_HEADER: usize = 12;

/// A primitive where a node puts it.
struct Placed<'a> {
    role: Role,
    transform: DMat4,
    mode: Mode,
    positions: &'a Accessor,
    indices: Option<&'a Accessor>,
}

fn parse(path: &Path) -> Result<(Root, Option<Vec<u8>>)> {
    let bytes = files::read(path, LARGEST_INPUT)?;
    let (json, embedded) = if let [b'g', b'l', b'T', b'F', ..] = bytes.as_slice() {
        let declared = bytes
            .get(8..GLB_HEADER)
            .map_or(0, |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as usize);
        if !(GLB_HEADER..=bytes.len()).contains(&declared) {
            return Err(files::bad(
                path,
                None,
                format!(
                    "is truncated or damaged: its header says {declared} bytes, and it has {}",
                    bytes.len()
                ),
            ));
        }
        let glb = gltf::Glb::from_slice(&bytes[..declared])
            .map_err(|error| files::bad(path, None, format!("is a damaged GLB: {error}")))?;
        (String::from_utf8_lossy(&glb.json).into(), glb.bin.map(Into::into))
    } else {
        (files::read_text(path, LARGEST_INPUT)?, None)
    };
    let root = Root::from_str(json.trim_end_matches('\0')).map_err(|error| {
        files::bad(path, None, format!("is truncated, or is not glTF 2: {error}"))
    })?;
    Ok((root, embedded))
}

/// Refuses the extensions without which the geometry would be missing or wrong.
fn check_extensions(root: &Root) -> Outcome<()> {
    let uses =
        |names: &[String], part: &str| names.iter().find(|name| name.contains(part)).cloned();
    let refusal = [
        (uses(&root.extensions_required, "draco"), "is compressed with Draco"),
        (uses(&root.extensions_required, "meshopt"), "is compressed with meshopt"),
        (uses(&root.extensions_used, "gpu_instancing"), "places meshes by GPU instancing"),
    ];
    match refusal.into_iter().find_map(|(name, what)| Some((name?, what))) {
        Some((name, what)) => {
            Err(format!("{what} ({name}), which is not read; export it without that"))
        }
        None => Ok(()),
    }
}

fn local_transform(node: &Node) -> DMat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix).as_dmat4();
    }
    DMat4::from_scale_rotation_translation(
        node.scale.map_or(DVec3::ONE, |scale| Vec3::from(scale).as_dvec3()),
        node.rotation.map_or(DQuat::IDENTITY, |rotation| {
            Quat::from_array(rotation.0).as_dquat().normalize()
        }),
        node.translation.map_or(DVec3::ZERO, |translation| Vec3::from(translation).as_dvec3()),
    )
}

fn scene_roots(root: &Root) -> Outcome<Vec<Index<Node>>> {
    if let Some(scene) = root.scene.or((!root.scenes.is_empty()).then_some(Index::new(0))) {
        return Ok(item(&root.scenes, scene, "scene")?.nodes.clone());
    }
    let children: std::collections::HashSet<usize> = root
        .nodes
        .iter()
        .flat_map(|node| node.children.iter().flatten().map(Index::value))
        .collect();
    let orphans: Vec<_> = (0..root.nodes.len())
        .filter(|node| !children.contains(node))
        .map(|node| Index::new(node as u32))
        .collect();
    if orphans.is_empty() && !root.nodes.is_empty() {
        return Err("its nodes form a cycle".into());
    }
    Ok(orphans)
}

/// `None` for points and lines.
fn place<'a>(
    root: &'a Root,
    primitive: &Primitive,
    role: Role,
    transform: DMat4,
) -> Outcome<Option<Placed<'a>>> {
    let mode = match primitive.mode {
        Checked::Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => mode,
        Checked::Valid(_) => return Ok(None),
        Checked::Invalid => return Err("a primitive has an unknown mode".into()),
    };
    let Some(&positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else {
        return Ok(None);
    };
    let indices =
        primitive.indices.map(|indices| item(&root.accessors, indices, "accessor")).transpose()?;
    Ok(Some(Placed {
        role,
        transform,
        mode,
        positions: item(&root.accessors, positions, "accessor")?,
        indices,
    }))
}

fn walk<'a>(root: &'a Root, roles: &mut Roles) -> Outcome<Vec<Placed<'a>>> {
    let mut pending: Vec<_> = scene_roots(root)?
        .into_iter()
        .rev()
        .map(|node| (node, Role::default(), DMat4::IDENTITY))
        .collect();
    let (mut placed, mut seen) = (Vec::new(), vec![false; root.nodes.len()]);
    while let Some((index, role, parent)) = pending.pop() {
        let node = item(&root.nodes, index, "node")?;
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(format!(
                "node {} is reached twice: the nodes form a cycle, or it has two parents",
                index.value()
            ));
        }
        let (role, transform) = (
            roles.of(node.name.as_deref().unwrap_or_default(), role),
            parent * local_transform(node),
        );
        pending.extend(node.children.iter().flatten().rev().map(|&child| (child, role, transform)));
        let Some(mesh) = node.mesh.map(|mesh| item(&root.meshes, mesh, "mesh")).transpose()? else {
            continue;
        };
        let role = mesh.name.as_deref().map_or(role, |name| roles.of(name, role));
        for primitive in mesh.primitives.iter().filter(|_| !role.excluded) {
            placed.extend(place(root, primitive, role, transform)?);
        }
        if placed.len() > MOST_TRIANGLES / 10 {
            return Err(format!("has over {} primitives, which is the limit", MOST_TRIANGLES / 10));
        }
    }
    Ok(placed)
}

impl Placed<'_> {
    /// Triangles by the file's own counts. Unused vertices take memory too, so they count.
    fn size(&self) -> usize {
        let corners = self.indices.unwrap_or(self.positions).count.0;
        let triangles = if self.mode == Mode::Triangles { corners / 3 } else { corners };
        usize::try_from(triangles.max(self.positions.count.0 / 3)).unwrap_or(usize::MAX)
    }

    fn to_mesh(&self, buffers: &mut Buffers) -> Outcome<Mesh> {
        let numbers = buffers.read(self.positions, Type::Vec3)?;
        let vertices: Vec<DVec3> = numbers
            .as_chunks()
            .0
            .iter()
            .map(|&point| self.transform.transform_point3(point.into()))
            .collect();
        let corners: Vec<u32> = match self.indices {
            None => (0..vertices.len() as u32).collect(),
            Some(indices) => {
                let checked = |index: f64| {
                    let in_range = (0.0..vertices.len() as f64).contains(&index);
                    in_range.then_some(index as u32).ok_or_else(|| format!("the vertex index {index} is out of range: its primitive has {} vertices", vertices.len()))
                };
                buffers
                    .read(indices, Type::Scalar)?
                    .into_iter()
                    .map(checked)
                    .collect::<Outcome<_>>()?
            }
        };
        let runs = corners.windows(3);
        let mut triangles: Vec<[u32; 3]> = match self.mode {
            Mode::TriangleStrip => runs
                .enumerate()
                .map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]])
                .collect(),
            Mode::TriangleFan => runs.map(|run| [corners[0], run[1], run[2]]).collect(),
            _ => corners.as_chunks().0.to_vec(),
        };
        if self.transform.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Ok(Mesh { vertices, triangles })
    }
}

pub(super) fn read(path: &Path, roles: &mut Roles) -> Result<Vec<(Role, Mesh)>> {
    let bad = |cause: String| files::bad(path, None, cause);
    let (root, embedded) = parse(path)?;
    check_extensions(&root).map_err(bad)?;
    let placed = walk(&root, roles).map_err(bad)?;
    check_size(path, placed.iter().map(Placed::size).fold(0, usize::saturating_add))?;
    let mut buffers = Buffers::new(&root, path, embedded);
    placed
        .iter()
        .map(|placed| Ok((placed.role, placed.to_mesh(&mut buffers).map_err(bad)?)))
        .collect()
}
