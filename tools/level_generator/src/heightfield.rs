//! The terrain's height function: layered noise, flattened under the features in `layout`.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3Swizzles, vec2, vec3};

use crate::{
    layout::{self, Staircase},
    math::{compute_polyline_distance_m, project_onto_polyline, smoothstep},
    noise::Noise,
};

/// Semi-axes of the elliptical valley in X and Z.
const VALLEY_RADII_M: Vec2 = vec2(102.0, 124.0);
/// The valley is wider and lower to the north, so that height fog silhouettes the tower.
const NORTH_VALLEY_RADII_M: Vec2 = vec2(175.0, 235.0);
const CHASM_FLOOR_Y_M: f32 = -42.0;
const STRATUM_HEIGHT_M: f32 = 6.0;

pub fn compute_height_m(noise: &Noise, xz: Vec2) -> f32 {
    let mut height_m = compute_base_height_m(noise, xz);
    for path in layout::PATHS {
        let closest = project_onto_polyline(path.iter().copied(), xz);
        height_m = height_m.lerp(closest.y, smoothstep(7.0, 2.2, closest.xz().distance(xz)));
    }
    // The narrow second pass restores each terrace where a neighbor's wide falloff overlaps it.
    for falloff_m in [9.0, 1.0] {
        for (center, radius_m) in layout::TERRACES {
            let falloff_m = if center == layout::OVERLOOK { 1.0 } else { falloff_m };
            let weight = smoothstep(radius_m + falloff_m, radius_m, center.xz().distance(xz));
            height_m = height_m.lerp(center.y - 0.06, weight);
        }
    }
    // Clamps the slope of the embankment on each side of a staircase.
    for Staircase { bottom, top, half_width_m } in layout::STAIRS {
        let closest = project_onto_polyline([bottom, top].into_iter(), xz);
        let distance_m = closest.xz().distance(xz);
        let is_in_z_range = (bottom.z.min(top.z)..bottom.z.max(top.z)).contains(&xz.y);
        let weight = smoothstep(half_width_m + 11.0, half_width_m + 1.0, distance_m);
        let tolerance_m = 0.75 * (distance_m - half_width_m - 1.5).max(0.0);
        let target_m = (closest.y - 0.45).max(bottom.y - 0.1);
        let clamped_m = height_m.clamp(target_m - tolerance_m, target_m + tolerance_m);
        height_m = height_m.lerp(clamped_m, weight * f32::from(is_in_z_range));
    }
    height_m.lerp(CHASM_FLOOR_Y_M, compute_chasm_weight(noise, xz))
}

/// Returns the normalized elliptical radius: 0 at the origin and 1 on the valley's rim.
pub fn compute_valley_radius(xz: Vec2) -> f32 {
    (xz / VALLEY_RADII_M.lerp(NORTH_VALLEY_RADII_M, smoothstep(0.0, -110.0, xz.y))).length()
}

/// Returns the height before paths, terraces, stairs and the chasm are applied.
fn compute_base_height_m(noise: &Noise, xz: Vec2) -> f32 {
    let sample_simplex = |wavelength_m: f32| noise.sample_simplex(xz, wavelength_m);
    let sample_ridged = |wavelength_m: f32| noise.sample_ridged(xz, wavelength_m);
    let warped_radius =
        compute_valley_radius(xz) + 0.07 * sample_simplex(55.0) + 0.025 * sample_simplex(17.0);
    let floor_m =
        2.4 + 2.2 * sample_simplex(60.0) + 3.6 * sample_ridged(46.0) + 0.25 * sample_simplex(7.0)
            - smoothstep(-92.0, -125.0, xz.y) * (17.0 - 22.0 * sample_ridged(130.0).powi(2));
    // The terrain is lower to the north, so that it does not occlude the moon and the horizon.
    let north_weight = smoothstep(0.2, 0.95, xz.normalize_or_zero().dot(vec2(-0.3, -0.95)));
    let rim_m = smoothstep(0.88, 1.06, warped_radius) * 26.0.lerp(20.0, north_weight);
    let hills_m =
        smoothstep(1.0, 1.7, warped_radius) * sample_ridged(170.0) * 62.0.lerp(20.0, north_weight);
    let mountains_m = smoothstep(260.0, 680.0, xz.length())
        * sample_ridged(520.0)
        * 190.0.lerp(92.0, north_weight);
    // A ridge connects the overlook to the south rim.
    let ridge_line = [layout::OVERLOOK, layout::OVERLOOK + vec3(6.0, 0.0, 40.0)];
    let ridge_distance_m = compute_polyline_distance_m(ridge_line.into_iter(), xz);
    let ridge_m = 17.0 * smoothstep(24.0, 0.0, ridge_distance_m + 3.0 * sample_simplex(13.0));
    let cliff_m = ridge_m.max(rim_m);
    // Smooth quantization of the cliff height produces rock strata.
    let stratum = (cliff_m + 1.5 * sample_simplex(23.0)) / STRATUM_HEIGHT_M;
    let quantized_m =
        (stratum.floor() + smoothstep(0.25, 0.75, stratum - stratum.floor())) * STRATUM_HEIGHT_M;
    let height_m = floor_m * smoothstep(24.0, 8.0, ridge_m)
        + cliff_m.lerp(quantized_m, 0.7 * smoothstep(0.5, 4.0, cliff_m))
        + hills_m
        + mountains_m;
    height_m * smoothstep(2500.0, 1300.0, xz.length())
}

/// Returns 0 outside the chasm and 1 on its floor.
fn compute_chasm_weight(noise: &Noise, xz: Vec2) -> f32 {
    let center = layout::CAUSEWAY_SOUTH.midpoint(layout::CAUSEWAY_NORTH);
    let offset_x_m = xz.x - center.x;
    // 0 at the causeway, where the chasm's edges must meet the abutments.
    let warp_weight = smoothstep(5.0, 26.0, offset_x_m.abs());
    let centerline_distance_m =
        (xz.y - center.z - warp_weight * 5.0 * (offset_x_m / -30.0).sin()).abs();
    let warped_half_width_m =
        13.5 + 2.5 * noise.sample_simplex(xz, 19.0) + 1.2 * noise.sample_simplex(xz, 6.0);
    let half_width_m =
        17.0.lerp(warped_half_width_m, warp_weight) * smoothstep(175.0, 95.0, xz.x.abs());
    let depth_fraction = ((half_width_m - centerline_distance_m) / 9.0).clamp(0.0, 1.0);
    // The sine adds three ledges to each wall.
    depth_fraction + 0.045 * (depth_fraction * 3.0 * TAU).sin()
}
