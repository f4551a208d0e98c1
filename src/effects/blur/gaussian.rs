//! The Gaussian pyramid.
//!
//! Variances add. Downsampling n times with a `[1, 3, 3, 1] / 8` filter and upsampling bilinearly
//! has a variance of (4ⁿ − 1)/2, so a small separable Gaussian at the last level supplies the rest:
//! σ_rest² = (σ² − (4ⁿ − 1)/2) / 4ⁿ. The total is σ for any n, so a change of n is not visible.

use encase::ShaderType;
use glam::{UVec2, Vec2, Vec4};

use super::filter_step::FilterStep;
use crate::gpu::encode_uniform;

/// The widest Gaussian that is convolved directly, in texels of its level.
const MAX_REST_SIGMA: f32 = 3.0;
/// The kernel's radius in σ. At 3, the truncation is visible around bright lights.
const KERNEL_RADIUS_SIGMAS: f32 = 4.0;
/// One bilinear tap reads two texels.
const MAX_TAP_PAIRS: usize = (MAX_REST_SIGMA * KERNEL_RADIUS_SIGMAS) as usize / 2;
/// The combined radius of the kernel and the resampling filters, in texels of the last level.
const MARGIN_TEXELS: u32 = 2 * MAX_TAP_PAIRS as u32 + 2;

#[derive(Debug, Default, ShaderType)]
struct GaussianUniforms {
    taps: [Vec4; MAX_TAP_PAIRS],
    viewport_origin_px: Vec2,
    uv_per_pixel: Vec2,
    texel_size_uv: Vec2,
    center_weight: f32,
    tap_count: u32,
}

impl GaussianUniforms {
    /// Reads a source of `source_size` at `texels_per_pixel` of its texels per target pixel.
    fn from_scale(source_size: UVec2, texels_per_pixel: f32) -> Self {
        let texel_size_uv = source_size.as_vec2().recip();
        Self { uv_per_pixel: texel_size_uv * texels_per_pixel, texel_size_uv, ..Default::default() }
    }

    /// A normalized Gaussian along `axis`, with adjacent texels merged into one bilinear tap
    /// (Rákos, "Efficient Gaussian blur with linear sampling", 2010).
    fn from_kernel(source_size: UVec2, axis: Vec2, sigma: f32) -> Self {
        let weight_at = |texel: f32| (-0.5 * (texel / sigma).powi(2)).exp();
        let mut uniforms = Self::from_scale(source_size, 1.0);
        let mut weight_sum = 1.0;
        let pair_count = (sigma * KERNEL_RADIUS_SIGMAS / 2.0).ceil() as usize;
        for (pair_index, tap) in uniforms.taps.iter_mut().enumerate().take(pair_count) {
            let inner = (2 * pair_index + 1) as f32;
            let pair_weight = weight_at(inner) + weight_at(inner + 1.0);
            let offset = inner + weight_at(inner + 1.0) / pair_weight.max(f32::MIN_POSITIVE);
            *tap = (axis * offset * uniforms.texel_size_uv).extend(pair_weight).extend(0.0);
            weight_sum += 2.0 * pair_weight;
            uniforms.tap_count += 1;
        }
        uniforms.center_weight = weight_sum.recip();
        uniforms
    }
}

/// Returns the smallest level at which σ_rest is at most [`MAX_REST_SIGMA`], and that σ_rest.
fn select_level(sigma_px: f32) -> (u32, f32) {
    let mut level = 0;
    loop {
        let area = 4_f32.powi(level as i32);
        let rest_sigma = ((sigma_px.powi(2) - (area - 1.0) / 2.0) / area).sqrt();
        if rest_sigma <= MAX_REST_SIGMA || !rest_sigma.is_finite() {
            return (level, rest_sigma.min(MAX_REST_SIGMA));
        }
        level += 1;
    }
}

/// Returns the steps that blur an image of `size` into a viewport at `viewport_origin`.
pub(super) fn plan_steps(sigma_px: f32, size: UVec2, viewport_origin: UVec2) -> Vec<FilterStep> {
    let (last_level, rest_sigma) = select_level(sigma_px);
    // If a dimension is not divisible by 2ⁿ, the texture's edge is not the image's edge, so the
    // levels carry a mirrored margin for the kernel to read.
    let block_px = 1 << last_level;
    let last_size = size.map(|dimension| {
        dimension.div_ceil(block_px) + if dimension % block_px == 0 { 0 } else { MARGIN_TEXELS }
    });
    let get_size = |level: u32| if level == 0 { size } else { last_size << (last_level - level) };
    let resample = |entry_point, source_level: u32, target_level: u32| {
        let texels_per_pixel = 2_f32.powi(target_level as i32 - source_level as i32);
        (
            entry_point,
            GaussianUniforms::from_scale(get_size(source_level), texels_per_pixel),
            target_level,
        )
    };
    let convolve =
        |axis| ("convolve", GaussianUniforms::from_kernel(last_size, axis, rest_sigma), last_level);

    let mut steps: Vec<_> =
        (0..last_level).map(|level| resample("downsample", level, level + 1)).collect();
    steps.extend([Vec2::X, Vec2::Y].map(convolve));
    if last_level > 0 {
        steps.push(resample("upsample", last_level, last_level - 1));
    }
    // After one 2x upsample the image is smooth enough to reach full size in one more step.
    if last_level > 1 {
        steps.push(resample("upsample", last_level - 1, 0));
    }
    if let Some((_, uniforms, _)) = steps.last_mut() {
        uniforms.viewport_origin_px = viewport_origin.as_vec2();
    }
    let encode = |(entry_point, uniforms, level)| FilterStep {
        entry_point,
        uniform_bytes: encode_uniform(&uniforms),
        output_size: get_size(level),
    };
    steps.into_iter().map(encode).collect()
}

#[test]
fn uniform_layout_matches_wgsl() {
    crate::gpu::assert_uniform_layout::<GaussianUniforms>(&Default::default(), "blur/gaussian");
}
