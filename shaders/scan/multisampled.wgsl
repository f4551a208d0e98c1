// The scan's entry points for a multisampled depth buffer.
//
// Each sample is shaded for its own surface. Shading a whole pixel from one sample, or from an average
// of depths, would leave an outline at every silhouette. As in MSAA itself, that surface is evaluated
// at the pixel's center, so away from edges the result is the same as without MSAA.

@if(!SURVEY)
import package::scan::classic::{depth_texture, shade_scan, uniforms};
@if(SURVEY)
import package::scan::survey::{depth_texture, shade_scan, uniforms};
import package::scan::depth_derivatives::load_depth_differences;
import package::scan::reconstruct::{DepthSample, Ray, get_corner_ray, load_depth};

// Offsets from the pixel center for 2, 4, 8 and 16 samples, so the pattern for n samples starts at
// index n - 2. They are the Vulkan specification's standard sample locations.
const SAMPLE_OFFSET_UNIT_PX = 1.0 / 16.0;
const SAMPLE_OFFSETS = array(
    vec2i(4, 4), vec2i(-4, -4),
    vec2i(-2, -6), vec2i(6, -2), vec2i(-6, 2), vec2i(2, 6),
    vec2i(1, -3), vec2i(-1, 3), vec2i(5, 1), vec2i(-3, -5), vec2i(-5, 5), vec2i(-7, -1), vec2i(3, 7), vec2i(7, -7),
    vec2i(1, 1), vec2i(-1, -3), vec2i(-3, 2), vec2i(4, -1), vec2i(-5, -2), vec2i(2, 5), vec2i(5, 3), vec2i(3, -5),
    vec2i(-2, 6), vec2i(0, -7), vec2i(-4, -6), vec2i(-6, 4), vec2i(-8, 0), vec2i(7, -4), vec2i(6, 7), vec2i(-7, -8),
);

// Three depths count as coplanar if their two differences agree within this fraction of their sum.
const MAX_GRADIENT_MISMATCH = 0.25;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return get_corner_ray(uniforms.scan.frustum, corner).pixel;
}

// For a color target with the depth buffer's sample count.
@fragment
fn shade_sample(@builtin(position) position: vec4f, @builtin(sample_index) sample_index: u32) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    return shade_scan(compute_center_ray(pixel), load_center_depth(pixel, i32(sample_index)), uniforms.scan.pulse_count);
}

// For a color target that is already resolved.
@fragment
fn average_samples(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    var sum = vec4f(0.0);
    for (var index = 0; index < uniforms.scan.depth_sample_count; index++) {
        sum += shade_scan(compute_center_ray(pixel), load_center_depth(pixel, index), uniforms.scan.pulse_count);
    }
    return sum / f32(uniforms.scan.depth_sample_count);
}

// With per-sample shading, the rasterizer may interpolate at the sample instead of the center.
fn compute_center_ray(pixel: vec2i) -> Ray {
    let viewport = uniforms.scan.viewport;
    let uv = (vec2f(pixel - viewport.xy) + 0.5) / vec2f(viewport.zw - viewport.xy + 1);
    let frustum = uniforms.scan.frustum;
    return Ray(vec4f(vec2f(pixel) + 0.5, 0.0, 1.0), interpolate_corners(frustum.corner_rays, uv), interpolate_corners(frustum.corner_origins, uv));
}

fn interpolate_corners(corners: array<vec4f, 4>, uv: vec2f) -> vec3f {
    return mix(mix(corners[0], corners[1], uv.x), mix(corners[2], corners[3], uv.x), uv.y).xyz;
}

// Extrapolates a sample's depth along its plane to the pixel's center. Next to an edge the plane is
// unknown, and the sample's own depth is used.
fn load_center_depth(pixel: vec2i, sample_index: i32) -> DepthSample {
    let stored = load_depth(depth_texture, pixel, sample_index);
    let differences = load_depth_differences(depth_texture, uniforms.scan.viewport, stored);
    let sum = differences.forward + differences.backward;
    let is_planar = abs(differences.forward - differences.backward) < MAX_GRADIENT_MISMATCH * abs(sum);
    let offset_px = vec2f(SAMPLE_OFFSETS[uniforms.scan.depth_sample_count - 2 + sample_index]) * SAMPLE_OFFSET_UNIT_PX;
    // The result must not reach the far plane, which it could at the horizon.
    let limit = abs(stored.raw_depth - uniforms.scan.frustum.sky_depth) / 2.0;
    let center_offset = clamp(-dot(select(vec2f(0.0), sum / 2.0, is_planar), offset_px), -limit, limit);
    return DepthSample(pixel, stored.raw_depth + center_offset, sample_index, center_offset);
}
