// Mixes each pixel towards its luminance.

import package::color::luminance;

struct GreyscaleUniforms {
    amount: f32,
    brightness: f32,
}

@group(0) @binding(0) var<uniform> uniforms: GreyscaleUniforms;
@group(0) @binding(2) var source: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let color = textureLoad(source, vec2i(pixel.xy), 0);
    let desaturated = mix(color.rgb, vec3f(luminance(color.rgb)), uniforms.amount);
    return vec4f(desaturated * uniforms.brightness, color.a);
}
