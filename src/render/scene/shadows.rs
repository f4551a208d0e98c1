//! Cascaded shadow maps for the directional light.
//!
//! The level is static, so a cascade is cached, and redrawn only when it moves.

use encase::ShaderType;
use glam::{Mat4, Vec3, Vec4};

use super::{
    cascade::{CascadeBounds, SHADOW_MAP_SIZE},
    instances::Instances,
    layouts::{CLEAR_DEPTH, SHADOW_FORMAT, VIEW_GROUP, create_depth_attachment},
    mesh_pass::MeshPass,
    pipeline_key::{Phase, ShadingMode},
    view::RenderView,
};
use crate::{gpu::Gpu, level::Aabb, render::settings::LightSettings};

pub(super) const CASCADE_COUNT: usize = 2;
/// Each cascade's range, as a fraction of `light.shadow_distance`.
const RANGE_FRACTIONS: [f32; CASCADE_COUNT] = [0.15, 1.0];

#[derive(Debug, Default, ShaderType)]
pub(super) struct GpuCascade {
    map_from_eye: [Vec4; 3],
    texel_size_m: f32,
    range_m: f32,
}

struct ShadowCascade {
    layer_view: wgpu::TextureView,
    view: RenderView,
    bounds: Option<CascadeBounds>,
    is_cached: bool,
}

pub(super) struct Shadows {
    pub array_view: wgpu::TextureView,
    cascades: [ShadowCascade; CASCADE_COUNT],
    level_bounds: Aabb,
}

impl Shadows {
    pub fn new(gpu: &Gpu, level_bounds: Aabb) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("shadow maps"),
            size: wgpu::Extent3d {
                width: SHADOW_MAP_SIZE,
                height: SHADOW_MAP_SIZE,
                depth_or_array_layers: CASCADE_COUNT as u32,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: SHADOW_FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let cascades = std::array::from_fn(|layer| ShadowCascade {
            layer_view: texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: layer as u32,
                array_layer_count: Some(1),
                ..Default::default()
            }),
            view: RenderView::new(gpu),
            bounds: None,
            is_cached: false,
        });
        Self { array_view: texture.create_view(&Default::default()), cascades, level_bounds }
    }

    pub fn invalidate(&mut self) {
        self.cascades.iter_mut().for_each(|cascade| cascade.is_cached = false);
    }

    /// Moves each cascade that does not cover its range around `eye`.
    pub fn update_cascades(&mut self, eye: Vec3, light: &LightSettings) {
        for (cascade, fraction) in self.cascades.iter_mut().zip(RANGE_FRACTIONS) {
            let (to_light, range_m) = (light.compute_direction(), light.shadow_distance * fraction);
            let bounds = CascadeBounds::fit_to_camera(
                cascade.bounds,
                eye,
                to_light,
                range_m,
                self.level_bounds,
            );
            cascade.is_cached &= cascade.bounds.replace(bounds) == Some(bounds);
        }
    }

    pub fn get_gpu_cascades(&self, eye: Vec3) -> [GpuCascade; CASCADE_COUNT] {
        let map_from_clip = Mat4::from_translation(Vec3::new(0.5, 0.5, 0.0))
            * Mat4::from_scale(Vec3::new(0.5, -0.5, 1.0));
        self.cascades.each_ref().map(|cascade| {
            let Some(bounds) = cascade.bounds else { return GpuCascade::default() };
            let center_from_eye = Mat4::from_translation(eye - bounds.center);
            let map_from_eye =
                map_from_clip * bounds.clip_from_center(self.level_bounds) * center_from_eye;
            GpuCascade {
                map_from_eye: [0, 1, 2].map(|row| map_from_eye.row(row)),
                texel_size_m: bounds.get_texel_size_m(),
                range_m: bounds.range_m,
            }
        })
    }

    /// Draws the cascades that are not cached.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        instances: &Instances,
        mesh_pass: &mut MeshPass,
    ) {
        for cascade in &mut self.cascades {
            let Some(bounds) = cascade.bounds else { continue };
            if !std::mem::replace(&mut cascade.is_cached, true) {
                let clip_from_center = bounds.clip_from_center(self.level_bounds);
                cascade.view.prepare_shadow_view(
                    instances,
                    bounds.center,
                    clip_from_center,
                    bounds.get_texel_size_m(),
                );
                let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                    label: Some("shadow map"),
                    depth_stencil_attachment: Some(create_depth_attachment(
                        &cascade.layer_view,
                        CLEAR_DEPTH,
                    )),
                    ..Default::default()
                });
                pass.set_bind_group(VIEW_GROUP, &cascade.view.bind_group, &[]);
                mesh_pass.render(
                    &mut pass,
                    &cascade.view.draw_list,
                    Phase::Opaque,
                    ShadingMode::Shadow,
                );
            }
            if bounds.covers_whole_level() {
                break;
            }
        }
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::render::shaders::assert_uniform_layout::<GpuCascade>("scene/mesh");
}
