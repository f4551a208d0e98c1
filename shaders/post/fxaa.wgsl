// Edge anti-aliasing after Lottes, "FXAA", 2009. A slanted edge is rasterized as a series of spans.
// Searching for both ends of a pixel's span gives the true edge's coverage of that pixel.

import package::color::linear_from_srgb;

struct FxaaUniforms {
    texel_size_uv: vec2f,
    min_contrast: f32,
}

@group(0) @binding(0) var<uniform> uniforms: FxaaUniforms;
@group(0) @binding(1) var linear_sampler: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;

// In bright areas an edge needs this fraction of the luma as contrast.
const RELATIVE_CONTRAST = 0.1;
// A span ends where the luma along it has changed by this fraction of the contrast across it.
const SPAN_END_CONTRAST = 0.25;
const SEARCH_STEPS = 6;
// Each stride of the search is this much longer than the last.
const STRIDE_GROWTH = 1.45;
// The weight with which an isolated pixel is blended with its neighbor.
const SUBPIXEL_BLEND = 0.45;

fn sample_source(uv: vec2f) -> vec4f {
    return textureSampleLevel(source, linear_sampler, uv, 0.0);
}

fn load_source(pixel: vec2i) -> vec4f {
    return textureLoad(source, pixel, 0);
}

@fragment
fn write_srgb(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(apply_fxaa(pixel.xy), 1.0);
}

@fragment
fn write_linear(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return vec4f(linear_from_srgb(apply_fxaa(pixel.xy)), 1.0);
}

fn apply_fxaa(position: vec2f) -> vec3f {
    let pixel = vec2i(position);
    let low = max(pixel - 1, vec2i(0));
    let high = min(pixel + 1, vec2i(textureDimensions(source)) - 1);
    let center = load_source(pixel);
    let left = load_source(vec2i(low.x, pixel.y));
    let right = load_source(vec2i(high.x, pixel.y));
    let above = load_source(vec2i(pixel.x, low.y));
    let below = load_source(vec2i(pixel.x, high.y));
    let luma_delta = vec4f(left.a, right.a, above.a, below.a) - center.a;
    let magnitude = abs(luma_delta);
    let contrast = max(max(magnitude.x, magnitude.y), max(magnitude.z, magnitude.w));
    if contrast < max(uniforms.min_contrast, RELATIVE_CONTRAST * center.a) {
        return center.rgb;
    }

    let is_horizontal = abs(luma_delta.z + luma_delta.w) + max(magnitude.z, magnitude.w) >= abs(luma_delta.x + luma_delta.y) + max(magnitude.x, magnitude.y);
    let is_positive_side = select(magnitude.y > magnitude.x, magnitude.w > magnitude.z, is_horizontal);
    let neighbor = select(select(left, right, is_positive_side), select(above, below, is_positive_side), is_horizontal);
    let edge_direction = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), is_horizontal);
    let on_edge = position + edge_direction.yx * select(-0.5, 0.5, is_positive_side);

    let edge_delta = neighbor.a - center.a;
    let coverage = compute_edge_coverage(on_edge * uniforms.texel_size_uv, edge_direction * uniforms.texel_size_uv, center.a + edge_delta / 2.0, edge_delta);
    let subpixel = saturate(abs(dot(luma_delta, vec4f(1.0))) / (4.0 * contrast));
    return mix(center.rgb, neighbor.rgb, max(coverage, SUBPIXEL_BLEND * subpixel * subpixel));
}

// Returns the neighbor's coverage of the pixel: 0.5 at the end of the span and 0 in its middle.
fn compute_edge_coverage(on_edge: vec2f, edge_direction: vec2f, edge_luma: f32, edge_delta: f32) -> f32 {
    let end_threshold = SPAN_END_CONTRAST * abs(edge_delta);
    // Backwards in x and forwards in y.
    var distances = vec2f(0.0);
    var luma_delta = vec2f(0.0);
    var stride = 1.0;
    for (var step_index = 0; step_index < SEARCH_STEPS; step_index++) {
        let is_searching = abs(luma_delta) < vec2f(end_threshold);
        if !any(is_searching) {
            break;
        }
        distances += stride * vec2f(is_searching);
        luma_delta = vec2f(sample_source(on_edge - edge_direction * distances.x).a, sample_source(on_edge + edge_direction * distances.y).a) - edge_luma;
        stride *= STRIDE_GROWTH;
    }
    // The edge crosses this pixel only if the nearer end has the neighbor's luma.
    let is_neighbor_at_end = select(luma_delta.y, luma_delta.x, distances.x < distances.y) * edge_delta > 0.0;
    let coverage = 0.5 - (min(distances.x, distances.y) - 0.5) / (distances.x + distances.y - 1.0);
    return select(0.0, coverage, is_neighbor_at_end);
}
