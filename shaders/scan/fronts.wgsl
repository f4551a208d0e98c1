// The view, the live pulses, and their attenuation by range and cone. +Y is up.

import package::scan::reconstruct::GpuFrustum;

const MAX_PULSES = 8;

struct GpuPulse {
    origin_from_eye: vec3f,
    radius_m: f32,
    // The cone's axis in x and z.
    heading: vec2f,
    inverse_trail_length: f32,
}

struct ScanUniforms {
    frustum: GpuFrustum,
    pulses: array<GpuPulse, MAX_PULSES>,
    // xy: the first pixel. zw: the last pixel.
    viewport: vec4i,
    depth_sample_count: i32,
    pulse_count: u32,
    width_m: f32,
    range_m: f32,
    inverse_fade_length: f32,
    cone_outer_cos: f32,
    cone_sharpness: f32,
}

// Directly above or below the origin, the horizontal direction cannot be normalized.
const MIN_HORIZONTAL_DISTANCE_M2 = 1e-8;

// Returns 1 within the range and the cone, falling to 0 at their boundaries.
fn compute_attenuation(scan: ScanUniforms, heading: vec2f, from_origin: vec3f, distance_m: f32) -> f32 {
    let horizontal = from_origin.xz;
    let cos_angle = dot(heading, horizontal) * inverseSqrt(max(dot(horizontal, horizontal), MIN_HORIZONTAL_DISTANCE_M2));
    let cone_attenuation = saturate((cos_angle - scan.cone_outer_cos) * scan.cone_sharpness);
    return cone_attenuation * saturate((scan.range_m - distance_m) * scan.inverse_fade_length);
}
