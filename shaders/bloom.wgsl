// The two filters of the bloom pyramid. The progressive downsample and upsample follows Jimenez,
// "Next Generation Post Processing in Call of Duty: Advanced Warfare", 2014, with four-tap filters.

import package::color::max_component;

struct BloomUniforms {
    texel_size_uv: vec2f,
    threshold: f32,
    weight: f32,
}

@group(0) @binding(0) var<uniform> uniforms: BloomUniforms;
@group(0) @binding(1) var linear_sampler: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;

// Clamping suppresses fireflies.
const MAX_BRIGHTNESS = 24.0;
const MIN_DIVISOR = 1e-8;
const RESAMPLE_OFFSET_TEXELS = 0.75;

fn sample_source(uv: vec2f) -> vec3f {
    return textureSampleLevel(source, linear_sampler, uv, 0.0).rgb;
}

fn average_four_taps(uv: vec2f, offset_texels: f32) -> vec3f {
    let diagonal = offset_texels * uniforms.texel_size_uv;
    let antidiagonal = vec2f(diagonal.x, -diagonal.y);
    return (sample_source(uv - diagonal) + sample_source(uv + diagonal)
        + sample_source(uv - antidiagonal) + sample_source(uv + antidiagonal)) / 4.0;
}

// A soft threshold. The four taps cover all 16 source texels, so a moving thin line does not flicker.
@fragment
fn prefilter_bloom(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = min(average_four_taps(uv, 1.0), vec3f(MAX_BRIGHTNESS));
    let peak = max_component(color);
    let contribution = peak * peak / (peak * peak + uniforms.threshold * uniforms.threshold + MIN_DIVISOR);
    return vec4f(color * contribution, 1.0);
}

// Downsamples and upsamples. When upsampling, alpha blends the result into the larger level.
@fragment
fn resample_bloom(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(average_four_taps(uv, RESAMPLE_OFFSET_TEXELS), 1.0) * uniforms.weight;
}
