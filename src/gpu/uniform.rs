//! Uniform buffers. encase lays out the structs by WGSL's rules.

use encase::{ShaderType, UniformBuffer, internal::WriteInto};

use super::{context::Gpu, lease::Lease};

/// Enough for several views of the longest pass, a blur, with three frames in flight.
const INITIAL_SLOT_COUNT: usize = 64;
/// GL rounds the size of a uniform block up to a whole `vec4`.
const BLOCK_ALIGNMENT_BYTES: u64 = 16;

/// Returns the bytes of `value` in the layout of WGSL's uniform address space.
pub(crate) fn encode_uniform(value: &(impl ShaderType + WriteInto)) -> Vec<u8> {
    let mut buffer = UniformBuffer::new(Vec::new());
    buffer.write(value).expect("a Vec grows to the required size");
    buffer.into_inner()
}

pub(crate) fn create_uniform_buffer(
    device: &wgpu::Device,
    label: &str,
    size_bytes: u64,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size_bytes.next_multiple_of(BLOCK_ALIGNMENT_BYTES),
        usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// One uniform buffer, divided into a slot for each draw call.
///
/// `Queue::write_buffer` runs before the whole submit, so two draws that shared a slot would both
/// read the last write. A slot is therefore leased until its draw has executed.
pub(crate) struct UniformPool {
    gpu: Gpu,
    label: &'static str,
    buffer: wgpu::Buffer,
    slot_size_bytes: u64,
    leases: Vec<Lease>,
}

impl UniformPool {
    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        Self::with_slots(gpu, label, INITIAL_SLOT_COUNT, 1)
    }

    fn with_slots(gpu: &Gpu, label: &'static str, slot_count: usize, min_size_bytes: u64) -> Self {
        let alignment_bytes = gpu.device.limits().min_uniform_buffer_offset_alignment;
        let slot_size_bytes = min_size_bytes.next_multiple_of(alignment_bytes.into());
        Self {
            gpu: gpu.clone(),
            label,
            buffer: create_uniform_buffer(&gpu.device, label, slot_count as u64 * slot_size_bytes),
            slot_size_bytes,
            leases: std::iter::repeat_with(Lease::default).take(slot_count).collect(),
        }
    }

    /// Uploads `bytes` to a free slot, and returns the slot's index and lease. If no slot is free
    /// or large enough, a larger buffer replaces the current one.
    pub fn upload(&mut self, bytes: &[u8]) -> (usize, Lease) {
        let size_bytes = bytes.len() as u64;
        let free_index = self.leases.iter().position(Lease::is_free);
        let Some(index) = free_index.filter(|_| size_bytes <= self.slot_size_bytes) else {
            let slot_count = self.leases.len() * if free_index.is_some() { 1 } else { 2 };
            let min_size_bytes = size_bytes.max(self.slot_size_bytes);
            *self = Self::with_slots(&self.gpu, self.label, slot_count, min_size_bytes);
            return self.upload(bytes);
        };
        self.gpu.queue.write_buffer(&self.buffer, self.get_offset(index), bytes);
        (index, self.leases[index].clone())
    }

    pub fn get_buffer(&self) -> &wgpu::Buffer {
        &self.buffer
    }

    pub fn get_slot_count(&self) -> usize {
        self.leases.len()
    }

    pub fn get_offset(&self, slot_index: usize) -> u64 {
        slot_index as u64 * self.slot_size_bytes
    }

    pub fn get_binding(&self, slot_index: usize) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.buffer,
            offset: self.get_offset(slot_index),
            size: wgpu::BufferSize::new(self.slot_size_bytes),
        })
    }
}
