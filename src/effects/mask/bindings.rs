//! The mask's bind group, for use in the host's own surface pipelines.

use encase::ShaderType;
use glam::{Vec2, Vec3};
use wgpu::{BindingResource, util::DeviceExt};

use super::{settings::MaskSettings, texture::MaskTexture};
use crate::gpu::{
    Binding, Gpu, Lease, UniformPool, create_bind_group, create_bind_group_layout,
    create_uniform_buffer, encode_uniform,
};

#[derive(Debug, Default, ShaderType)]
struct Mask {
    tiling: Vec2,
    offset: Vec2,
    rim_light: Vec3,
    rim_width: f32,
    threshold: f32,
    source: u32,
    lookup: u32,
    mode: u32,
}

fn encode_settings(texture: &MaskTexture, settings: &MaskSettings) -> Vec<u8> {
    encode_uniform(&Mask {
        tiling: settings.tiling,
        offset: settings.offset,
        rim_light: settings.rim_color.scale_by(settings.rim_glow),
        rim_width: settings.rim_width,
        threshold: settings.threshold,
        source: settings.source as u32,
        lookup: texture.select_lookup(settings) as u32,
        mode: settings.mode as u32,
    })
}

/// A mask texture on the GPU. Its bind group holds a `Mask` uniform, a sampler and a
/// `texture_3d<f32>`, in that order.
pub struct NoiseMask {
    texture: MaskTexture,
    resources: SharedResources,
    initial_bind_group: wgpu::BindGroup,
    uniforms: UniformPool,
    /// One for each slot of `uniforms`, because the layout has no dynamic offset.
    slot_bind_groups: Vec<wgpu::BindGroup>,
}

/// The mask's bind group for one set of settings, as returned by [`NoiseMask::prepare`].
#[derive(Clone, Debug)]
pub struct PreparedMask {
    bind_group: wgpu::BindGroup,
    uniform_lease: Lease,
}

impl NoiseMask {
    /// Creates the layout of the mask's bind group, for the caller's pipeline layout.
    pub fn layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
        let texture = Binding::texture(Binding::FILTERABLE, wgpu::TextureViewDimension::D3);
        create_bind_group_layout(&gpu.device, "mask", [Binding::UNIFORM, Binding::SAMPLER, texture])
    }

    /// Uploads `texture`, and `settings` for [`Self::bindings`].
    pub fn new(gpu: &Gpu, texture: &MaskTexture, settings: &MaskSettings) -> Self {
        let resources = SharedResources {
            device: gpu.device.clone(),
            layout: Self::layout(gpu),
            sampler: gpu.create_bilinear_sampler(wgpu::AddressMode::Repeat),
            view: upload_texture(gpu, texture),
        };
        let buffer = create_uniform_buffer(&gpu.device, "mask", Mask::min_size().get());
        gpu.queue.write_buffer(&buffer, 0, &encode_settings(texture, settings));
        Self {
            texture: texture.clone(),
            initial_bind_group: resources.create_bind_group(buffer.as_entire_binding()),
            resources,
            uniforms: UniformPool::new(gpu, "mask"),
            slot_bind_groups: Vec::new(),
        }
    }

    /// Returns the bind group with the settings that were given to [`Self::new`].
    pub fn bindings(&self) -> &wgpu::BindGroup {
        &self.initial_bind_group
    }

    /// Uploads other `settings`, for a mask that is animated or differs between views or objects.
    pub fn prepare(&mut self, settings: &MaskSettings) -> PreparedMask {
        let (slot_index, uniform_lease) =
            self.uniforms.upload(&encode_settings(&self.texture, settings));
        let slot_count = self.uniforms.get_slot_count();
        if self.slot_bind_groups.len() != slot_count {
            let create = |index| self.resources.create_bind_group(self.uniforms.get_binding(index));
            self.slot_bind_groups = (0..slot_count).map(create).collect();
        }
        PreparedMask { bind_group: self.slot_bind_groups[slot_index].clone(), uniform_lease }
    }

    /// Returns the texture that was uploaded.
    pub fn get_texture(&self) -> &MaskTexture {
        &self.texture
    }
}

impl PreparedMask {
    /// Sets the mask as bind group `group_index` of `pass`.
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>, group_index: u32) {
        pass.set_bind_group(group_index, &self.bind_group, &[]);
        let lease = self.uniform_lease.clone();
        pass.on_submitted_work_done(move || drop(lease));
    }
}

struct SharedResources {
    device: wgpu::Device,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    view: wgpu::TextureView,
}

impl SharedResources {
    fn create_bind_group(&self, uniform: BindingResource<'_>) -> wgpu::BindGroup {
        let resources = [
            uniform,
            BindingResource::Sampler(&self.sampler),
            BindingResource::TextureView(&self.view),
        ];
        create_bind_group(&self.device, "mask", &self.layout, resources)
    }
}

fn upload_texture(gpu: &Gpu, texture: &MaskTexture) -> wgpu::TextureView {
    let [width, height, depth_or_array_layers] = texture.size.to_array();
    let descriptor = wgpu::TextureDescriptor {
        label: Some("mask"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        // Without mipmaps, a hole has the same shape at any distance and in the shadow map.
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D3,
        // An 8-bit texture may be filtered with 8-bit precision, which aliases the rim.
        format: wgpu::TextureFormat::Rgba16Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let bytes = bytemuck::cast_slice(&texture.texels);
    let texture =
        gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), bytes);
    texture.create_view(&Default::default())
}

#[test]
fn uniform_layout_matches_wgsl() {
    let mut shaders = crate::gpu::Shaders::default();
    shaders.insert("host", include_str!("../../../examples/own_mask.wgsl").into());
    crate::gpu::assert_uniform_layout::<Mask>(&shaders, "host");
}
