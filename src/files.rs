//! Reading a user's file without hanging or filling the memory, and saying what is wrong with it.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use crate::model::{Error, Result};

/// The largest level or trace file, in bytes.
pub(crate) const LARGEST_INPUT: u64 = 1 << 30;
/// The largest coordinate in a level or trace, in metres.
pub(crate) const FURTHEST: f64 = 1e7;

/// An error that names the file and, where there is one, the line.
pub(crate) fn bad(path: &Path, line: Option<usize>, cause: impl Display) -> Error {
    let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
    Error::Input(format!("{}{line}: {cause}", path.display()))
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let cut = text.char_indices().nth(LONGEST).map(|(end, _)| format!("{}…", &text[..end]));
    cut.unwrap_or_else(|| text.into())
}

/// Reads a regular file. A device or a pipe could block or never end, so it is not even opened.
pub(crate) fn read(path: &Path, largest: u64) -> Result<Vec<u8>> {
    let unreadable = |error| bad(path, None, format!("cannot be read: {error}"));
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(bad(path, None, "is not a regular file"));
    }
    match metadata.len() {
        0 => Err(bad(path, None, "is empty")),
        size if size > largest => {
            Err(bad(path, None, format!("has {size} bytes; the limit is {largest}")))
        }
        _ => fs::read(path).map_err(unreadable),
    }
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and turns every line end into `\n`.
/// Other bytes become replacement characters: they can only be in names and comments.
pub(crate) fn read_text(path: &Path, largest: u64) -> Result<String> {
    let bytes = read(path, largest)?;
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let mut text = match bytes.as_slice() {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()),
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    // DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}
