//! Writes a clip as a directory of numbered PNGs.

use std::{
    fs::File,
    io::{BufReader, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use image::RgbImage;

use crate::app::platform::{self, StagingDirectory};

/// The PNG text chunk that distinguishes recorded frames from other files with such names.
const MARKER_KEYWORD: &str = "Software";
const MARKER_TEXT: &str = "scanwave record";

fn format_frame_name(index: u32) -> String {
    format!("frame-{index:06}.png")
}

/// Ignores letter case, as some file systems do.
fn has_frame_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let index = name.trim_start_matches("frame-").trim_end_matches(".png").parse();
    index.is_ok_and(|index| name == format_frame_name(index))
}

fn is_recorded_frame(path: &Path) -> Result<bool> {
    if !path.symlink_metadata()?.is_file() {
        return Ok(false);
    }
    let reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info();
    Ok(reader.is_ok_and(|reader| {
        let mut chunks = reader.info().uncompressed_latin1_text.iter();
        chunks.any(|chunk| chunk.keyword == MARKER_KEYWORD && chunk.text == MARKER_TEXT)
    }))
}

/// Returns the frames in `directory`, or an error if another file has a frame's name.
pub(super) fn list_frames(directory: &Path) -> Result<Vec<PathBuf>> {
    let list_paths = || {
        let entries = match platform::resolve_symlinks(directory)?.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| has_frame_name(path));
        for path in &paths {
            ensure!(
                is_recorded_frame(path)?,
                "{} has a frame's name but is not marked as recorded by scanwave; move it or choose another directory",
                path.display()
            );
        }
        Ok(paths)
    };
    list_paths().with_context(|| format!("cannot write {}", directory.display()))
}

/// Replaces the frames in `directory`, once every new frame is written.
pub(super) fn replace_frames(
    directory: &Path,
    frames: impl Iterator<Item = Result<RgbImage>>,
) -> Result<()> {
    let staging = StagingDirectory::create(directory)?;
    for (index, frame) in (0..).zip(frames) {
        let frame = frame?;
        platform::write_atomically(&staging.get_path().join(format_frame_name(index)), |file| {
            let mut encoder = png::Encoder::new(file, frame.width(), frame.height());
            encoder.set_color(png::ColorType::Rgb);
            encoder.set_compression(png::Compression::Fast);
            encoder.add_text_chunk(MARKER_KEYWORD.into(), MARKER_TEXT.into())?;
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&frame)?;
            Ok(writer.finish()?)
        })?;
    }
    staging.commit(|| list_frames(directory))
}
