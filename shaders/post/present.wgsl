// Scales an image to the output. Dithering comes last, after any blur.

import package::color::srgb_from_linear;
import package::hash::compute_dither;

@group(0) @binding(1) var linear_sampler: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;

@fragment
fn present_linear(@builtin(position) pixel: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSampleLevel(source, linear_sampler, uv, 0.0).rgb;
    return vec4f(srgb_from_linear(color) + compute_dither(pixel.xy), 1.0);
}

@fragment
fn present_encoded(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSampleLevel(source, linear_sampler, uv, 0.0);
}
