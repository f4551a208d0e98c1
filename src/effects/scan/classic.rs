//! The uniforms of `shaders/scan/classic.wgsl`.

use encase::ShaderType;
use glam::{UVec2, Vec3};

use super::{settings::ScanSettings, uniforms::ScanUniforms};

#[derive(Debug, Default, ShaderType)]
pub(super) struct ClassicUniforms {
    scan: ScanUniforms,
    lead_color: Vec3,
    intensity: f32,
    mid_color: Vec3,
    bars_per_pixel: f32,
    trail_color: Vec3,
    bar_color: Vec3,
}

impl ClassicUniforms {
    pub fn new(settings: &ScanSettings, scan: ScanUniforms, viewport_size: UVec2) -> Self {
        Self {
            scan,
            lead_color: settings.lead_color.into(),
            intensity: settings.intensity,
            mid_color: settings.mid_color.into(),
            bars_per_pixel: settings.bars / viewport_size.y as f32,
            trail_color: settings.trail_color.into(),
            bar_color: settings.bar_color.into(),
        }
    }
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::gpu::assert_uniform_layout::<ClassicUniforms>(&Default::default(), "scan/classic");
}
