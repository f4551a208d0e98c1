// The intermediate values of the reconstruction. Alpha is 1 on geometry and 0 on sky.

import package::scan::reconstruct::{DepthTexture, GpuFrustum, Ray, get_corner_ray, linearize_depth, load_depth, reconstruct_position};

struct DebugUniforms {
    frustum: GpuFrustum,
    origin_from_eye: vec3f,
    viewport_origin_px: vec2f,
    viewport_size_px: vec2f,
}

@group(0) @binding(0) var<uniform> uniforms: DebugUniforms;
@group(0) @binding(2) var depth_texture: DepthTexture;

@if(!UINT_OUTPUT)
alias Output = vec4f;
@if(UINT_OUTPUT)
alias Output = vec4u;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Ray {
    return get_corner_ray(uniforms.frustum, corner);
}

fn load_raw_depth(ray: Ray) -> f32 {
    return load_depth(depth_texture, vec2i(ray.pixel.xy), 0).raw_depth;
}

fn select_sky(ray: Ray, value: vec3f, sky_value: vec3f) -> Output {
    let is_sky = load_raw_depth(ray) == uniforms.frustum.sky_depth;
    return bitcast<Output>(select(vec4f(value, 1.0), vec4f(sky_value, 0.0), is_sky));
}

@fragment
fn show_depth(ray: Ray) -> @location(0) Output {
    let depth = vec3f(load_raw_depth(ray));
    return select_sky(ray, depth, depth);
}

@fragment
fn show_linear_depth(ray: Ray) -> @location(0) Output {
    return select_sky(ray, vec3f(linearize_depth(uniforms.frustum, load_raw_depth(ray))), vec3f(1.0));
}

@fragment
fn show_uv(ray: Ray) -> @location(0) Output {
    let uv = vec3f((ray.pixel.xy - uniforms.viewport_origin_px) / uniforms.viewport_size_px, 0.0);
    return select_sky(ray, uv, uv);
}

@fragment
fn show_rays(ray: Ray) -> @location(0) Output {
    return select_sky(ray, ray.to_far_plane, ray.to_far_plane);
}

@fragment
fn show_world_position(ray: Ray) -> @location(0) Output {
    let position = uniforms.frustum.eye + reconstruct_position(uniforms.frustum, ray, load_raw_depth(ray));
    return select_sky(ray, position, vec3f(0.0));
}

@fragment
fn show_distance(ray: Ray) -> @location(0) Output {
    let position = reconstruct_position(uniforms.frustum, ray, load_raw_depth(ray));
    return select_sky(ray, vec3f(distance(position, uniforms.origin_from_eye)), vec3f(0.0));
}
