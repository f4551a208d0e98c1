// Three common blurs, for comparison with the Gaussian pyramid.

@group(0) @binding(0) var<uniform> tap_spacing_uv: vec2f;
@group(0) @binding(1) var mirror_sampler: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;

fn sample_source(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, mirror_sampler, uv, 0.0);
}

fn sum_tap_pair(uv: vec2f, offset: vec2f) -> vec4f {
    return sample_source(uv - offset) + sample_source(uv + offset);
}

fn sum_diagonal_taps(uv: vec2f, offset: vec2f) -> vec4f {
    return sum_tap_pair(uv, offset) + sum_tap_pair(uv, vec2f(offset.x, -offset.y));
}

const FIVE_TAP_WEIGHTS = vec3f(0.4026, 0.2442, 0.0545);

// One axis of a separable blur. A spacing above one texel undersamples, so high frequencies alias.
@fragment
fn blur_five_tap(@location(0) uv: vec2f) -> @location(0) vec4f {
    return FIVE_TAP_WEIGHTS[0] * sample_source(uv)
        + FIVE_TAP_WEIGHTS[1] * sum_tap_pair(uv, tap_spacing_uv)
        + FIVE_TAP_WEIGHTS[2] * sum_tap_pair(uv, 2.0 * tap_spacing_uv);
}

const CROSS_RING_COUNT = 6;
const CROSS_WEIGHTS = array<f32, CROSS_RING_COUNT>(0.16, 0.15, 0.12, 0.09, 0.05, 0.025);

// The weights sum to 1.9. The usual division by 2 darkens by 5%, so this divides by the sum.
@fragment
fn blur_cross(@location(0) uv: vec2f) -> @location(0) vec4f {
    var sum = CROSS_WEIGHTS[0] * sample_source(uv);
    var weight_sum = CROSS_WEIGHTS[0];
    for (var ring = 1; ring < CROSS_RING_COUNT; ring++) {
        sum += CROSS_WEIGHTS[ring] * sum_diagonal_taps(uv, f32(ring) * tap_spacing_uv);
        weight_sum += CROSS_WEIGHTS[ring] * 4.0;
    }
    return sum / weight_sum;
}

// The dual filter of Bjørge, "Bandwidth-Efficient Rendering", SIGGRAPH 2015.
const KAWASE_DOWNSAMPLE_CENTER_WEIGHT = 4.0;
const KAWASE_DOWNSAMPLE_WEIGHT_SUM = 8.0;
const KAWASE_UPSAMPLE_DIAGONAL_WEIGHT = 2.0;
const KAWASE_UPSAMPLE_WEIGHT_SUM = 12.0;

@fragment
fn downsample_kawase(@location(0) uv: vec2f) -> @location(0) vec4f {
    let center = KAWASE_DOWNSAMPLE_CENTER_WEIGHT * sample_source(uv);
    return (center + sum_diagonal_taps(uv, tap_spacing_uv)) / KAWASE_DOWNSAMPLE_WEIGHT_SUM;
}

@fragment
fn upsample_kawase(@location(0) uv: vec2f) -> @location(0) vec4f {
    let axial = sum_tap_pair(uv, vec2f(2.0 * tap_spacing_uv.x, 0.0)) + sum_tap_pair(uv, vec2f(0.0, 2.0 * tap_spacing_uv.y));
    return (axial + KAWASE_UPSAMPLE_DIAGONAL_WEIGHT * sum_diagonal_taps(uv, tap_spacing_uv)) / KAWASE_UPSAMPLE_WEIGHT_SUM;
}
