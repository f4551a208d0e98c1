//! A view's visible clusters, sorted and batched into instanced draw calls.

use std::ops::Range;

use glam::{Mat4, Vec3, Vec4};

use super::{
    growable_buffer::GrowableBuffer,
    instances::Instances,
    pipeline_key::{Phase, PipelineKey},
    triangle_sort::TriangleSorter,
    visibility::VisibleCluster,
};
use crate::gpu::Gpu;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct InstanceData {
    /// The rows of `eye_from_mesh`.
    rows: [Vec4; 3],
    reveal: Vec4,
}

pub(super) const INSTANCE_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<InstanceData>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32],
};

/// One cluster of one instance. The fields are in the order of the sort key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PhaseItem {
    phase: Phase,
    depth_key: u32,
    batch_index: u16,
    lod_index: u32,
    instance_index: u32,
    /// The start and the end of its indices in the `TriangleSorter`.
    sorted_indices: Option<(u32, u32)>,
}

impl PhaseItem {
    pub fn new(
        instances: &Instances,
        cluster: &VisibleCluster,
        phase: Phase,
        depth_key: u32,
    ) -> Self {
        let VisibleCluster { instance_index, lod_index, .. } = *cluster;
        Self {
            phase,
            depth_key,
            batch_index: instances.get_batch_index(instance_index),
            lod_index,
            instance_index,
            sorted_indices: None,
        }
    }
}

/// Blended items sort exactly back to front. Opaque items sort front to back, for early depth
/// rejection, but in buckets, so that instances still batch.
pub(super) fn compute_depth_key(is_blended: bool, distance_m: f32) -> u32 {
    /// Keeps a float's exponent and five mantissa bits: 32 buckets per doubling of the distance.
    const BUCKET_SHIFT: u32 = 18;
    if is_blended { !distance_m.to_bits() } else { distance_m.to_bits() >> BUCKET_SHIFT }
}

pub(super) struct DrawCall {
    phase: Phase,
    pub pipeline: PipelineKey,
    pub material: usize,
    pub indices: Range<u32>,
    /// Whether `indices` refer to the draw list's own index buffer instead of the level's.
    pub is_sorted: bool,
    pub instances: Range<u32>,
}

pub(super) struct DrawList {
    /// Sorted by phase.
    draws: Vec<DrawCall>,
    instance_data: Vec<InstanceData>,
    instance_buffer: GrowableBuffer,
    triangle_sorter: TriangleSorter,
    sorted_index_buffer: GrowableBuffer,
}

impl DrawList {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            draws: Vec::new(),
            instance_data: Vec::new(),
            instance_buffer: GrowableBuffer::new(gpu, "instances", wgpu::BufferUsages::VERTEX),
            triangle_sorter: TriangleSorter::default(),
            sorted_index_buffer: GrowableBuffer::new(
                gpu,
                "sorted indices",
                wgpu::BufferUsages::INDEX,
            ),
        }
    }

    /// Sorts `items`, replaces the draw calls and uploads the instance data.
    pub fn rebuild(&mut self, instances: &Instances, eye: Vec3, items: &mut [PhaseItem]) {
        items.sort_unstable();
        self.triangle_sorter.clear();
        // The nearest items come last, and have the first claim on the sorter's budget.
        for item in items.iter_mut().rev().filter(|item| item.phase == Phase::Transparent) {
            item.sorted_indices = self.triangle_sorter.sort_triangles(
                instances,
                eye,
                item.instance_index,
                item.lod_index,
            );
        }
        self.draws.clear();
        self.instance_data.clear();
        let get_batch =
            |item: &PhaseItem| (item.phase, item.batch_index, item.lod_index, item.sorted_indices);
        for batch in items.chunk_by(|a, b| get_batch(a) == get_batch(b)) {
            let PhaseItem { phase, lod_index, instance_index, sorted_indices, .. } = batch[0];
            let first_instance = self.instance_data.len() as u32;
            self.instance_data
                .extend(batch.iter().map(|item| build_instance_data(instances, eye, item)));
            let lod = &instances.geometry.lods[lod_index as usize];
            let pipeline = instances.get_batch_key(instance_index).pipeline;
            self.draws.push(DrawCall {
                phase,
                pipeline: PipelineKey {
                    opaque_fragments: pipeline.is_transparent() && phase != Phase::Transparent,
                    ..pipeline
                },
                material: lod.material,
                indices: sorted_indices.map_or(lod.indices.clone(), |(start, end)| start..end),
                is_sorted: sorted_indices.is_some(),
                instances: first_instance..self.instance_data.len() as u32,
            });
        }
        self.instance_buffer.write(&self.instance_data);
        self.sorted_index_buffer.write(self.triangle_sorter.get_indices());
    }

    pub fn get_draws(&self, phase: Phase) -> &[DrawCall] {
        let start = self.draws.partition_point(|draw| draw.phase < phase);
        &self.draws[start..self.draws.partition_point(|draw| draw.phase <= phase)]
    }

    pub fn bind_instances(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(1, self.instance_buffer.get_slice());
    }

    pub fn get_sorted_indices(&self) -> wgpu::BufferSlice<'_> {
        self.sorted_index_buffer.get_slice()
    }
}

fn build_instance_data(instances: &Instances, eye: Vec3, item: &PhaseItem) -> InstanceData {
    let instance = instances.get_instance(item.instance_index);
    let mut eye_from_mesh = Mat4::from(instance.world_from_mesh);
    eye_from_mesh.w_axis -= eye.extend(0.0);
    InstanceData {
        rows: [0, 1, 2].map(|row| eye_from_mesh.row(row)),
        reveal: Vec4::splat(instances.get_scannable_state(instance).reveal),
    }
}
