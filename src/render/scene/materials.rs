//! One bind group for each material.

use encase::ShaderType;
use glam::{UVec2, Vec2, Vec3, Vec4};
use wgpu::{BindingResource, util::DeviceExt};

use super::{
    layouts::create_material_layout,
    textures::{Encoding, TextureUploader},
};
use crate::{
    gpu::{Gpu, create_bind_group, encode_uniform},
    level::{AlphaMode, Level, Material, TextureRef, TextureSlot},
};

#[derive(Debug, Default, ShaderType)]
struct MaterialUniforms {
    base_color: Vec4,
    emissive: Vec3,
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    transmission: f32,
    mipmapped_size: Vec2,
    uv_rows: [Vec4; 2 * TextureSlot::ALL.len()],
    uv_offsets: [Vec4; TextureSlot::ALL.len()],
}

impl MaterialUniforms {
    fn from_material(material: &Material, level: &Level) -> Self {
        let base_color_texture = material.textures[TextureSlot::BaseColor as usize].as_ref();
        let mipmapped = base_color_texture.filter(|texture| texture.sampler.mipmap.is_some());
        let mipmapped_size =
            mipmapped.map(|texture| UVec2::from(level.images[texture.image].dimensions()));
        let mut uniforms = Self {
            base_color: material.base_color.max(Vec4::ZERO),
            emissive: material.emissive.max(Vec3::ZERO),
            alpha_cutoff: if let AlphaMode::Cutout(cutoff) = material.alpha { cutoff } else { 0.0 },
            metallic: material.metallic.clamp(0.0, 1.0),
            roughness: material.roughness.clamp(0.0, 1.0),
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            transmission: material.transmission.clamp(0.0, 1.0),
            mipmapped_size: mipmapped_size.unwrap_or_default().as_vec2(),
            ..Default::default()
        };
        for (slot, texture) in material.textures.iter().enumerate() {
            let Some(TextureRef { uv_set, transform, .. }) = texture else { continue };
            // The shader dots each row with both UV sets; zeros exclude the unused set.
            for axis in 0..2 {
                let row = transform.matrix2.row(axis);
                uniforms.uv_rows[2 * slot + axis][2 * uv_set] = row.x;
                uniforms.uv_rows[2 * slot + axis][2 * uv_set + 1] = row.y;
            }
            uniforms.uv_offsets[slot] = transform.translation.extend(0.0).extend(0.0);
        }
        uniforms
    }
}

fn select_encoding(material: &Material, slot: TextureSlot) -> Encoding {
    match (slot, material.alpha) {
        _ if !slot.is_color() => Encoding::Linear,
        (TextureSlot::BaseColor, AlphaMode::Blend) => Encoding::BlendedSrgb,
        (TextureSlot::BaseColor, AlphaMode::Cutout(cutoff)) if cutoff > 0.0 => {
            Encoding::AlphaTestedSrgb {
                min_alpha: (255.0 * cutoff / material.base_color.w).ceil() as u8,
            }
        }
        _ => Encoding::OpaqueSrgb,
    }
}

pub(super) fn upload_materials(gpu: &Gpu, level: &Level) -> Vec<wgpu::BindGroup> {
    let layout = create_material_layout(gpu);
    let mut uploader = TextureUploader::new(gpu, &level.images);
    let upload_material = |material: &Material| {
        let uniform_buffer = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("material"),
            contents: &encode_uniform(&MaterialUniforms::from_material(material, level)),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let slots = TextureSlot::ALL.map(|slot| {
            let texture = material.textures[slot as usize].as_ref();
            let view = uploader
                .get_view(texture.map(|texture| texture.image), select_encoding(material, slot));
            (view, uploader.get_sampler(texture.map(|texture| texture.sampler).unwrap_or_default()))
        });
        let slot_resources = slots.iter().flat_map(|(view, sampler)| {
            [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
        });
        let resources = std::iter::once(uniform_buffer.as_entire_binding()).chain(slot_resources);
        create_bind_group(&gpu.device, "material", &layout, resources)
    };
    level.materials.iter().map(upload_material).collect()
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::render::shaders::assert_uniform_layout::<MaterialUniforms>("scene/mesh");
}
