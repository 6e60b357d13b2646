//! Puts a set of files into a folder that may hold other people's.
//!
//! A manifest lists what we wrote. Nothing else is replaced or removed, and nothing at all until
//! every new file is safely on the disk.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use crate::model::{Error, Result};

const HEADER: &str = "# groundbench wrote these files and may replace them. It touches no others.";

/// Contents by path within the folder.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

pub(crate) struct Folder {
    root: PathBuf,
    /// Each command has its own, so `tune` and `run` can share a folder.
    manifest: &'static str,
}

fn failed(path: &Path, error: &io::Error) -> Error {
    Error::Failed(format!("{} could not be written: {error}", path.display()))
}

fn listing<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<u8> {
    names.into_iter().fold(format!("{HEADER}\n"), |text, name| text + name + "\n").into()
}

/// Replaces one file that the user named, whole or not at all.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
            // Such as /dev/stdout, which must not be renamed over.
            return fs::write(path, bytes);
        }
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut staged =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        staged.write_all(bytes)?;
        staged.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| failed(path, &error))
}

impl Folder {
    /// Checks, before any work, that the folder can be written and that `expected` are free or ours.
    pub fn open(root: &Path, manifest: &'static str, expected: &[&str]) -> Result<Self> {
        let folder = Self { root: root.into(), manifest };
        folder.check_free(expected.iter().copied(), &folder.ours()?)?;
        let nearest = root.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        tempfile::tempfile_in(nearest).map_err(|error| failed(root, &error.kind().into()))?;
        Ok(folder)
    }

    fn foreign(&self, name: &str) -> Error {
        Error::Input(format!(
            "{} is in the way, and groundbench did not write it; move it, or choose another --out",
            self.root.join(name).display()
        ))
    }

    fn ours(&self) -> Result<BTreeSet<String>> {
        let path = self.root.join(self.manifest);
        if fs::symlink_metadata(&path).is_err() {
            return Ok(BTreeSet::new());
        }
        let text = crate::files::read_text(&path, 1 << 24)
            .ok()
            .filter(|text| text.starts_with(HEADER))
            .ok_or_else(|| self.foreign(self.manifest))?;
        // An edited manifest must not reach outside the folder, by `..` or through a link.
        let is_inside = |name: &&str| {
            let path = Path::new(name);
            path.components().all(|part| matches!(part, Component::Normal(_)))
                && !self.is_behind_link(path)
        };
        Ok(text
            .lines()
            .skip(1)
            .filter(|name| !name.is_empty())
            .filter(is_inside)
            .map(String::from)
            .collect())
    }

    fn is_behind_link(&self, name: &Path) -> bool {
        name.ancestors()
            .skip(1)
            .any(|folder| !folder.as_os_str().is_empty() && self.root.join(folder).is_symlink())
    }

    fn check_free<'a>(
        &self,
        mut names: impl Iterator<Item = &'a str>,
        ours: &BTreeSet<String>,
    ) -> Result<()> {
        let is_foreign = |name: &&str| {
            !ours.contains(*name) && fs::symlink_metadata(self.root.join(name)).is_ok()
        };
        names.find(is_foreign).map_or(Ok(()), |name| Err(self.foreign(name)))
    }

    /// Writes `files` and removes our older ones, except those that `keep` passes.
    pub fn write(&self, mut files: Files, keep: impl Fn(&str) -> bool) -> Result<()> {
        let ours = self.ours()?;
        self.check_free(files.iter().map(|(name, _)| name.as_str()), &ours)?;
        let mut listed: BTreeSet<String> = files.iter().map(|(name, _)| name.clone()).collect();
        listed.extend(
            ours.iter().filter(|name| keep(name) && self.root.join(name).exists()).cloned(),
        );
        // The manifest goes first and lists old and new, so that a kill between two renames
        // leaves nothing that the next run would take for someone else's.
        files.insert(0, (self.manifest.into(), listing(listed.union(&ours))));
        self.replace(&files)?;
        for stale in ours.difference(&listed) {
            // One that cannot be removed does no harm to the new report.
            _ = fs::remove_file(self.root.join(stale));
        }
        write_file(&self.root.join(self.manifest), &listing(&listed))
    }

    /// All of the files or none: on a failure, those already replaced are put back.
    fn replace(&self, files: &Files) -> Result<()> {
        let staging = fs::create_dir_all(&self.root)
            .and_then(|()| tempfile::Builder::new().prefix(".groundbench-").tempdir_in(&self.root));
        let staging = staging.map_err(|error| failed(&self.root, &error))?;
        let paths = |at: usize| {
            (
                self.root.join(&files[at].0),
                staging.path().join(format!("new-{at}")),
                staging.path().join(format!("old-{at}")),
            )
        };
        for (at, (_, bytes)) in files.iter().enumerate() {
            let (target, new, old) = paths(at);
            let stage = || {
                fs::create_dir_all(target.parent().unwrap_or(&self.root))?;
                if target.is_file() {
                    fs::hard_link(&target, &old).or_else(|_| fs::copy(&target, &old).map(drop))?;
                }
                fs::write(&new, bytes)
            };
            stage().map_err(|error| failed(&target, &error))?;
        }
        for at in 0..files.len() {
            let (target, new, _) = paths(at);
            if let Err(error) = fs::rename(new, &target) {
                for (done, _, old) in (0..at).rev().map(paths) {
                    _ = if old.exists() { fs::rename(old, done) } else { fs::remove_file(done) };
                }
                return Err(failed(&target, &error));
            }
        }
        Ok(())
    }
}
