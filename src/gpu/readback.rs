//! Copies a target back to the CPU.

use std::error::Error;

use half::f16;
use wgpu::TextureFormat as Format;

use super::{context::Gpu, target::Target};

type ReadError = Box<dyn Error + Send + Sync>;

/// Returns the target's pixels as RGBA, row by row from the top. 8-bit values are divided by 255,
/// without sRGB decoding, and `Rgba32Uint` is read as the bits of floats. Blocks until the GPU has finished.
pub fn read_pixels(gpu: &Gpu, target: &Target) -> Result<Vec<[f32; 4]>, ReadError> {
    let decode: fn(&[u8]) -> [f32; 4] = match target.format {
        Format::Rgba8Unorm | Format::Rgba8UnormSrgb => |bytes| {
            bytemuck::pod_read_unaligned::<[u8; 4]>(bytes).map(|byte| f32::from(byte) / 255.0)
        },
        Format::Rgba16Float => {
            |bytes| bytemuck::pod_read_unaligned::<[f16; 4]>(bytes).map(f16::to_f32)
        }
        Format::Rgba32Float | Format::Rgba32Uint => bytemuck::pod_read_unaligned,
        other => return Err(format!("cannot decode a {other:?} texture").into()),
    };
    let bytes = read_bytes(gpu, target)?;
    let pixel_bytes = bytes.len() / target.size.element_product() as usize;
    Ok(bytes.chunks_exact(pixel_bytes).map(decode).collect())
}

/// Returns the target's texels as stored, in tightly packed rows. Blocks until the GPU is idle.
pub fn read_bytes(gpu: &Gpu, target: &Target) -> Result<Vec<u8>, ReadError> {
    let pixel_bytes = target
        .format
        .block_copy_size(None)
        .ok_or_else(|| format!("cannot copy a {:?} texture", target.format))?;
    let row_bytes = target.size.x * pixel_bytes;
    let row_stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("readback"),
        size: u64::from(row_stride) * u64::from(target.size.y),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });

    let (source, extent) = target.get_copy_region();
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_stride), ..Default::default() };
    let mut encoder = gpu.encoder();
    encoder.copy_texture_to_buffer(
        source,
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        extent,
    );
    gpu.queue.submit([encoder.finish()]);
    // `get_mapped_range` reports a mapping error again.
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    gpu.wait_idle()?;

    let bytes = buffer.get_mapped_range(..)?;
    let rows = bytes.chunks_exact(row_stride as usize).map(|row| &row[..row_bytes as usize]);
    Ok(rows.collect::<Vec<_>>().concat())
}
