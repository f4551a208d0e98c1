//! The uniforms of `shaders/scan/survey.wgsl`.

use encase::ShaderType;
use glam::{UVec2, Vec3, Vec4};

use super::{frustum::GpuFrustum, settings::ScanSettings, uniforms::ScanUniforms};
use crate::effects::REFERENCE_HEIGHT_PX;

/// A slope counts as steep from this fraction of `slope_limit`.
const STEEP_FRACTION: f32 = 2.0 / 3.0;

/// The change of a ray per pixel, which is constant over the viewport.
#[derive(Debug, Default, ShaderType)]
struct RayDifferentials {
    ray_ddx: Vec3,
    ray_ddy: Vec3,
    origin_ddx: Vec3,
    origin_ddy: Vec3,
    far_m: f32,
}

impl RayDifferentials {
    fn new(frustum: &GpuFrustum, size: UVec2) -> Self {
        let differentiate = |[top_left, top_right, bottom_left, _]: [Vec4; 4]| {
            [(top_right - top_left) / size.x as f32, (bottom_left - top_left) / size.y as f32]
                .map(Vec4::truncate)
        };
        let [ray_ddx, ray_ddy] = differentiate(frustum.corner_rays);
        let [origin_ddx, origin_ddy] = differentiate(frustum.corner_origins);
        let forward = (ray_ddx + origin_ddx).normalize().cross((ray_ddy + origin_ddy).normalize());
        Self {
            ray_ddx,
            ray_ddy,
            origin_ddx,
            origin_ddy,
            far_m: forward.dot(frustum.corner_rays[0].truncate()).abs(),
        }
    }
}

#[derive(Debug, Default, ShaderType)]
pub(super) struct SurveyUniforms {
    scan: ScanUniforms,
    differentials: RayDifferentials,
    front_color: Vec3,
    front_width_m: f32,
    band_color: Vec3,
    band_darkening: f32,
    trail_color: Vec3,
    trail_fill: f32,
    steep_color: Vec3,
    steep_cos: f32,
    impassable_color: Vec3,
    impassable_cos: f32,
    line_width_px: f32,
    distance_line_intensity: f32,
    distance_spacing_m: f32,
    contour_intensity: f32,
    contour_spacing_m: f32,
    outline_intensity: f32,
    mark_intensity: f32,
    mark_spacing_m: f32,
}

impl SurveyUniforms {
    pub fn new(settings: &ScanSettings, scan: ScanUniforms, viewport_size: UVec2) -> Self {
        let intensity = settings.intensity;
        let slope_limit_radians = settings.slope_limit.to_radians();
        Self {
            scan,
            differentials: RayDifferentials::new(&scan.frustum, viewport_size),
            front_color: settings.lead_color.scale_by(intensity * settings.front_glow),
            front_width_m: settings.front_width,
            band_color: settings.mid_color.scale_by(intensity),
            band_darkening: settings.shade,
            trail_color: settings.trail_color.scale_by(intensity),
            trail_fill: settings.trail_glow,
            steep_color: settings.steep_color.scale_by(intensity),
            steep_cos: (slope_limit_radians * STEEP_FRACTION).cos(),
            impassable_color: settings.impassable_color.scale_by(intensity),
            impassable_cos: slope_limit_radians.cos(),
            line_width_px: settings.line_width * viewport_size.y as f32 / REFERENCE_HEIGHT_PX,
            distance_line_intensity: settings.distance_lines,
            distance_spacing_m: settings.distance_spacing,
            contour_intensity: settings.contours,
            contour_spacing_m: settings.contour_spacing,
            outline_intensity: settings.outlines,
            mark_intensity: settings.marks,
            mark_spacing_m: settings.mark_spacing,
        }
    }
}

#[test]
fn uniform_layouts_match_wgsl() {
    crate::gpu::assert_uniform_layout::<RayDifferentials>(&Default::default(), "scan/survey");
    crate::gpu::assert_uniform_layout::<SurveyUniforms>(&Default::default(), "scan/survey");
}
