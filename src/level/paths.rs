//! Resolves the paths that a level file refers to. They were often written on another computer.

use std::{
    collections::HashMap,
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

use super::file_system;

/// Bounds the search. Only this many trailing components of a reference are tried.
const MAX_COMPONENTS: usize = 32;
/// Where exporters and asset stores put textures, relative to the model.
const TEXTURE_DIRECTORIES: [&str; 6] =
    ["textures", "texture", "tex", "maps", "images", "../textures"];

#[derive(Default)]
pub(super) struct PathResolver {
    /// Each directory is listed once. Its entries are keyed by [`fold_name`].
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl PathResolver {
    /// Tries `reference` as written, then each of its suffixes below `directory`, with either path
    /// separator, in any letter case and in any Unicode normalization form.
    ///
    /// Fails for a network path, before any file-system call: on Windows, even an existence test
    /// would connect to the host.
    pub fn resolve_path(&mut self, directory: &Path, reference: &str) -> Result<Option<PathBuf>> {
        let local_path = strip_local_file_scheme(reference);
        ensure!(
            !is_network_path(local_path),
            "{reference} is a network path, which is never accessed; copy the file next to the level and refer to it by a relative path"
        );
        let exact = directory.join(local_path);
        if !local_path.is_empty() && file_system::path_exists(&exact) {
            return Ok(Some(exact));
        }
        let is_name = |name: &&str| !name.is_empty() && *name != "." && !name.ends_with(':');
        let names: Vec<&str> = local_path.split(['/', '\\']).filter(is_name).collect();
        let mut starts = names.len().saturating_sub(MAX_COMPONENTS)..names.len();
        Ok(starts.find_map(|start| self.find_descendant(directory, names[start..].iter().copied())))
    }

    /// Resolves `reference` in each of `directories`, then in their [`TEXTURE_DIRECTORIES`].
    pub fn resolve_texture_path(
        &mut self,
        directories: [&Path; 2],
        reference: &str,
    ) -> Result<Option<PathBuf>> {
        for subdirectory in [""].into_iter().chain(TEXTURE_DIRECTORIES) {
            for directory in directories {
                let names = subdirectory.split_terminator('/');
                if let Some(directory) = self.find_descendant(directory, names)
                    && let Some(path) = self.resolve_path(&directory, reference)?
                {
                    return Ok(Some(path));
                }
            }
        }
        Ok(None)
    }

    fn find_descendant<'a>(
        &mut self,
        directory: &Path,
        mut names: impl Iterator<Item = &'a str>,
    ) -> Option<PathBuf> {
        names.try_fold(directory.to_owned(), |parent, name| self.find_entry(parent, name))
    }

    fn find_entry(&mut self, directory: PathBuf, name: &str) -> Option<PathBuf> {
        let exact = directory.join(name);
        if file_system::path_exists(&exact) {
            return Some(exact);
        }
        let listing = self.listings.entry(directory.clone()).or_insert_with(|| {
            let mut entries = file_system::list_directory(&directory);
            // Of several entries with one key, the first in sort order is inserted last and wins.
            entries.sort_unstable_by(|a, b| b.cmp(a));
            entries.into_iter().map(|entry| (fold_name(&entry.to_string_lossy()), entry)).collect()
        });
        listing.get(&fold_name(name)).map(|entry| directory.join(entry))
    }
}

/// Returns a key that ignores letter case and Unicode normalization.
fn fold_name(name: &str) -> String {
    name.to_lowercase().nfd().collect()
}

/// Returns the path of a `file:` URL that names no other host, and anything else unchanged.
fn strip_local_file_scheme(reference: &str) -> &str {
    let strip_prefix = |prefix: &str| {
        let (start, rest) = reference.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some(rest)
    };
    let is_absolute = |path: &&str| path.starts_with('/') || path.get(1..2) == Some(":");
    ["file://localhost", "file://"]
        .into_iter()
        .find_map(|prefix| strip_prefix(prefix).filter(is_absolute))
        .unwrap_or(reference)
}

/// Detects UNC paths, Windows device and NT namespace paths (which can spell UNC paths), and URLs.
fn is_network_path(path: &str) -> bool {
    let path = path.trim_start().replace('\\', "/");
    // A scheme of one letter is a drive.
    let is_url =
        path.split_once("://").is_some_and(|(scheme, _)| scheme.len() > 1 && !scheme.contains('/'));
    is_url || path.starts_with("//") || path.starts_with("/??/")
}
