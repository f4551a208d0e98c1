//! Replaces a set of files in a directory, either completely or not at all.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{
    files::{list_files, lock_directory, resolve_symlinks},
    temporary::{TEMPORARY_PREFIX, TemporaryPath, run_uninterrupted},
};

/// A temporary subdirectory that collects the new files of its parent.
pub struct StagingDirectory {
    destination: PathBuf,
    staging: TemporaryPath,
}

impl StagingDirectory {
    pub fn create(destination: &Path) -> Result<Self> {
        let create_staging = || -> Result<Self> {
            let destination = resolve_symlinks(destination)?;
            let ((), staging) = TemporaryPath::create(&destination, |path| fs::create_dir(path))?;
            Ok(Self { destination, staging })
        };
        create_staging().with_context(|| format!("cannot write {}", destination.display()))
    }

    pub fn get_path(&self) -> &Path {
        self.staging.get_path()
    }

    /// Deletes the files that `list_obsolete_files` returns, and moves the staged files into the
    /// destination. The list must include every file that a staged file would replace.
    pub fn commit(self, list_obsolete_files: impl FnOnce() -> Result<Vec<PathBuf>>) -> Result<()> {
        let _lock = lock_directory(&self.destination)?;
        let obsolete_files = list_obsolete_files()?;
        run_uninterrupted(|| self.swap_files(obsolete_files))
            .with_context(|| format!("cannot write {}", self.destination.display()))
    }

    fn swap_files(&self, obsolete_files: Vec<PathBuf>) -> Result<()> {
        let backup =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).tempdir_in(&self.destination)?;
        let plan_move = |source: PathBuf, directory: &Path| {
            (directory.join(source.file_name().unwrap_or_default()), source)
        };
        let removals = obsolete_files.into_iter().map(|path| plan_move(path, backup.path()));
        let staged_files = list_files(self.get_path()).into_iter();
        let moves: Vec<_> =
            removals.chain(staged_files.map(|path| plan_move(path, &self.destination))).collect();
        for (index, (target, source)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(source, target) {
                let mut completed_moves = moves[..index].iter().rev();
                completed_moves
                    .try_for_each(|(target, source)| fs::rename(target, source))
                    .with_context(|| {
                        format!("{error}; the previous files are in {}", backup.keep().display())
                    })?;
                return Err(error.into());
            }
        }
        Ok(())
    }
}
