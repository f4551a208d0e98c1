// Reconstructs a pixel's position from the depth buffer, with no matrix multiplication per pixel:
//
//     position = eye + linear_depth * ray
//
// The ray runs from the eye to the far plane. The far plane is flat, so interpolating the four
// corner rays across the viewport gives every pixel's ray exactly.
// See Pettineo, "Reconstructing Position From Depth", 2009.

import package::fullscreen::{clip_from_uv, get_quad_corner};

struct GpuFrustum {
    corner_rays: array<vec4f, 4>,
    // Zero in perspective. An orthographic camera's rays are parallel and have different origins.
    corner_origins: array<vec4f, 4>,
    depth_to_linear: vec4f,
    eye: vec3f,
    // The depth buffer's clear value.
    sky_depth: f32,
}

struct Ray {
    @builtin(position) pixel: vec4f,
    // Never normalize this: its length converts depth to distance.
    @location(0) to_far_plane: vec3f,
    @location(1) origin_from_eye: vec3f,
}

@if(!MULTISAMPLED)
alias DepthTexture = texture_2d<f32>;
@if(MULTISAMPLED)
alias DepthTexture = texture_multisampled_2d<f32>;

struct DepthSample {
    pixel: vec2i,
    // At the pixel's center.
    raw_depth: f32,
    // With MSAA: the sample that was read, and the change of raw depth from it to the pixel's center.
    sample_index: i32,
    center_offset: f32,
}

// Without MSAA, `sample_index` is 0 and selects mip level 0.
fn load_depth(depth_texture: DepthTexture, pixel: vec2i, sample_index: i32) -> DepthSample {
    return DepthSample(pixel, textureLoad(depth_texture, pixel, sample_index).r, sample_index, 0.0);
}

// A finite depth for the sky, so that an infinite far plane causes no division by zero.
const SKY_LINEAR_DEPTH = 1e4;

// The quad lies on the far plane, so that a depth test can reject the sky.
fn get_corner_ray(frustum: GpuFrustum, corner: u32) -> Ray {
    return Ray(
        vec4f(clip_from_uv(get_quad_corner(corner)).xy, frustum.sky_depth, 1.0),
        frustum.corner_rays[corner].xyz,
        frustum.corner_origins[corner].xyz,
    );
}

// Returns view depth / far: 0 at the eye (not at the near plane) and 1 at the far plane.
fn linearize_depth(frustum: GpuFrustum, raw_depth: f32) -> f32 {
    let terms = frustum.depth_to_linear;
    let linear_depth = (terms.x * raw_depth + terms.y) / (terms.z * raw_depth + terms.w);
    return select(linear_depth, SKY_LINEAR_DEPTH, raw_depth == frustum.sky_depth);
}

// Returns the camera-relative position, whose precision is the same anywhere in the world.
fn reconstruct_position(frustum: GpuFrustum, ray: Ray, raw_depth: f32) -> vec3f {
    return ray.origin_from_eye + linearize_depth(frustum, raw_depth) * ray.to_far_plane;
}
