//! `scanwave render`

use anyhow::{Result, bail};
use image::{DynamicImage, ImageFormat};

use super::{
    headless::create_headless_app,
    output::{ensure_inputs_preserved, save_image},
};
use crate::app::cli::RenderArgs;

const DEFAULT_PULSE_AGE_S: f32 = 1.0;

pub(in crate::app) fn run_render(args: &RenderArgs) -> Result<()> {
    let (path, options) = (&args.out, args.view_args.to_launch_options());
    let Ok(format @ (ImageFormat::Png | ImageFormat::OpenExr)) = ImageFormat::from_path(path)
    else {
        bail!("cannot write {}; --out must have the extension .png or .exr", path.display());
    };
    let (state, mut frame_renderer) = create_headless_app(&options, DEFAULT_PULSE_AGE_S)?;
    ensure_inputs_preserved(std::slice::from_ref(path), &state)?;
    let size = options.get_size_px();
    let image: DynamicImage = match format {
        ImageFormat::Png => {
            DynamicImage::from(frame_renderer.render_image(&state, size)?).into_rgb8().into()
        }
        _ => frame_renderer.render_linear_image(&state, size)?.into(),
    };
    save_image(&image, format, path)
}
