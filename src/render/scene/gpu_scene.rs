//! The level's immutable GPU resources: vertices, indices and materials.

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec4};
use wgpu::{BufferUsages, util::DeviceExt};

use super::{materials::upload_materials, prepared_level::PreparedLevel};
use crate::{gpu::Gpu, level::Mesh};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Vertex {
    position: Vec3,
    normal: [i16; 4],
    uvs: [Vec2; 2],
    color: [u16; 4],
}

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Float32x4, 3 => Unorm16x4],
};

pub(super) const TANGENT_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<[i16; 4]>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![8 => Snorm16x4],
};

pub(super) struct GpuScene {
    vertex_buffer: wgpu::Buffer,
    /// Absent if no mesh stores tangents.
    tangent_buffer: Option<wgpu::Buffer>,
    index_buffer: wgpu::Buffer,
    /// Indexed like `Level::materials`.
    pub materials: Vec<wgpu::BindGroup>,
}

impl GpuScene {
    pub fn new(gpu: &Gpu, PreparedLevel { level, geometry }: &PreparedLevel) -> Result<Self> {
        let has_tangents = level.meshes.iter().any(|mesh| !mesh.tangents.is_empty());
        let upload_tangents = || {
            upload_buffer(
                gpu,
                "tangent",
                &pack_meshes(&level.meshes, pack_tangent),
                BufferUsages::VERTEX,
            )
        };
        Ok(Self {
            tangent_buffer: has_tangents.then(upload_tangents).transpose()?,
            vertex_buffer: upload_buffer(
                gpu,
                "vertex",
                &pack_meshes(&level.meshes, pack_vertex),
                BufferUsages::VERTEX,
            )?,
            index_buffer: upload_buffer(gpu, "index", &geometry.indices, BufferUsages::INDEX)?,
            materials: upload_materials(gpu, level),
        })
    }

    pub fn bind_vertices(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.vertex_buffer.slice(..));
        if let Some(buffer) = &self.tangent_buffer {
            pass.set_vertex_buffer(2, buffer.slice(..));
        }
    }

    pub fn get_indices(&self) -> wgpu::BufferSlice<'_> {
        self.index_buffer.slice(..)
    }
}

fn pack_meshes<T>(meshes: &[Mesh], pack: fn(&Mesh, usize) -> T) -> Vec<T> {
    meshes
        .iter()
        .flat_map(|mesh| (0..mesh.positions.len()).map(move |index| pack(mesh, index)))
        .collect()
}

fn pack_snorm16(vector: Vec4) -> [i16; 4] {
    (vector * f32::from(i16::MAX)).round().as_i16vec4().into()
}

fn pack_tangent(mesh: &Mesh, index: usize) -> [i16; 4] {
    pack_snorm16(mesh.tangents.get(index).copied().unwrap_or_default())
}

fn pack_vertex(mesh: &Mesh, index: usize) -> Vertex {
    let normal = mesh.normals.get(index).copied().unwrap_or_default().extend(0.0);
    let color = mesh.colors.get(index).copied().unwrap_or(Vec4::ONE);
    Vertex {
        position: mesh.positions[index],
        normal: pack_snorm16(normal),
        uvs: mesh.uvs.each_ref().map(|uvs| uvs.get(index).copied().unwrap_or_default()),
        color: (color * f32::from(u16::MAX)).round().as_u16vec4().into(),
    }
}

fn upload_buffer(
    gpu: &Gpu,
    label: &str,
    elements: &[impl bytemuck::Pod],
    usage: BufferUsages,
) -> Result<wgpu::Buffer> {
    let contents: &[u8] = bytemuck::cast_slice(elements);
    let max_size_bytes = gpu.device.limits().max_buffer_size;
    ensure!(
        contents.len() as u64 <= max_size_bytes,
        "the level's {label} buffer needs {} MiB, but this GPU's max_buffer_size is {} MiB; reduce or split the level",
        contents.len() >> 20,
        max_size_bytes >> 20,
    );
    Ok(gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some(label),
        contents,
        usage,
    }))
}
