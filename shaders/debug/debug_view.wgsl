// Colors for the views whose raw values are not colors.

import package::color::linear_from_srgb;

@if(!UINT_INPUT)
@group(0) @binding(2) var source: texture_2d<f32>;
// It holds the bits of floats.
@if(UINT_INPUT)
@group(0) @binding(2) var source: texture_2d<u32>;

const PERIOD_M = 10.0;
// A floor at height 0 would flicker between the two ends of the period.
const PERIOD_OFFSET = 0.01;
const LINEAR_DEPTH_EXPONENT = 0.25;
const NEAR_COLOR = vec3f(1.0, 0.8, 0.4);
const FAR_COLOR = vec3f(0.1, 0.3, 0.7);
const COLOR_HALF_DISTANCE_M = 50.0;
const MIN_BAND_BRIGHTNESS = 0.45;

fn load_value(pixel: vec4f) -> vec4f {
    return bitcast<vec4f>(textureLoad(source, vec2i(pixel.xy), 0));
}

// Cancels the later sRGB encoding, so that the display receives `values` unchanged.
fn to_display_color(values: vec3f) -> vec4f {
    return vec4f(linear_from_srgb(saturate(values)), 1.0);
}

@fragment
fn show_values(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return to_display_color(load_value(pixel).rgb);
}

@fragment
fn show_linear_depth(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return to_display_color(pow(load_value(pixel).rgb, vec3f(LINEAR_DEPTH_EXPONENT)));
}

@fragment
fn show_position(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let position = load_value(pixel);
    return to_display_color(fract(position.xyz / PERIOD_M + PERIOD_OFFSET) * position.a);
}

@fragment
fn show_distance(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let distance_m = load_value(pixel);
    let color = mix(FAR_COLOR, NEAR_COLOR, exp2(-distance_m.r / COLOR_HALF_DISTANCE_M));
    return to_display_color(color * mix(MIN_BAND_BRIGHTNESS, 1.0, fract(distance_m.r / PERIOD_M)) * distance_m.a);
}

@fragment
fn show_normal(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let normal = load_value(pixel);
    return to_display_color((normal.xyz + 1.0) / 2.0 * normal.a);
}
