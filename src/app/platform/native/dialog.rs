//! The system's file dialog.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Result, anyhow};

use super::tasks::{block_on, spawn_detached};

static HAS_DIALOG_FAILED: AtomicBool = AtomicBool::new(false);

/// Opens a dialog and returns immediately. `on_result` receives the selected path, or an error if
/// the system has no file dialog. It is not called if the user cancels.
pub fn pick_file(
    title: &str,
    filter_name: &str,
    extensions: &[&str],
    on_result: impl FnOnce(Result<PathBuf>) + Send + 'static,
) {
    // macOS requires that the dialog is created on the main thread.
    let selection = rfd::AsyncFileDialog::new()
        .set_title(title)
        .add_filter(filter_name, extensions)
        .pick_file();
    spawn_detached(move || {
        if let Some(file) = block_on(selection) {
            on_result(Ok(file.into()));
        } else if HAS_DIALOG_FAILED.swap(false, Ordering::Relaxed) {
            on_result(Err(anyhow!(
                "no file dialog is available (install xdg-desktop-portal or zenity)"
            )));
        }
    });
}

/// rfd returns `None` both on cancellation and on failure. The only difference is the error that it
/// logs when zenity, its last fallback, does not start.
pub(super) fn detect_dialog_failure(record: &log::Record<'_>) {
    if record.level() == log::Level::Error
        && record.target().starts_with("rfd")
        && record.args().to_string().contains("zenity")
    {
        HAS_DIALOG_FAILED.store(true, Ordering::Relaxed);
    }
}
