//! The bind group for lights, shadow maps, sky and fog.

use encase::ShaderType;
use glam::{UVec2, Vec2, Vec3, Vec4};
use wgpu::{BindingResource, util::DeviceExt};

use super::{
    layouts::create_environment_layout,
    lights::{GRID_SIZE, GpuLight, LightGrid, MAX_LIGHTS},
    shadows::{CASCADE_COUNT, GpuCascade},
};
use crate::{
    gpu::{Gpu, Target, create_bind_group, create_uniform_buffer, encode_uniform},
    level::Level,
    render::settings::SceneSettings,
};

#[derive(Debug, Default, ShaderType)]
struct EnvironmentUniforms {
    cascades: [GpuCascade; CASCADE_COUNT],
    light_grid_transform: Vec4,
    to_light: Vec3,
    moon_radius: f32,
    light_color: Vec3,
    moon_brightness: f32,
    ambient_color: Vec3,
    punctual_scale: f32,
    zenith_color: Vec3,
    star_brightness: f32,
    afterglow_color: Vec3,
    distance_fog_density: f32,
    fog_color: Vec3,
    height_fog_density: f32,
    x_ray_color: Vec3,
    height_fog_falloff: f32,
    to_afterglow: Vec2,
    eye_fog_height: f32,
    shadow_strength: f32,
}

pub(super) struct Environment {
    pub bind_group: wgpu::BindGroup,
    queue: wgpu::Queue,
    uniform_buffer: wgpu::Buffer,
    light_grid_transform: Vec4,
}

impl Environment {
    pub fn new(gpu: &Gpu, level: &Level, shadow_maps: &wgpu::TextureView) -> Self {
        let uniform_buffer = create_uniform_buffer(
            &gpu.device,
            "environment",
            EnvironmentUniforms::min_size().get(),
        );
        let grid = LightGrid::new(&level.lights, level.bounds);
        let lights: [GpuLight; MAX_LIGHTS] =
            std::array::from_fn(|index| grid.lights.get(index).copied().unwrap_or_default());
        let light_buffer = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("lights"),
            contents: &encode_uniform(&lights),
            usage: wgpu::BufferUsages::UNIFORM,
        });
        let grid_texture =
            Target::new(gpu, "light grid", UVec2::splat(GRID_SIZE), wgpu::TextureFormat::Rgba8Uint);
        grid_texture.write(gpu, grid.cells.as_flattened());
        let shadow_sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("shadow"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let resources = [
            uniform_buffer.as_entire_binding(),
            BindingResource::TextureView(shadow_maps),
            BindingResource::Sampler(&shadow_sampler),
            light_buffer.as_entire_binding(),
            BindingResource::TextureView(&grid_texture.view),
        ];
        Self {
            bind_group: create_bind_group(
                &gpu.device,
                "environment",
                &create_environment_layout(gpu),
                resources,
            ),
            queue: gpu.queue.clone(),
            uniform_buffer,
            light_grid_transform: Vec4::from((grid.origin_xz, grid.cells_per_m)),
        }
    }

    pub fn update(
        &self,
        settings: &SceneSettings,
        eye: Vec3,
        cascades: [GpuCascade; CASCADE_COUNT],
    ) {
        let SceneSettings { light, sky, fog, x_ray, .. } = settings;
        let uniforms = EnvironmentUniforms {
            cascades,
            light_grid_transform: self.light_grid_transform,
            to_light: light.compute_direction(),
            moon_radius: (sky.moon_size.to_radians() / 2.0).tan(),
            light_color: light.color.scale_by(light.intensity),
            moon_brightness: sky.moon,
            ambient_color: light.ambient_color.scale_by(light.ambient),
            punctual_scale: light.lamps,
            zenith_color: sky.zenith_color.into(),
            star_brightness: sky.stars,
            afterglow_color: sky.afterglow_color.scale_by(sky.afterglow),
            distance_fog_density: fog.haze,
            fog_color: fog.color.into(),
            height_fog_density: fog.mist,
            x_ray_color: x_ray.reveal_color.into(),
            height_fog_falloff: fog.mist_depth.recip(),
            to_afterglow: sky.compute_afterglow_direction_xz(),
            eye_fog_height: (eye.y - fog.mist_height) / fog.mist_depth,
            shadow_strength: u8::from(light.shadows).into(),
        };
        self.queue.write_buffer(&self.uniform_buffer, 0, &encode_uniform(&uniforms));
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::render::shaders::assert_uniform_layout::<EnvironmentUniforms>("scene/mesh");
}
