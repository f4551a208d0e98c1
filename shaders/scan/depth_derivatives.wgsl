// A surface's normal, screen-space derivatives and edges, from the depths of four adjacent pixels.
//
// On a plane, raw depth is linear in screen space. So its first differences give the plane, and its
// second differences give the edges: Persson, "A couple of notes about Z", 2009.

import package::scan::reconstruct::{DepthSample, DepthTexture, GpuFrustum, Ray, linearize_depth, load_depth};

// The change of a ray per pixel.
struct RayDifferentials {
    ray_ddx: vec3f,
    ray_ddy: vec3f,
    origin_ddx: vec3f,
    origin_ddy: vec3f,
    far_m: f32,
}

// The change of raw depth from the previous pixel and to the next, along x and along y.
struct DepthDifferences {
    backward: vec2f,
    forward: vec2f,
}

struct SurfaceDerivatives {
    // Unlike dpdx and dpdy, these are not taken across a silhouette.
    position_ddx: vec3f,
    position_ddy: vec3f,
    normal: vec3f,
    // The footprint of a pixel on a surface that faces the camera.
    pixel_size_m: f32,
    // The change of raw depth per pixel, and the number of pixel sizes per unit of raw depth.
    raw_gradient: vec2f,
    pixels_per_raw: f32,
    // Edge strengths from 0 to 1.
    silhouette: f32,
    crease: f32,
}

// The depth discontinuity, in pixel sizes, over which a silhouette fades in.
const SILHOUETTE_FADE_PX = vec2f(6.0, 30.0);
// The sine of the angle over which a crease fades in. A crease between two pixels divides its angle
// among them, so a linear fade anti-aliases it.
const CREASE_FADE_SIN = vec2f(0.14, 0.8);

fn linear_step(range: vec2f, value: f32) -> f32 {
    return saturate((value - range.x) * (1.0 / (range.y - range.x)));
}

// With MSAA, reads the same sample as `center`, so that the two are a whole number of pixels apart.
fn load_neighbor_depth(depth_texture: DepthTexture, center: DepthSample, pixel: vec2i) -> f32 {
    return load_depth(depth_texture, pixel, center.sample_index).raw_depth + center.center_offset;
}

fn load_depth_differences(depth_texture: DepthTexture, viewport: vec4i, center: DepthSample) -> DepthDifferences {
    let previous = max(center.pixel - 1, viewport.xy);
    let next = min(center.pixel + 1, viewport.zw);
    let backward = center.raw_depth - vec2f(
        load_neighbor_depth(depth_texture, center, vec2i(previous.x, center.pixel.y)),
        load_neighbor_depth(depth_texture, center, vec2i(center.pixel.x, previous.y)),
    );
    let forward = vec2f(
        load_neighbor_depth(depth_texture, center, vec2i(next.x, center.pixel.y)),
        load_neighbor_depth(depth_texture, center, vec2i(center.pixel.x, next.y)),
    ) - center.raw_depth;
    // At the viewport's edge, one difference substitutes for the other.
    return DepthDifferences(select(backward, forward, previous == center.pixel), select(forward, backward, next == center.pixel));
}

fn reconstruct_surface(
    depth_texture: DepthTexture,
    frustum: GpuFrustum,
    viewport: vec4i,
    differentials: RayDifferentials,
    ray: Ray,
    center: DepthSample,
) -> SurfaceDerivatives {
    let differences = load_depth_differences(depth_texture, viewport, center);
    let backward = differences.backward;
    let forward = differences.forward;
    // The neighbor that is closer in depth is more likely on the same surface: Turánszki, "Improved
    // normal reconstruction from depth", 2019.
    let raw_gradient = select(forward, backward, abs(backward) < abs(forward));

    let terms = frustum.depth_to_linear;
    let depth = linearize_depth(frustum, center.raw_depth);
    let depth_per_raw = (terms.x - depth * terms.z) / (terms.z * center.raw_depth + terms.w);
    let footprint_y = differentials.origin_ddy + depth * differentials.ray_ddy;
    let position_ddx = differentials.origin_ddx + depth * differentials.ray_ddx + raw_gradient.x * depth_per_raw * ray.to_far_plane;
    let position_ddy = footprint_y + raw_gradient.y * depth_per_raw * ray.to_far_plane;
    let normal = normalize(cross(position_ddy, position_ddx));
    let pixel_size_m = length(footprint_y);

    // Below, depth is in pixel sizes, so a change of 1 per pixel is a slope of 45°.
    let pixels_per_raw = depth_per_raw * differentials.far_m / pixel_size_m;
    let slope = raw_gradient * pixels_per_raw;
    let second_difference = (forward - backward) * pixels_per_raw;
    let secant_squared = 1.0 + slope * slope;
    // Only the nearer side of a silhouette is positive, which keeps the line one pixel wide.
    let discontinuity = second_difference - abs(slope);
    let is_continuous = abs(second_difference) < SILHOUETTE_FADE_PX.x + abs(slope);
    let crease_sin = abs(second_difference) / secant_squared * vec2f(is_continuous);
    return SurfaceDerivatives(
        position_ddx,
        position_ddy,
        faceForward(normal, ray.to_far_plane, normal),
        pixel_size_m,
        raw_gradient,
        pixels_per_raw,
        linear_step(SILHOUETTE_FADE_PX, max(discontinuity.x, discontinuity.y)),
        linear_step(CREASE_FADE_SIN, max(crease_sin.x, crease_sin.y)),
    );
}

// Keeps a division by a gradient finite where a surface is parallel to the isolines.
const MIN_GRADIENT_M = 1e-6;

// Returns the distance along `direction` that one pixel spans.
fn compute_meters_per_pixel(surface: SurfaceDerivatives, direction: vec3f) -> f32 {
    let gradient = vec2f(dot(surface.position_ddx, direction), dot(surface.position_ddy, direction));
    return max(length(gradient), MIN_GRADIENT_M);
}
