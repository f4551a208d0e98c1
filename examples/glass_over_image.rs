//! A panel of frosted glass over an image. Writes `glass_over_image.png`.
//!
//! `cargo run --example glass_over_image --no-default-features [IMAGE]`

mod common;

use scanwave::{
    effects::{
        blur::{Blur, BlurMethod},
        glass::{Glass, GlassSettings, Panel},
    },
    gpu::{HDR_FORMAT, Target},
};

fn main() -> common::Result<()> {
    let gpu = common::open_gpu()?;
    let image = common::load_image(&gpu)?;
    let size_px = image.size.as_vec2();
    let mut encoder = gpu.encoder();

    let blurred = Target::new(&gpu, "blurred", image.size, HDR_FORMAT);
    Blur::new(&gpu).draw(&mut encoder, BlurMethod::Gaussian, 20.0, &image, &blurred);
    let panel = Panel { centre_px: size_px / 2.0, size_px: size_px * 0.55, opacity: 1.0 };
    Glass::new(&gpu).draw(&mut encoder, &GlassSettings::default(), &[panel], &blurred, &image);

    common::submit_and_save(&gpu, encoder, &image, "glass_over_image.png")
}
