//! All file-system access of `level`. A platform without a file system replaces this module.

use std::{ffi::OsString, fs, io::Read, path::Path};

use anyhow::{Result, anyhow, ensure};

use super::limits;

const LFS_POINTER_PREFIX: &[u8] = b"version https://git-lfs";
const HEADER_BYTES: u64 = 64;

pub(super) fn path_exists(path: &Path) -> bool {
    path.exists()
}

/// Returns the entry names, or none if `directory` is unreadable.
pub(super) fn list_directory(directory: &Path) -> Vec<OsString> {
    // The parent of a bare file name is the empty path, which `read_dir` rejects.
    let entries = fs::read_dir(directory.join(".")).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name()).collect()
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_file_checked(path, |_, _| Ok(()))
}

/// Calls `check_header` with the first bytes and the file length before it reads the rest.
pub(super) fn read_file_checked(
    path: &Path,
    check_header: impl Fn(&[u8], u64) -> Result<()>,
) -> Result<Vec<u8>> {
    let add_remedy = |error| anyhow!("{error}; check the path");
    let metadata = fs::metadata(path).map_err(add_remedy)?;
    // Reading a pipe or a device could block indefinitely.
    ensure!(metadata.is_file(), "the path is not a regular file; specify the file itself");
    limits::FILE_BYTES.check_count(metadata.len())?;
    let (mut file, mut bytes) = (fs::File::open(path).map_err(add_remedy)?, Vec::new());
    file.by_ref().take(HEADER_BYTES).read_to_end(&mut bytes).map_err(add_remedy)?;
    ensure!(
        !bytes.starts_with(LFS_POINTER_PREFIX),
        "the file is a Git LFS pointer; run `git lfs pull`"
    );
    check_header(&bytes, metadata.len())?;
    file.read_to_end(&mut bytes).map_err(add_remedy)?;
    Ok(bytes)
}
