//! The intermediate values of the reconstruction, for debug views and tests.

use std::collections::HashMap;

use encase::ShaderType;
use glam::{Vec2, Vec3};

use super::{
    frustum::GpuFrustum,
    input::{ScanInput, describe_shader},
};
use crate::gpu::{DrawArgs, Gpu, ScreenPass, Target};

/// One intermediate value. Alpha is 1 on geometry and 0 on sky.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScanDebugMode {
    /// The depth buffer as stored.
    Depth,
    /// View depth divided by the far distance.
    LinearDepth,
    /// Viewport coordinates, from the top left.
    Uv,
    /// The interpolated ray, in meters.
    Rays,
    /// The reconstructed position, in meters.
    WorldPosition,
    /// Meters from the last pulse's origin, or from the eye if there is no pulse.
    Distance,
}

#[derive(Debug, Default, ShaderType)]
struct DebugUniforms {
    frustum: GpuFrustum,
    origin_from_eye: Vec3,
    viewport_origin_px: Vec2,
    viewport_size_px: Vec2,
}

/// Draws a [`ScanDebugMode`]. Of a multisampled depth buffer, it reads sample 0.
pub struct ScanDebugPass {
    gpu: Gpu,
    /// By shader features.
    passes: HashMap<&'static [&'static str], ScreenPass>,
}

impl ScanDebugPass {
    /// Creates the pass.
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), passes: HashMap::new() }
    }

    /// Fills `target`, which needs 32-bit floats to hold positions accurately. An `Rgba32Uint`
    /// target, which GL can render to as well, receives the bits of the floats.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        mode: ScanDebugMode,
        input: ScanInput<'_>,
        target: &Target,
    ) {
        let eye = input.frustum.get_eye();
        let uniforms = DebugUniforms {
            frustum: input.frustum.in_world,
            origin_from_eye: input.pulses.last().map_or(Vec3::ZERO, |pulse| pulse.origin - eye),
            viewport_origin_px: target.get_viewport().origin.as_vec2(),
            viewport_size_px: target.size.as_vec2(),
        };
        let entry_point = match mode {
            ScanDebugMode::Depth => "show_depth",
            ScanDebugMode::LinearDepth => "show_linear_depth",
            ScanDebugMode::Uv => "show_uv",
            ScanDebugMode::Rays => "show_rays",
            ScanDebugMode::WorldPosition => "show_world_position",
            ScanDebugMode::Distance => "show_distance",
        };
        let is_uint = target.format == wgpu::TextureFormat::Rgba32Uint;
        let features: &[&str] = match (input.get_depth_sample_count() > 1, is_uint) {
            (false, false) => &[],
            (false, true) => &["UINT_OUTPUT"],
            (true, false) => &["MULTISAMPLED"],
            (true, true) => &["MULTISAMPLED", "UINT_OUTPUT"],
        };
        let create_pass = || ScreenPass::new(&self.gpu, describe_shader("scan/debug", features));
        let pass = self.passes.entry(features).or_insert_with(create_pass);
        let inputs = [input.depth];
        let args = DrawArgs::new(&inputs).with_uniforms(&uniforms).with_entry_point(entry_point);
        pass.draw(encoder, args.with_target(target));
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::gpu::assert_uniform_layout::<DebugUniforms>(&Default::default(), "scan/debug");
}
