//! Saves screenshots in the working directory, without overwriting a file.

use std::path::PathBuf;

use anyhow::Result;
use glam::UVec2;
use image::{DynamicImage, ImageFormat};

use crate::{
    app::{
        frame_renderer::{FrameRenderer, UiDrawData},
        platform,
        state::AppState,
    },
    render::FrameEncoder,
};

/// Renders the frame again without dynamic resolution, saves it and returns the file's path.
pub(super) fn save_screenshot(
    frame_renderer: &mut FrameRenderer,
    state: &AppState,
    ui_draw_data: &UiDrawData,
    size: UVec2,
) -> Result<PathBuf> {
    let target = frame_renderer.get_offscreen_target(size);
    let mut encoder = FrameEncoder::new(&frame_renderer.gpu_context.gpu, false);
    frame_renderer.draw_frame(&mut encoder, &state.build_frame(size), ui_draw_data, &target);
    encoder.submit();
    let image = DynamicImage::from(frame_renderer.read_image(&target)?).into_rgb8();
    platform::write_numbered_file(
        |number| format!("scanwave-{number:03}.png"),
        |writer| Ok(image.write_to(writer, ImageFormat::Png)?),
    )
}
