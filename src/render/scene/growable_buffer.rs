//! A buffer that is rewritten every frame, and reallocated only to grow.

use crate::gpu::Gpu;

pub(super) struct GrowableBuffer {
    gpu: Gpu,
    descriptor: wgpu::BufferDescriptor<'static>,
    buffer: wgpu::Buffer,
}

impl GrowableBuffer {
    pub fn new(gpu: &Gpu, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        let descriptor = wgpu::BufferDescriptor {
            label: Some(label),
            size: wgpu::COPY_BUFFER_ALIGNMENT,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        };
        Self { gpu: gpu.clone(), buffer: gpu.device.create_buffer(&descriptor), descriptor }
    }

    pub fn write(&mut self, elements: &[impl bytemuck::Pod]) {
        let bytes: &[u8] = bytemuck::cast_slice(elements);
        if self.descriptor.size < bytes.len() as u64 {
            self.descriptor.size = bytes.len().next_power_of_two() as u64;
            self.buffer = self.gpu.device.create_buffer(&self.descriptor);
        }
        if !bytes.is_empty() {
            self.gpu.queue.write_buffer(&self.buffer, 0, bytes);
        }
    }

    pub fn get_slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}
