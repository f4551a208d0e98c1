//! The uniforms of `shaders/scan/fronts.wgsl`, which every scan style shares.

use encase::ShaderType;
use glam::{IVec4, UVec4, Vec2, Vec3};

use super::{
    frustum::{GpuFrustum, compute_y_up_from_world},
    input::ScanInput,
    pulse::MAX_PULSES,
    settings::ScanSettings,
};
use crate::gpu::Rect;

/// Keeps the range fade and the cone's edge from having zero width.
const EPSILON: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default, ShaderType)]
struct GpuPulse {
    origin_from_eye: Vec3,
    radius_m: f32,
    heading: Vec2,
    inverse_trail_length: f32,
}

/// The camera and the live pulses, rotated so that +Y is up.
#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub(super) struct ScanUniforms {
    pub frustum: GpuFrustum,
    pulses: [GpuPulse; MAX_PULSES],
    /// The first pixel in x and y, and the last in z and w.
    viewport: IVec4,
    depth_sample_count: i32,
    pub pulse_count: u32,
    width_m: f32,
    range_m: f32,
    inverse_fade_length: f32,
    cone_outer_cos: f32,
    cone_sharpness: f32,
}

impl ScanUniforms {
    /// Returns `None` if no pulse is live.
    pub fn new(
        settings: &ScanSettings,
        input: &ScanInput<'_>,
        Rect { origin, size }: Rect,
    ) -> Option<Self> {
        let y_up_from_world = compute_y_up_from_world(input.frustum.up);
        let half_angle = settings.cone.to_radians() / 2.0;
        let inner_half_angle = half_angle * (1.0 - settings.cone_softness);
        let (cone_outer_cos, cone_inner_cos) = match settings.is_full_circle() {
            true => (-2.0, -1.0),
            false => (half_angle.cos(), inner_half_angle.cos() + EPSILON),
        };
        let mut uniforms = Self {
            frustum: input.frustum.in_world.rotate_by(y_up_from_world),
            viewport: UVec4::from((origin, origin + size - 1)).as_ivec4(),
            depth_sample_count: input.get_depth_sample_count().cast_signed(),
            width_m: settings.width,
            range_m: settings.range,
            inverse_fade_length: (settings.range * settings.fade.max(EPSILON)).recip(),
            cone_outer_cos,
            cone_sharpness: (cone_inner_cos - cone_outer_cos).recip(),
            ..Default::default()
        };
        let live_pulses = input.pulses.iter().rev().filter(|pulse| pulse.is_live(settings));
        for (gpu_pulse, pulse) in uniforms.pulses.iter_mut().zip(live_pulses) {
            *gpu_pulse = GpuPulse {
                origin_from_eye: y_up_from_world * (pulse.origin - input.frustum.get_eye()),
                radius_m: pulse.compute_radius_m(settings),
                heading: pulse.compute_heading_xz(settings, y_up_from_world),
                inverse_trail_length: pulse.compute_trail_length_m(settings).recip(),
            };
            uniforms.pulse_count += 1;
        }
        (uniforms.pulse_count > 0).then_some(uniforms)
    }
}

#[test]
fn uniform_layouts_match_wgsl() {
    crate::gpu::assert_uniform_layout::<GpuPulse>(&Default::default(), "scan/classic");
    crate::gpu::assert_uniform_layout::<ScanUniforms>(&Default::default(), "scan/classic");
}
