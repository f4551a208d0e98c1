//! The blurs that the Gaussian pyramid is compared with, each scaled to the requested σ.

use glam::{UVec2, Vec2};

use super::filter_step::FilterStep;
use crate::gpu::encode_uniform;

/// Each kernel's σ along one axis when its taps are one pixel apart.
const FIVE_TAP_SIGMA: f32 = 0.9615;
const CROSS_SIGMA: f32 = 2.461;
/// The conventional maximum of the cross blur's size parameter.
const MAX_CROSS_SPACING_PX: f32 = 15.0;
/// Dual Kawase's σ after n levels is approximately this times 2ⁿ.
const KAWASE_SIGMA: f32 = 0.97;

fn create_step(
    entry_point: &'static str,
    spacing_texels: Vec2,
    source_size: UVec2,
    output_size: UVec2,
) -> FilterStep {
    let tap_spacing_uv = spacing_texels * source_size.as_vec2().recip();
    FilterStep { entry_point, uniform_bytes: encode_uniform(&tap_spacing_uv), output_size }
}

pub(super) fn plan_five_tap(sigma_px: f32, size: UVec2) -> Vec<FilterStep> {
    let spacing_px = sigma_px / FIVE_TAP_SIGMA;
    [Vec2::Y, Vec2::X]
        .map(|axis| create_step("blur_five_tap", axis * spacing_px, size, size))
        .into()
}

pub(super) fn plan_cross(sigma_px: f32, size: UVec2) -> Vec<FilterStep> {
    let spacing_px = (sigma_px / CROSS_SIGMA).min(MAX_CROSS_SPACING_PX);
    vec![create_step("blur_cross", Vec2::splat(spacing_px), size, size)]
}

pub(super) fn plan_dual_kawase(sigma_px: f32, size: UVec2) -> Vec<FilterStep> {
    let level_count = (sigma_px / KAWASE_SIGMA).log2().round().max(0.0) as u32;
    if level_count == 0 {
        return vec![create_step("downsample_kawase", Vec2::ZERO, size, size)];
    }
    let get_size = |level: u32| (size >> level).max(UVec2::ONE);
    let downsample =
        |level| create_step("downsample_kawase", Vec2::ONE, get_size(level), get_size(level + 1));
    let upsample = |level| {
        create_step("upsample_kawase", Vec2::splat(0.5), get_size(level + 1), get_size(level))
    };
    (0..level_count).map(downsample).chain((0..level_count).rev().map(upsample)).collect()
}
