//! Temporary files and directories that are also removed on Ctrl-C and SIGTERM.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

pub(super) const TEMPORARY_PREFIX: &str = ".scanwave";

static LIVE_PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes its file or directory when it is dropped.
pub(super) struct TemporaryPath(PathBuf);

impl TemporaryPath {
    /// Calls `create_entry` with an unused path in `directory`, which is created if it is missing.
    pub fn create<T>(
        directory: &Path,
        create_entry: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, Self)> {
        let mut live_paths = lock_live_paths();
        fs::create_dir_all(directory)?;
        let (entry, path) = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .disable_cleanup(true)
            .make_in(directory, create_entry)?
            .into_parts();
        live_paths.push(path.to_path_buf());
        Ok((entry, Self(path.to_path_buf())))
    }

    pub fn get_path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TemporaryPath {
    fn drop(&mut self) {
        let mut live_paths = lock_live_paths();
        remove_path(&self.0);
        live_paths.retain(|path| *path != self.0);
    }
}

/// Delays Ctrl-C and SIGTERM until `operation` returns. Creating or dropping a [`TemporaryPath`]
/// inside `operation` deadlocks.
pub(super) fn run_uninterrupted<T>(operation: impl FnOnce() -> T) -> T {
    let _live_paths = lock_live_paths();
    operation()
}

fn lock_live_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    static INSTALL_HANDLER: Once = Once::new();
    INSTALL_HANDLER.call_once(|| {
        if let Err(error) = install_signal_handler() {
            log::warn!("cannot install the signal handler: {error}");
        }
    });
    LIVE_PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove_path(path: &Path) {
    _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

/// Holds the lock during `terminate`, so that no thread creates another path.
fn clean_up_and_terminate(terminate: impl FnOnce()) {
    let live_paths = lock_live_paths();
    live_paths.iter().for_each(|path| remove_path(path));
    terminate();
}

#[cfg(unix)]
fn install_signal_handler() -> io::Result<()> {
    use signal_hook::{
        consts::{SIGINT, SIGTERM, SIGXFSZ},
        iterator::Signals,
        low_level::emulate_default_handler,
    };
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    std::thread::spawn(move || {
        // With SIGXFSZ caught, a write beyond the file size limit returns an error.
        for signal in signals.forever().filter(|signal| *signal != SIGXFSZ) {
            // Terminating by the signal, not by an exit code, also stops a calling shell loop.
            clean_up_and_terminate(|| _ = emulate_default_handler(signal));
        }
    });
    Ok(())
}

#[cfg(windows)]
fn install_signal_handler() -> io::Result<()> {
    const INTERRUPTED_EXIT_CODE: i32 = 130;
    ctrlc::set_handler(|| clean_up_and_terminate(|| std::process::exit(INTERRUPTED_EXIT_CODE)))
        .map_err(io::Error::other)
}
