//! Opens a GPU, and moves pictures to and from it.
#![allow(dead_code, reason = "each example uses a part of this")]

use scanwave::{
    glam::UVec2,
    gpu::{Gpu, Target, read_bytes},
    wgpu,
};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Shaders read and write it as linear light.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub fn gpu() -> Result<Gpu> {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    Ok(Gpu::new(&device, &queue))
}

/// The image that the first argument names, or one from the docs.
pub fn picture(gpu: &Gpu) -> Result<Target> {
    let from_docs = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/scan.png");
    let path = std::env::args().nth(1).unwrap_or(from_docs.into());
    let image = image::open(&path).map_err(|error| format!("{path}: {error}"))?.into_rgba8();
    let picture = Target::new(gpu, "picture", UVec2::from(image.dimensions()), FORMAT);
    picture.write(gpu, &image);
    Ok(picture)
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
