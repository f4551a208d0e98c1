// Generates one mip level from the previous one. A bilinear tap is a 2x2 box filter.

@group(0) @binding(1) var linear_sampler: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSampleLevel(source, linear_sampler, uv, 0.0);
}
