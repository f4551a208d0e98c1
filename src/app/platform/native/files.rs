//! The file system.

use std::{
    fs::{self, File},
    io::{BufWriter, ErrorKind},
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;

use super::temporary::{TemporaryPath, run_uninterrupted};

/// The limit of Linux.
const MAX_SYMLINK_COUNT: u32 = 40;

/// Callers rely only on `Write` and `Seek`.
type FileWriter<'a> = BufWriter<&'a File>;

/// Returns the directory of `settings.toml` and `presets/`, or `None` without a home directory.
pub fn get_config_directory() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_base_strategy().ok()?.config_dir().join("scanwave"))
}

/// Returns whether `path` names a directory entry of any type, following symlinks.
pub fn file_exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_directory(path: &Path) -> bool {
    path.is_dir()
}

/// Returns whether both paths name one regular file, including through symlinks and hard links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // `same_file` opens the files, which blocks on a FIFO.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Returns the absolute path that a write to `path` affects. Unlike [`fs::canonicalize`], this
/// accepts missing components and follows dangling symlinks.
pub fn resolve_symlinks(path: &Path) -> Result<PathBuf> {
    resolve_components(&std::path::absolute(path)?, &mut 0)
}

fn resolve_components(path: &Path, symlink_count: &mut u32) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(component);
        if let Ok(target) = resolved.read_link() {
            *symlink_count += 1;
            ensure!(*symlink_count <= MAX_SYMLINK_COUNT, "too many levels of symbolic links");
            resolved.pop();
            resolved = resolve_components(&resolved.join(target), symlink_count)?;
        }
    }
    Ok(resolved)
}

/// Resolves `path` against the working directory, or returns it unchanged if that fails.
pub fn make_path_absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// Returns the regular files in `directory`. A missing or unreadable directory has none.
pub fn list_files(directory: &Path) -> Vec<PathBuf> {
    let entries = directory.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect()
}

/// Reads a regular file of at most `max_bytes`.
pub fn read_file(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let read_bytes = || {
        let metadata = fs::metadata(path)?;
        ensure!(metadata.is_file(), "not a regular file");
        let size_bytes = metadata.len();
        ensure!(
            size_bytes <= max_bytes,
            "the file size of {size_bytes} bytes exceeds the limit of {max_bytes} bytes"
        );
        Ok(fs::read(path)?)
    };
    read_bytes().with_context(|| format!("cannot read {}", path.display()))
}

/// Blocks other callers for the same `path` until the result is dropped.
pub fn lock_for_update(path: &Path) -> Result<impl Sized + use<>> {
    // A lock on the file itself would not cover the file that `write_atomically` replaces it with.
    resolve_symlinks(path)
        .and_then(|target| lock_directory(target.parent().unwrap_or(&target)))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Creates `directory` if it is missing, and holds an exclusive lock until the result is dropped.
pub(super) fn lock_directory(directory: &Path) -> Result<File> {
    fs::create_dir_all(directory)?;
    // Windows cannot lock a directory.
    let file = if cfg!(windows) {
        File::options()
            .append(true)
            .read(true)
            .create(true)
            .open(directory.join(".scanwave.lock"))?
    } else {
        File::open(directory)?
    };
    // Some network file systems have no locks, which must not prevent saving.
    if let Err(error) = file.lock() {
        log::warn!("cannot lock {}: {error}", directory.display());
    }
    Ok(file)
}

/// Writes a temporary file in the directory of `path` and renames it to `path`, so that an error or
/// a crash leaves the previous content intact.
pub fn write_atomically(
    path: &Path,
    write_content: impl FnOnce(&mut FileWriter<'_>) -> Result<()>,
) -> Result<()> {
    let replace_file = || {
        // Replacing a symlink's target preserves the symlink.
        let target = resolve_symlinks(path)?;
        let temporary = write_temporary_file(target.parent().unwrap_or(&target), |writer| {
            if let Ok(metadata) = fs::metadata(&target) {
                ensure!(metadata.is_file(), "not a regular file");
                ensure!(!metadata.permissions().readonly(), "the file is read-only");
                writer.get_ref().set_permissions(metadata.permissions())?;
            }
            write_content(writer)
        })?;
        anyhow::Ok(run_uninterrupted(|| fs::rename(temporary.get_path(), target))?)
    };
    replace_file().with_context(|| format!("cannot write {}", path.display()))
}

/// Creates the first of `format_name(1)`, `format_name(2)`, ... that does not exist in the working
/// directory, and returns its path. An error leaves no file.
pub fn write_numbered_file(
    format_name: impl Fn(u32) -> String,
    write_content: impl FnOnce(&mut FileWriter<'_>) -> Result<()>,
) -> Result<PathBuf> {
    let directory = std::env::current_dir().context("cannot find the working directory")?;
    let write_file = || -> Result<PathBuf> {
        let temporary = write_temporary_file(&directory, write_content)?;
        run_uninterrupted(|| {
            let mut number = 0;
            // `rename` overwrites, so an empty file reserves the name first.
            let path = loop {
                number += 1;
                let path = directory.join(format_name(number));
                match File::create_new(&path) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                    file => break file.map(|_| path)?,
                }
            };
            fs::rename(temporary.get_path(), &path).inspect_err(|_| _ = fs::remove_file(&path))?;
            Ok(path)
        })
    };
    write_file().with_context(|| format!("cannot write to {}", directory.display()))
}

fn write_temporary_file(
    directory: &Path,
    write_content: impl FnOnce(&mut FileWriter<'_>) -> Result<()>,
) -> Result<TemporaryPath> {
    let (file, temporary) = TemporaryPath::create(directory, |path| File::create_new(path))?;
    let mut writer = BufWriter::new(&file);
    write_content(&mut writer)?;
    writer.into_inner().map_err(|error| error.into_error())?.sync_all()?;
    Ok(temporary)
}
