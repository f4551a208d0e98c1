//! Bind groups as plain lists: a resource's index in the list is its `@binding`.

use wgpu::{BindingType, SamplerBindingType, TextureSampleType, TextureViewDimension};

/// Shorthands for the binding types in use.
pub(crate) struct Binding;

impl Binding {
    pub const UNIFORM: BindingType = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    pub const SAMPLER: BindingType = BindingType::Sampler(SamplerBindingType::Filtering);
    pub const FILTERABLE: TextureSampleType = TextureSampleType::Float { filterable: true };

    pub const fn texture(
        sample_type: TextureSampleType,
        view_dimension: TextureViewDimension,
    ) -> BindingType {
        BindingType::Texture { sample_type, view_dimension, multisampled: false }
    }
}

pub(crate) fn create_bind_group_layout(
    device: &wgpu::Device,
    label: &str,
    types: impl IntoIterator<Item = BindingType>,
) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

pub(crate) fn create_bind_group<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    })
}
