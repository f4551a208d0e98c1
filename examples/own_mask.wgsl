// A 2D tile map whose tiles all share one pattern of holes.

import package::mask::{Mask, mask_alpha, mask_rim};

@group(0) @binding(0) var<uniform> mask: Mask;
@group(0) @binding(1) var mask_sampler: sampler;
@group(0) @binding(2) var mask_texture: texture_3d<f32>;

const TILES_PER_AXIS = 12u;
// The fraction of its cell that a tile fills.
const TILE_FILL = 0.95;
const TILE_COLOR = vec3f(0.2, 0.24, 0.36);
const NORMAL = vec3f(0.0, 0.0, 1.0);

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) tile: u32) -> VertexOutput {
    let cell = vec2f(vec2u(tile % TILES_PER_AXIS, tile / TILES_PER_AXIS));
    let world = cell + (vec2f(vec2u(corner % 2u, corner / 2u)) - 0.5) * TILE_FILL + 0.5;
    return VertexOutput(vec4f(world / f32(TILES_PER_AXIS) * 2.0 - 1.0, 0.0, 1.0), vec3f(world, 0.0));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let alpha = mask_alpha(mask, mask_texture, mask_sampler, in.world, NORMAL);
    if alpha < mask.threshold {
        discard;
    }
    return vec4f(mix(TILE_COLOR, mask.rim_light, mask_rim(mask, alpha)), 1.0);
}
