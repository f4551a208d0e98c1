// Adds the bloom and tonemaps with an exponential curve. Alpha receives the luma, for FXAA.

import package::color::{max_component, luminance, srgb_from_linear};
import package::hash::compute_dither;

struct TonemapUniforms {
    exposure: f32,
    vignette: f32,
}

@group(0) @binding(0) var<uniform> uniforms: TonemapUniforms;
@group(0) @binding(1) var linear_sampler: sampler;
@group(0) @binding(2) var scene: texture_2d<f32>;
@group(0) @binding(3) var bloom: texture_2d<f32>;

// A channel above 1 leaks into the others, so that bright colors desaturate to white as on film.
const CROSSTALK = 0.1;
// Values below about this are compressed towards black.
const TOE = 0.022;

@fragment
fn tonemap_with_bloom(@builtin(position) pixel: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureLoad(scene, vec2i(pixel.xy), 0).rgb + textureSampleLevel(bloom, linear_sampler, uv, 0.0).rgb;
    return apply_tonemap(color, pixel.xy, uv);
}

@fragment
fn tonemap_without_bloom(@builtin(position) pixel: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    return apply_tonemap(textureLoad(scene, vec2i(pixel.xy), 0).rgb, pixel.xy, uv);
}

fn apply_tonemap(color: vec3f, pixel: vec2f, uv: vec2f) -> vec4f {
    // 0 at the center and 1 in the corners.
    let radius_squared = 2.0 * dot(uv - 0.5, uv - 0.5);
    let exposed = color * uniforms.exposure * (1.0 - uniforms.vignette * radius_squared);
    let mixed = exposed + CROSSTALK * max(max_component(exposed) - 1.0, 0.0);
    let encoded = srgb_from_linear(1.0 - exp(-mixed * mixed / (mixed + TOE)));
    return vec4f(encoded + compute_dither(pixel), luminance(encoded));
}
