//! Puts a port's files into a folder.

use std::fs;
use std::path::Path;

use super::folder::{Edits, Folder};
use crate::model::{Error, Result};
use crate::ports::{Numbers, Port};

/// People edit their source files, so only the numbers are ever replaced.
pub(crate) fn write(port: &Port, numbers: &Numbers, out: &Path) -> Result<()> {
    let files = port.files(numbers);
    let is_edited = |(name, text): &&(&str, String)| {
        let found = fs::read(out.join(name)).ok().filter(|_| *name != port.settings_file);
        found.is_some_and(|found| !String::from_utf8_lossy(&found).lines().eq(text.lines()))
    };
    if let Some((name, _)) = files.iter().find(is_edited) {
        return Err(Error::Input(format!(
            "{} differs from the file that would replace it; move it, or choose another --out",
            out.join(name).display()
        )));
    }
    let files = files.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    Folder::open(out, "code-manifest.txt", &[], Edits::MayBeLost)?.write(files, |_| true)
}
