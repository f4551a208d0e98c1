// The survey scan. From the front backwards: a thin emissive line, a colored band that darkens the
// scene, and a fading trail with distance lines, contours, outlines and slope marks.

import package::scan::depth_derivatives::{
    MIN_GRADIENT_M, RayDifferentials, SurfaceDerivatives, compute_meters_per_pixel, linear_step, reconstruct_surface,
};
import package::scan::fronts::{ScanUniforms, compute_attenuation};
import package::scan::marks::{IMPASSABLE, STEEP, WALKABLE, compute_isoline_coverage, compute_mark_coverage};
import package::scan::reconstruct::{DepthSample, DepthTexture, Ray, get_corner_ray, load_depth, reconstruct_position};

struct SurveyUniforms {
    scan: ScanUniforms,
    differentials: RayDifferentials,
    front_color: vec3f,
    front_width_m: f32,
    band_color: vec3f,
    band_darkening: f32,
    trail_color: vec3f,
    trail_fill: f32,
    steep_color: vec3f,
    steep_cos: f32,
    impassable_color: vec3f,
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

@group(0) @binding(0) var<uniform> uniforms: SurveyUniforms;
@group(0) @binding(2) var depth_texture: DepthTexture;

// One pulse, evaluated at a position.
struct PulseSample {
    from_origin: vec3f,
    radius_m: f32,
    attenuation: f32,
    trail: f32,
}

const UP = vec3f(0.0, 1.0, 0.0);
// The front's minimum and maximum thickness on screen, in line widths. Without the maximum, a wall
// that faces the pulse would flash white.
const FRONT_LINE_WIDTHS = vec2f(1.6, 5.0);
// The band is no wider than this fraction of the radius.
const MAX_BAND_FRACTION = 0.6;
// The trail darkens the scene by this fraction of the band's darkening, for contrast with its lines.
const TRAIL_DARKENING_FRACTION = 0.68;
// The additional intensity of lines inside the band.
const BAND_LINE_GAIN = 1.5;
// Horizontal floors have no contours: they fade in as the normal's y falls through this range.
const CONTOUR_FADE_NORMAL_Y = vec2f(0.9985, 0.9998);
// Creases fade out over these pixel sizes, where small detail would alias.
const CREASE_FADE_M = vec2f(0.02, 0.1);
// The intensity of a crease, relative to a silhouette.
const CREASE_INTENSITY = 0.55;
// The fraction of the fill light at a grazing angle.
const MIN_FILL_FRACTION = 0.2;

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
    let pulse = find_strongest_pulse(position, pulse_count);
    if center.raw_depth == uniforms.scan.frustum.sky_depth || pulse.trail == 0.0 {
        return vec4f(0.0);
    }
    let surface = reconstruct_surface(depth_texture, uniforms.scan.frustum, uniforms.scan.viewport, uniforms.differentials, ray, center);

    let distance_m = max(length(pulse.from_origin), MIN_GRADIENT_M);
    let behind_front_m = pulse.radius_m - distance_m;
    let meters_per_pixel = compute_meters_per_pixel(surface, pulse.from_origin / distance_m);
    // Everything fades in over one pixel at the front, which anti-aliases it.
    let coverage = saturate(behind_front_m / meters_per_pixel);
    let weight = coverage * pulse.attenuation;

    let front_limits_m = FRONT_LINE_WIDTHS * max(uniforms.line_width_px, 1.0) * meters_per_pixel;
    let front = saturate(1.0 - (behind_front_m - meters_per_pixel) / clamp(uniforms.front_width_m, front_limits_m.x, front_limits_m.y));
    let t = saturate(1.0 - behind_front_m / min(pulse.radius_m * MAX_BAND_FRACTION, uniforms.scan.width_m));
    let t_cubed = t * t * t;
    let ring = uniforms.front_color * front * front + uniforms.band_color * t_cubed * t_cubed * t_cubed;
    let band = weight * smoothstep(0.0, 0.5, t);
    let trail = coverage * smoothstep(0.0, 1.0, pulse.trail);

    let n_dot_v_squared = pow2(dot(surface.normal, ray.to_far_plane)) / dot(ray.to_far_plane, ray.to_far_plane);
    let fill = uniforms.trail_fill * mix(MIN_FILL_FRACTION, 1.0, n_dot_v_squared);
    let line = uniforms.distance_line_intensity
        * compute_isoline_coverage(distance_m, uniforms.distance_spacing_m, meters_per_pixel, uniforms.line_width_px);
    let overlay = uniforms.trail_color * (line + fill) + shade_terrain_overlay(center, position, surface);
    let color = ring * weight + overlay * trail * (1.0 + BAND_LINE_GAIN * band);
    return vec4f(color, uniforms.band_darkening * max(band, TRAIL_DARKENING_FRACTION * trail));
}

// Where pulses overlap, only the one with the strongest trail is drawn, so that neither their
// intensities nor their lines accumulate.
fn find_strongest_pulse(position: vec3f, pulse_count: u32) -> PulseSample {
    var strongest = PulseSample();
    for (var index = 0u; index < pulse_count; index++) {
        let pulse = uniforms.scan.pulses[index];
        let from_origin = position - pulse.origin_from_eye;
        let distance_m = length(from_origin);
        let behind_front_m = pulse.radius_m - distance_m;
        let attenuation = compute_attenuation(uniforms.scan, pulse.heading, from_origin, distance_m);
        let trail = attenuation * (1.0 - behind_front_m * pulse.inverse_trail_length);
        if behind_front_m > 0.0 && trail > strongest.trail {
            strongest = PulseSample(from_origin, pulse.radius_m, attenuation, trail);
        }
    }
    return strongest;
}

// Returns the color of the contours, outlines and marks, which do not depend on the pulse.
fn shade_terrain_overlay(center: DepthSample, position: vec3f, surface: SurfaceDerivatives) -> vec3f {
    let world = uniforms.scan.frustum.eye + position;
    let contour = (1.0 - linear_step(CONTOUR_FADE_NORMAL_Y, abs(surface.normal.y)))
        * compute_isoline_coverage(world.y, uniforms.contour_spacing_m, compute_meters_per_pixel(surface, UP), uniforms.line_width_px);
    let crease = surface.crease * (1.0 - linear_step(CREASE_FADE_M, surface.pixel_size_m));
    let outline = max(surface.silhouette, crease * CREASE_INTENSITY);

    let is_steep = surface.normal.y < uniforms.steep_cos;
    let is_impassable = surface.normal.y < uniforms.impassable_cos;
    let grade = select(select(WALKABLE, STEEP, is_steep), IMPASSABLE, is_impassable);
    let mark_color = select(select(uniforms.trail_color, uniforms.steep_color, is_steep), uniforms.impassable_color, is_impassable);
    let mark = compute_mark_coverage(depth_texture, uniforms.scan.viewport, center, world, surface, uniforms.mark_spacing_m, grade);
    return uniforms.trail_color * max(contour * uniforms.contour_intensity, outline * uniforms.outline_intensity)
        + mark_color * mark * uniforms.mark_intensity;
}

fn pow2(value: f32) -> f32 {
    return value * value;
}
