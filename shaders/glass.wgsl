// One frosted glass panel. The signed distance to a rounded box gives its coverage, its refracting
// rim, its edge highlight and its drop shadow.

import package::color::{luminance, srgb_from_linear};
import package::fullscreen::{clip_from_uv, get_quad_corner};
import package::hash::hash4;

struct GlassUniforms {
    center_px: vec2f,
    half_size_px: vec2f,
    viewport_origin_px: vec2f,
    inverse_viewport_size: vec2f,
    backdrop_origin_texels: vec2f,
    backdrop_size_texels: vec2f,
    tint: vec3f,
    tint_opacity: f32,
    backdrop_texel_size_uv: vec2f,
    opacity: f32,
    saturation: f32,
    grain: f32,
    corner_radius_px: f32,
    rim_width_px: f32,
    refraction_px: f32,
    highlight: f32,
    shadow_opacity: f32,
    shadow_radius_px: f32,
    encode_srgb: u32,
}

@group(0) @binding(0) var<uniform> glass: GlassUniforms;
@group(0) @binding(1) var linear_sampler: sampler;
@group(0) @binding(2) var backdrop: texture_2d<f32>;

// In screen space: up and to the left.
const TO_LIGHT = vec2f(-0.6, -0.8);
const HIGHLIGHT_COLOR = vec3f(0.75, 0.88, 1.0);
const EDGE_WIDTH_PX = 1.6;
// Fractions of the highlight: on the unlit edge, on the edge opposite the light, across the rim,
// and in the vertical gradient over the panel.
const EDGE_AMBIENT = 0.08;
const EDGE_BACKLIGHT = 0.35;
const RIM_HIGHLIGHT = 0.05;
const SHEEN = 0.03;
// The shadow's vertical offset, as a fraction of its radius.
const SHADOW_OFFSET = 0.3;
const MIN_LENGTH_PX = 1e-4;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    let extent_px = glass.half_size_px + glass.shadow_radius_px * (1.0 + SHADOW_OFFSET);
    let pixel = glass.center_px + (2.0 * get_quad_corner(corner) - 1.0) * extent_px;
    return clip_from_uv(pixel * glass.inverse_viewport_size);
}

// Returns the signed distance to the panel, negative inside: Quilez, "2D distance functions".
fn evaluate_rounded_box_sdf(point: vec2f) -> f32 {
    let offset = abs(point) - glass.half_size_px + glass.corner_radius_px;
    return length(max(offset, vec2f(0.0))) + min(max(offset.x, offset.y), 0.0) - glass.corner_radius_px;
}

// Returns the outward gradient. A radius of at least the rim's width keeps it continuous in the rim.
fn compute_sdf_normal(point: vec2f) -> vec2f {
    let offset = max(abs(point) - glass.half_size_px + max(glass.corner_radius_px, glass.rim_width_px), vec2f(0.0));
    return sign(point) * offset / max(length(offset), MIN_LENGTH_PX);
}

// Clamps to the backdrop's viewport, so that no texel of an adjacent view is read.
fn sample_backdrop(pixel: vec2f) -> vec3f {
    let texel = pixel * glass.inverse_viewport_size * glass.backdrop_size_texels;
    let clamped = glass.backdrop_origin_texels + clamp(texel, vec2f(0.5), glass.backdrop_size_texels - 0.5);
    return textureSampleLevel(backdrop, linear_sampler, clamped * glass.backdrop_texel_size_uv, 0.0).rgb;
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy - glass.viewport_origin_px;
    let point = pixel - glass.center_px;
    let inside_px = -evaluate_rounded_box_sdf(point);
    let normal = compute_sdf_normal(point);

    // The rim curves like the edge of a lens, and displaces the backdrop inwards.
    let rim = saturate(1.0 - inside_px / glass.rim_width_px);
    let curvature = rim * rim * rim;
    let refracted = sample_backdrop(pixel - normal * curvature * glass.refraction_px);
    let saturated = max(mix(vec3f(luminance(refracted)), refracted, glass.saturation), vec3f(0.0));
    var color = mix(saturated, glass.tint, glass.tint_opacity * (1.0 - curvature));

    let n_dot_l = dot(normal, TO_LIGHT);
    let specular = EDGE_AMBIENT + n_dot_l * n_dot_l * select(EDGE_BACKLIGHT, 1.0, n_dot_l > 0.0);
    let edge = saturate(EDGE_WIDTH_PX - inside_px);
    let height = saturate(0.5 - point.y / (2.0 * glass.half_size_px.y));
    color += HIGHLIGHT_COLOR * glass.highlight * (specular * (edge + RIM_HIGHLIGHT * curvature) + SHEEN * height * height);

    // The grain is added last, where it also dithers. It is fixed in the panel's coordinates.
    let grain = glass.grain * (hash4(vec2i(floor(point))).x - 0.5);
    color = select(color + 2.0 * sqrt(color) * grain, srgb_from_linear(color) + grain, glass.encode_srgb != 0u);

    let coverage = saturate(inside_px + 0.5);
    let shadow_distance_px = evaluate_rounded_box_sdf(point - vec2f(0.0, SHADOW_OFFSET * glass.shadow_radius_px));
    let shadow = glass.shadow_opacity * (1.0 - smoothstep(-glass.shadow_radius_px, glass.shadow_radius_px, shadow_distance_px));
    return vec4f(color * coverage, mix(shadow, 1.0, coverage)) * glass.opacity;
}
