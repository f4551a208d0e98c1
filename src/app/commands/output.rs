//! Writes a command's result to an image file or to standard output.

use std::{
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageFormat};

use crate::app::{platform, state::AppState};

/// Fails if one of `output_paths` is the level, a file that it uses, the preset or `mask.texture`.
pub(super) fn ensure_inputs_preserved(output_paths: &[PathBuf], state: &AppState) -> Result<()> {
    let settings_files = state.settings_store.list_input_files();
    for output_path in output_paths {
        let describe_error = || format!("cannot write {}", output_path.display());
        let target = platform::resolve_symlinks(output_path).with_context(describe_error)?;
        for input_path in state.game.get_level().files.iter().chain(&settings_files) {
            ensure!(
                !platform::is_same_file(&target, input_path),
                "{}: it is the input file {}; choose another --out",
                describe_error(),
                input_path.display()
            );
        }
    }
    Ok(())
}

pub(super) fn save_image(image: &DynamicImage, format: ImageFormat, path: &Path) -> Result<()> {
    platform::write_atomically(path, |writer| Ok(image.write_to(writer, format)?))
}

/// A broken pipe, as after `| head`, is not an error.
pub(super) fn print_to_stdout(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
