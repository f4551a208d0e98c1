//! Writes frames as a GIF, an APNG or numbered PNGs, one at a time.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use glam::UVec2;
use image::{DynamicImage, RgbaImage};

use super::frame_directory::{list_frames, replace_frames};
use crate::app::platform::write_atomically;

/// GIF delays are in hundredths of a second, and viewers lengthen delays shorter than two.
const GIF_TICKS_PER_S: u32 = 100;
const MAX_GIF_FPS: u16 = 50;
/// The palette quantizer samples one pixel in this many.
const GIF_PALETTE_SAMPLE_INTERVAL: i32 = 5;
/// The largest channel difference, out of 255, that counts as unchanged. It is below the palette's
/// quantization error.
const GIF_DELTA_THRESHOLD: u8 = 4;

#[derive(Clone, Copy)]
enum Format {
    Gif,
    Apng,
    PngSequence,
}

#[derive(Clone, Copy)]
pub(super) struct AnimationWriter<'a> {
    size: UVec2,
    path: &'a Path,
    format: Format,
    fps: u16,
    frame_count: u32,
}

impl<'a> AnimationWriter<'a> {
    /// Validates `path` and `fps`, so that an error occurs before any frame is rendered.
    pub fn new(path: &'a Path, size: UVec2, fps: u16, frame_count: u32) -> Result<Self> {
        let is_directory =
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if is_directory => Format::PngSequence,
            Some("") => Format::PngSequence,
            Some("gif") => Format::Gif,
            Some("apng") => Format::Apng,
            _ => bail!(
                "cannot write {}; --out must be a .gif, an .apng or a directory",
                path.display()
            ),
        };
        ensure!(
            !matches!(format, Format::Gif) || fps <= MAX_GIF_FPS,
            "--fps {fps} exceeds the GIF limit of {MAX_GIF_FPS}; lower --fps or write an .apng"
        );
        Ok(Self { size, path, format, fps, frame_count })
    }

    /// Returns the paths that [`Self::write_frames`] overwrites or deletes.
    pub fn list_replaced_paths(&self) -> Result<Vec<PathBuf>> {
        match self.format {
            Format::PngSequence => list_frames(self.path),
            Format::Gif | Format::Apng => Ok(vec![self.path.into()]),
        }
    }

    pub fn write_frames(self, frames: impl Iterator<Item = Result<RgbaImage>>) -> Result<()> {
        let frames = (0..).zip(frames);
        let remove_alpha = |frame: RgbaImage| DynamicImage::from(frame).into_rgb8();
        match self.format {
            Format::PngSequence => {
                replace_frames(self.path, frames.map(|(_, frame)| frame.map(remove_alpha)))
            }
            Format::Gif => write_atomically(self.path, |file| {
                let (width, height) = (self.size.x as u16, self.size.y as u16);
                let mut encoder = gif::Encoder::new(file, width, height, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                // Rounding timestamps instead of delays prevents cumulative drift.
                let get_start_tick = |index: u32| index * GIF_TICKS_PER_S / u32::from(self.fps);
                let mut canvas = RgbaImage::new(self.size.x, self.size.y);
                for (index, frame) in frames {
                    let mut delta = compute_delta_frame(&mut canvas, frame?);
                    encoder.write_frame(&gif::Frame {
                        delay: (get_start_tick(index + 1) - get_start_tick(index)) as u16,
                        dispose: gif::DisposalMethod::Keep,
                        ..gif::Frame::from_rgba_speed(
                            width,
                            height,
                            &mut delta,
                            GIF_PALETTE_SAMPLE_INTERVAL,
                        )
                    })?;
                }
                Ok(encoder.into_inner().map(drop)?)
            }),
            Format::Apng => write_atomically(self.path, |file| {
                let mut encoder = png::Encoder::new(file, self.size.x, self.size.y);
                encoder.set_color(png::ColorType::Rgb);
                encoder.set_compression(png::Compression::Fast);
                encoder.set_animated(self.frame_count, 0)?;
                encoder.set_frame_delay(1, self.fps)?;
                let mut writer = encoder.write_header()?;
                for (_, frame) in frames {
                    writer.write_image_data(&remove_alpha(frame?))?;
                }
                Ok(writer.finish()?)
            }),
        }
    }
}

/// Makes the pixels of `frame` that match `canvas` transparent, and copies the others to `canvas`.
/// This reduces the file size, and prevents palette flicker in static regions.
fn compute_delta_frame(canvas: &mut RgbaImage, mut frame: RgbaImage) -> RgbaImage {
    for (canvas, pixel) in canvas.pixels_mut().zip(frame.pixels_mut()) {
        if canvas.0.iter().zip(pixel.0).all(|(old, new)| old.abs_diff(new) <= GIF_DELTA_THRESHOLD) {
            pixel.0 = [0; 4];
        } else {
            *canvas = *pixel;
        }
    }
    frame
}
