// One triangle that covers the viewport, with uv = (0, 0) at the top left.

struct FullscreenVertex {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> FullscreenVertex {
    let uv = 2.0 * get_quad_corner(index);
    return FullscreenVertex(clip_from_uv(uv), uv);
}

// Top left, top right, bottom left, bottom right: the order of a triangle strip.
fn get_quad_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u));
}

fn clip_from_uv(uv: vec2f) -> vec4f {
    return vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}
