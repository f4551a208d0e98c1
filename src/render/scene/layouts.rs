//! The attachment formats and bind group layouts that the scene's pipelines share.

use wgpu::{TextureSampleType, TextureViewDimension};

use crate::{
    gpu::{Binding, Gpu, create_bind_group_layout},
    level::TextureSlot,
};

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(super) const SHADOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
/// With reversed Z, the far plane is at 0.
pub(super) const CLEAR_DEPTH: wgpu::LoadOp<f32> = wgpu::LoadOp::Clear(0.0);

pub(super) const VIEW_GROUP: u32 = 0;
pub(super) const ENVIRONMENT_GROUP: u32 = 1;
pub(super) const MATERIAL_GROUP: u32 = 2;
pub(super) const MASK_GROUP: u32 = 3;

pub(super) fn create_view_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    create_bind_group_layout(&gpu.device, "view", [Binding::UNIFORM])
}

/// The environment's uniforms, the shadow maps and their sampler, the lights and the light grid.
pub(super) fn create_environment_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let types = [
        Binding::UNIFORM,
        Binding::texture(TextureSampleType::Depth, TextureViewDimension::D2Array),
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
        Binding::UNIFORM,
        Binding::texture(TextureSampleType::Uint, TextureViewDimension::D2),
    ];
    create_bind_group_layout(&gpu.device, "environment", types)
}

/// The material's uniforms, then a texture and a sampler for each texture slot.
pub(super) fn create_material_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let texture = Binding::texture(Binding::FILTERABLE, TextureViewDimension::D2);
    let slots = TextureSlot::ALL.iter().flat_map(|_| [texture, Binding::SAMPLER]);
    create_bind_group_layout(
        &gpu.device,
        "material",
        std::iter::once(Binding::UNIFORM).chain(slots),
    )
}

pub(super) fn create_depth_state(
    format: wgpu::TextureFormat,
    is_write_enabled: bool,
    compare: wgpu::CompareFunction,
) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(is_write_enabled),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

pub(super) fn create_depth_attachment(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<f32>,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
        stencil_ops: None,
    }
}
