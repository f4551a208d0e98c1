// A 2D tile map whose tiles all share one pattern of holes.

import package::mask::{Mask, mask_alpha, mask_rim};

@group(0) @binding(0) var<uniform> mask: Mask;
@group(0) @binding(1) var mask_sampler: sampler;
@group(0) @binding(2) var mask_texture: texture_3d<f32>;

const TILES_PER_SIDE = 12u;
// The share of its cell that a tile fills.
const TILE_FILL = 0.95;
const TILE_COLOUR = vec3f(0.2, 0.24, 0.36);
const FACING_US = vec3f(0.0, 0.0, 1.0);

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) tile: u32) -> Point {
    let cell = vec2f(vec2u(tile % TILES_PER_SIDE, tile / TILES_PER_SIDE));
    let world = cell + (vec2f(vec2u(corner % 2u, corner / 2u)) - 0.5) * TILE_FILL + 0.5;
    return Point(vec4f(world / f32(TILES_PER_SIDE) * 2.0 - 1.0, 0.0, 1.0), vec3f(world, 0.0));
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    let alpha = mask_alpha(mask, mask_texture, mask_sampler, point.world, FACING_US);
    if alpha < mask.threshold {
        discard;
    }
    return vec4f(mix(TILE_COLOUR, mask.rim_light, mask_rim(mask, alpha)), 1.0);
}
