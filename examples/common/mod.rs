//! What the examples share: device creation, image files, and a stand-in for your renderer.
#![allow(dead_code, reason = "each example uses a part of this")]

pub mod blocks;

use scanwave::{
    glam::UVec2,
    gpu::{Gpu, Target, read_bytes},
    wgpu,
};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Shaders read and write it as linear color.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub fn open_gpu() -> Result<Gpu> {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    Ok(Gpu::new(&device, &queue))
}

/// Uploads the image that the first argument names, or one from the docs.
pub fn load_image(gpu: &Gpu) -> Result<Target> {
    let default_path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/scan.png");
    let path = std::env::args().nth(1).unwrap_or(default_path.into());
    let pixels = image::open(&path).map_err(|error| format!("{path}: {error}"))?.into_rgba8();
    let image = Target::new(gpu, "image", UVec2::from(pixels.dimensions()), FORMAT);
    image.write(gpu, &pixels);
    Ok(image)
}

pub fn submit_and_save(
    gpu: &Gpu,
    encoder: wgpu::CommandEncoder,
    target: &Target,
    path: &str,
) -> Result<()> {
    gpu.queue.submit([encoder.finish()]);
    let UVec2 { x, y } = target.size;
    Ok(image::save_buffer(path, &read_bytes(gpu, target)?, x, y, image::ColorType::Rgba8)?)
}
