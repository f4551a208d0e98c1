// The three filters of the Gaussian pyramid: downsample, convolve, upsample.

const MAX_TAP_PAIRS = 6;

struct GaussianUniforms {
    // xy: offset in uv. z: weight, relative to the center's.
    taps: array<vec4f, MAX_TAP_PAIRS>,
    viewport_origin_px: vec2f,
    // From target pixels to source uv. A level may have a margin, so the target's uv is not usable.
    uv_per_pixel: vec2f,
    texel_size_uv: vec2f,
    center_weight: f32,
    tap_count: u32,
}

@group(0) @binding(0) var<uniform> uniforms: GaussianUniforms;
@group(0) @binding(1) var mirror_sampler: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;

// A bilinear tap at this offset weights its two texels 3 to 1.
const DOWNSAMPLE_OFFSET_TEXELS = 0.75;

fn get_source_uv(pixel: vec4f) -> vec2f {
    return (pixel.xy - uniforms.viewport_origin_px) * uniforms.uv_per_pixel;
}

fn sample_source(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, mirror_sampler, uv, 0.0);
}

// [1, 3, 3, 1] / 8 on both axes, in four taps.
@fragment
fn downsample(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let uv = get_source_uv(pixel);
    let diagonal = DOWNSAMPLE_OFFSET_TEXELS * uniforms.texel_size_uv;
    let antidiagonal = vec2f(diagonal.x, -diagonal.y);
    return (sample_source(uv - diagonal) + sample_source(uv + diagonal)
        + sample_source(uv - antidiagonal) + sample_source(uv + antidiagonal)) / 4.0;
}

@fragment
fn convolve(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let uv = get_source_uv(pixel);
    var sum = sample_source(uv);
    for (var index = 0u; index < uniforms.tap_count; index++) {
        let tap = uniforms.taps[index];
        sum += (sample_source(uv - tap.xy) + sample_source(uv + tap.xy)) * tap.z;
    }
    return sum * uniforms.center_weight;
}

// Bilinear 2x upsampling is the transpose of the [1, 3, 3, 1] filter.
@fragment
fn upsample(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return sample_source(get_source_uv(pixel));
}
