//! Heightmaps: grey PNG, and Unity's 16-bit RAW. The first sample is at the origin, a row runs
//! along +x, and rows follow each other along +z.

use std::io::Cursor;
use std::path::Path;

use glam::{DVec2, DVec3};

use super::check_size;
use crate::files::{self, LARGEST_INPUT};
use crate::model::Result;
use crate::settings::LevelSettings;
use crate::terrain::Field;

fn check_grid(path: &Path, columns: usize, rows: usize) -> Result<()> {
    if columns < 2 || rows < 2 {
        return Err(files::bad(
            path,
            None,
            format!("has {columns} × {rows} samples; a heightmap needs at least 2 × 2"),
        ));
    }
    check_size(path, (columns - 1).saturating_mul(rows - 1).saturating_mul(2))
}

/// `shares` run from 0 to 1.
fn to_field(
    columns: usize,
    rows: usize,
    shares: impl Iterator<Item = f64>,
    settings: &LevelSettings,
) -> Field {
    let across = if settings.width > 0.0 { settings.width / (columns - 1) as f64 } else { 1.0 };
    let along = if settings.length > 0.0 { settings.length / (rows - 1) as f64 } else { across };
    Field {
        corner: DVec3::ZERO,
        cell: DVec2::new(across, along) * settings.scale,
        rows,
        columns,
        heights: shares.map(|share| share * settings.height * settings.scale).collect(),
    }
}

pub(super) fn read_png(path: &Path, settings: &LevelSettings) -> Result<Field> {
    let damaged = |error: png::DecodingError| {
        files::bad(path, None, format!("is not a whole PNG file: {error}"))
    };
    let mut decoder = png::Decoder::new(Cursor::new(files::read(path, LARGEST_INPUT)?));
    decoder.set_transformations(png::Transformations::EXPAND);
    let (columns, rows) = decoder
        .read_header_info()
        .map(|info| (info.width as usize, info.height as usize))
        .map_err(damaged)?;
    check_grid(path, columns, rows)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    if (frame.width as usize, frame.height as usize) != (columns, rows) {
        return Err(files::bad(
            path,
            None,
            "is animated, and its first frame is not the whole image",
        ));
    }
    let depth = if frame.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 };
    let channels = frame.color_type.samples();
    let pixels = bytes[..frame.buffer_size()].chunks_exact(depth * channels);
    if channels >= 3 && pixels.clone().any(|pixel| pixel[..2 * depth] != pixel[depth..3 * depth]) {
        return Err(files::bad(path, None, "is in colour; a heightmap must be grey"));
    }
    // Repeating an 8-bit value's byte scales it to 16 bits exactly.
    let shares = pixels.map(|pixel| {
        f64::from(u16::from_be_bytes([pixel[0], pixel[depth - 1]])) / f64::from(u16::MAX)
    });
    Ok(to_field(columns, rows, shares, settings))
}

pub(super) fn read_raw(path: &Path, settings: &LevelSettings) -> Result<Field> {
    let bytes = files::read(path, LARGEST_INPUT)?;
    let (samples, odd) = bytes.as_chunks::<2>();
    let is_square = settings.raw_columns == 0;
    let columns =
        if is_square { samples.len().isqrt().max(1) } else { settings.raw_columns as usize };
    let rows = if is_square { columns } else { samples.len() / columns };
    if !odd.is_empty() || rows * columns != samples.len() {
        let shape = if is_square { "a square".into() } else { format!("rows of {columns}") };
        let cause = format!(
            "its {} bytes do not make {shape} of 16-bit samples; it may be truncated or 8-bit, or need `level.raw_columns`",
            bytes.len()
        );
        return Err(files::bad(path, None, cause));
    }
    check_grid(path, columns, rows)?;
    let decode = if settings.raw_order == "big" { u16::from_be_bytes } else { u16::from_le_bytes };
    Ok(to_field(
        columns,
        rows,
        samples.iter().map(|&pair| f64::from(decode(pair)) / f64::from(u16::MAX)),
        settings,
    ))
}
