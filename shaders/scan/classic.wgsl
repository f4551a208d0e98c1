// The classic ring. Between R - W and R, with t rising from 0 at the back to 1 at the front, it adds
//
//     t * (mix(trail, mix(mid, lead, t^25), t) + bars * bar_color)

import package::scan::fronts::{ScanUniforms, compute_attenuation};
import package::scan::reconstruct::{DepthSample, DepthTexture, Ray, get_corner_ray, load_depth, reconstruct_position};

struct ClassicUniforms {
    scan: ScanUniforms,
    lead_color: vec3f,
    intensity: f32,
    mid_color: vec3f,
    bars_per_pixel: f32,
    trail_color: vec3f,
    bar_color: vec3f,
}

@group(0) @binding(0) var<uniform> uniforms: ClassicUniforms;
@group(0) @binding(2) var depth_texture: DepthTexture;

const LEAD_SHARPNESS = 25.0;
const BAR_DUTY_CYCLE = 0.25;
// The distance is discontinuous at a silhouette, so the anti-aliasing width is limited to this
// fraction of the ring's width.
const MAX_FILTER_FRACTION = 0.1;
const MIN_FILTER_WIDTH_M = 1e-6;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Ray {
    return get_corner_ray(uniforms.scan.frustum, corner);
}

@fragment
fn shade_one_pulse(ray: Ray) -> @location(0) vec4f {
    return shade_scan(ray, load_depth(depth_texture, vec2i(ray.pixel.xy), 0), 1u);
}

@fragment
fn shade_all_pulses(ray: Ray) -> @location(0) vec4f {
    return shade_scan(ray, load_depth(depth_texture, vec2i(ray.pixel.xy), 0), uniforms.scan.pulse_count);
}

fn shade_scan(ray: Ray, center: DepthSample, pulse_count: u32) -> vec4f {
    let position = reconstruct_position(uniforms.scan.frustum, ray, center.raw_depth);
    let bars = compute_bar_coverage(f32(center.pixel.y - uniforms.scan.viewport.y));
    let width_m = uniforms.scan.width_m;

    var color = vec3f(0.0);
    for (var index = 0u; index < pulse_count; index++) {
        let pulse = uniforms.scan.pulses[index];
        let from_origin = position - pulse.origin_from_eye;
        let distance_m = length(from_origin);
        let behind_front_m = pulse.radius_m - distance_m;

        // The front fades in over one pixel, which anti-aliases it.
        let filter_width_m = clamp(fwidth(distance_m), MIN_FILTER_WIDTH_M, width_m * MAX_FILTER_FRACTION);
        let coverage = saturate(behind_front_m / filter_width_m);
        let weight = coverage * compute_attenuation(uniforms.scan, pulse.heading, from_origin, distance_m);
        color += weight * shade_ring(saturate(1.0 - behind_front_m / width_m), bars);
    }
    let is_sky = center.raw_depth == uniforms.scan.frustum.sky_depth;
    return vec4f(select(color * uniforms.intensity, vec3f(0.0), is_sky), 0.0);
}

fn shade_ring(t: f32, bars: f32) -> vec3f {
    let edge = mix(uniforms.mid_color, uniforms.lead_color, pow(t, LEAD_SHARPNESS));
    return t * (mix(uniforms.trail_color, edge, t) + bars * uniforms.bar_color);
}

// Returns the bar pattern box-filtered over pixel row `row`. Point sampling would cause moiré.
fn compute_bar_coverage(row: f32) -> f32 {
    let phases = (row + vec2f(0.0, 1.0)) * uniforms.bars_per_pixel;
    let integrals = floor(phases) * BAR_DUTY_CYCLE + min(fract(phases), vec2f(BAR_DUTY_CYCLE));
    return (integrals.y - integrals.x) / uniforms.bars_per_pixel;
}
