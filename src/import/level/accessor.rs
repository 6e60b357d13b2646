//! Numbers out of a glTF file's buffers.
//!
//! The gltf crate's own readers trust the file's offsets and counts, and panic on bad ones.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType, Type};
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Index, Root, buffer};

use crate::files::{self, LARGEST_INPUT, excerpt};

pub(super) type Outcome<T> = Result<T, String>;

pub(super) fn item<'a, T>(items: &'a [T], index: Index<T>, kind: &str) -> Outcome<&'a T> {
    items
        .get(index.value())
        .ok_or_else(|| format!("the {kind} index {} is out of range", index.value()))
}

fn size(value: USize64) -> usize {
    usize::try_from(value.0).unwrap_or(usize::MAX)
}

fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&piece.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}

/// Loads a buffer when geometry first needs it.
pub(super) struct Buffers<'a> {
    root: &'a Root,
    folder: PathBuf,
    /// A GLB's binary chunk.
    embedded: Option<Vec<u8>>,
    loaded: Vec<Option<Vec<u8>>>,
    /// Bytes that further files may still add up to.
    allowance: u64,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, file: &Path, embedded: Option<Vec<u8>>) -> Self {
        let folder = file.parent().unwrap_or(Path::new("")).into();
        Self {
            root,
            folder,
            embedded,
            loaded: vec![None; root.buffers.len()],
            allowance: LARGEST_INPUT,
        }
    }

    fn load(&mut self, uri: Option<&str>) -> Outcome<Vec<u8>> {
        let Some(uri) = uri else {
            return self.embedded.take().ok_or_else(|| "a buffer has no data".into());
        };
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, encoded) =
                data.split_once(";base64,").ok_or("a buffer's data URI is not base64")?;
            return STANDARD_PAD_INDIFFERENT
                .decode(encoded)
                .map_err(|error| format!("a buffer's base64 is damaged: {error}"));
        }
        let relative = percent_decoded(uri);
        if relative.contains(':') || relative.starts_with(['/', '\\']) {
            return Err(format!(
                "the buffer `{}` is a URL or an absolute path; only files beside the level are read",
                excerpt(uri)
            ));
        }
        let bytes = files::read(&self.folder.join(relative), self.allowance)
            .map_err(|error| format!("its buffer {error}"))?;
        self.allowance = self.allowance.saturating_sub(bytes.len() as u64);
        Ok(bytes)
    }

    /// `count` elements of `width` components each, flattened.
    fn numbers(
        &mut self,
        view: Index<buffer::View>,
        offset: usize,
        count: usize,
        width: usize,
        component: ComponentType,
    ) -> Outcome<Vec<f64>> {
        let view = item(&self.root.buffer_views, view, "buffer view")?;
        let buffer = item(&self.root.buffers, view.buffer, "buffer")?;
        if self.loaded[view.buffer.value()].is_none() {
            self.loaded[view.buffer.value()] = Some(self.load(buffer.uri.as_deref())?);
        }
        let element = width * component.size();
        let stride = view.byte_stride.map_or(element, |stride| stride.0).max(element);
        let needed = stride.saturating_mul(count.saturating_sub(1)).saturating_add(element);
        let bytes = self.loaded[view.buffer.value()]
            .as_deref()
            .and_then(|bytes| {
                bytes
                    .get(view.byte_offset.map_or(0, size)..)?
                    .get(..size(view.byte_length))?
                    .get(offset..)?
                    .get(..needed)
            })
            .ok_or("an accessor runs past the end of its buffer; the file may be truncated")?;
        let decode = |b: &[u8]| match component {
            ComponentType::I8 => f64::from(b[0].cast_signed()),
            ComponentType::U8 => f64::from(b[0]),
            ComponentType::I16 => f64::from(i16::from_le_bytes([b[0], b[1]])),
            ComponentType::U16 => f64::from(u16::from_le_bytes([b[0], b[1]])),
            ComponentType::U32 => f64::from(u32::from_le_bytes([b[0], b[1], b[2], b[3]])),
            ComponentType::F32 => f64::from(f32::from_le_bytes([b[0], b[1], b[2], b[3]])),
        };
        Ok(bytes
            .chunks(stride)
            .take(count)
            .flat_map(|chunk| chunk[..element].chunks(component.size()).map(decode))
            .collect())
    }

    /// An accessor of scalars or of 3-vectors, flattened. The caller has bounded its count.
    pub fn read(&mut self, accessor: &Accessor, kind: Type) -> Outcome<Vec<f64>> {
        let (Checked::Valid(GenericComponentType(component)), true) =
            (accessor.component_type, accessor.type_ == Checked::Valid(kind))
        else {
            return Err("an accessor of positions or indices has the wrong type".into());
        };
        let (count, width) = (size(accessor.count), kind.multiplicity());
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                self.numbers(view, accessor.byte_offset.map_or(0, size), count, width, component)?
            }
            None if accessor.sparse.is_some() => vec![0.0; count * width],
            None => return Err("an accessor has no data".into()),
        };
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(IndexComponentType(index_type)) = sparse.indices.component_type
            else {
                return Err("a sparse accessor's indices have the wrong type".into());
            };
            let places = self.numbers(
                sparse.indices.buffer_view,
                size(sparse.indices.byte_offset),
                size(sparse.count),
                1,
                index_type,
            )?;
            let values = self.numbers(
                sparse.values.buffer_view,
                size(sparse.values.byte_offset),
                size(sparse.count),
                width,
                component,
            )?;
            for (place, value) in places.into_iter().zip(values.chunks(width)) {
                let slot = numbers.chunks_mut(width).nth(place as usize);
                slot.ok_or_else(|| format!("the sparse index {place} is out of range"))?
                    .copy_from_slice(value);
            }
        }
        if accessor.normalized && kind != Type::Scalar && component != ComponentType::F32 {
            let signed = matches!(component, ComponentType::I8 | ComponentType::I16);
            let greatest = 2_f64.powi(8 * component.size() as i32 - i32::from(signed)) - 1.0;
            numbers.iter_mut().for_each(|number| *number = (*number / greatest).max(-1.0));
        }
        Ok(numbers)
    }
}
