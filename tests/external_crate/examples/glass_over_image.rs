//! A pane of frosted glass over an image. Writes `glass_over_image.png`.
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
    let gpu = common::gpu()?;
    let picture = common::picture(&gpu)?;
    let size_px = picture.size.as_vec2();
    let mut encoder = gpu.encoder();

    let frosted = Target::new(&gpu, "frosted", picture.size, HDR_FORMAT);
    Blur::new(&gpu).draw(&mut encoder, BlurMethod::Gaussian, 20.0, &picture, &frosted);
    let panel = Panel { centre_px: size_px / 2.0, size_px: size_px * 0.55, opacity: 1.0 };
    Glass::new(&gpu).draw(&mut encoder, &GlassSettings::default(), &[panel], &frosted, &picture);

    common::submit_and_save(&gpu, encoder, &picture, "glass_over_image.png")
}
