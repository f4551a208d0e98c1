// Copies texels without filtering.

// The source's viewport origin minus the target's.
@group(0) @binding(0) var<uniform> offset_px: vec2i;
@group(0) @binding(2) var source: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2i(pixel.xy) + offset_px, 0);
}
