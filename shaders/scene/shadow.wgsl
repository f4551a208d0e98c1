// Samples the directional light's two shadow cascades.

import package::scene::bindings::environment;

@group(1) @binding(1) var shadow_maps: texture_depth_2d_array;
@group(1) @binding(2) var shadow_sampler: sampler_comparison;

const SHADOW_MAP_SIZE = 2048.0;
// Shadow bias along the normal and towards the light, against shadow acne: Holbert, "Saying
// Goodbye to Shadow Acne", 2011.
const NORMAL_BIAS_TEXELS = 2.0;
const DEPTH_BIAS_TEXELS = 1.0;
// Each cascade blends into the next over this last fraction of its range.
const CASCADE_BLEND_FRACTION = 0.2;

// Returns 1 in light and 0 in shadow.
fn sample_shadow(from_eye: vec3f, normal: vec3f, distance_m: f32) -> f32 {
    let ranges_m = vec2f(environment.cascades[0].range_m, environment.cascades[1].range_m);
    let weights = saturate((1.0 - distance_m / ranges_m) / CASCADE_BLEND_FRACTION);
    let bias = normal * NORMAL_BIAS_TEXELS + environment.to_light * DEPTH_BIAS_TEXELS;
    let near = vec4f(from_eye + bias * environment.cascades[0].texel_size_m, 1.0) * environment.cascades[0].map_from_eye;
    let far = vec4f(from_eye + bias * environment.cascades[1].texel_size_m, 1.0) * environment.cascades[1].map_from_eye;

    // One iteration for most pixels, and two where the cascades blend.
    var shadow = 0.0;
    var is_near = weights.x > 0.0;
    loop {
        let weight = select((1.0 - weights.x) * weights.y, weights.x, is_near);
        shadow += weight * (1.0 - sample_pcf(select(far, near, is_near), i32(!is_near)));
        if !is_near || weights.x == 1.0 {
            break;
        }
        is_near = false;
    }
    return 1.0 - shadow * environment.shadow_strength;
}

// Percentage-closer filtering (PCF) with a 3x3 tent kernel, from four weighted bilinear comparisons:
// Castaño, "Shadow Mapping Summary", 2013.
fn sample_pcf(point: vec3f, layer: i32) -> f32 {
    let texel = point.xy * SHADOW_MAP_SIZE;
    let corner = round(texel);
    let fraction = texel - corner + 0.5;
    let low_weight = 3.0 - 2.0 * fraction;
    let high_weight = 4.0 - low_weight;
    let low = (corner - 1.5 + (2.0 - fraction) / low_weight) / SHADOW_MAP_SIZE;
    let high = (corner + 0.5 + fraction / high_weight) / SHADOW_MAP_SIZE;
    let upper = low_weight.x * sample_comparison(low, layer, point.z) + high_weight.x * sample_comparison(vec2f(high.x, low.y), layer, point.z);
    let lower = low_weight.x * sample_comparison(vec2f(low.x, high.y), layer, point.z) + high_weight.x * sample_comparison(high, layer, point.z);
    return (low_weight.y * upper + high_weight.y * lower) / (4.0 * 4.0);
}

fn sample_comparison(uv: vec2f, layer: i32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, layer, depth);
}
