// Draws a frustum over the displayed image, from points already projected to pixels.

struct GizmoUniforms {
    ray_ends_px: array<vec4f, 4>,
    plane_corners_px: array<vec4f, 4>,
    eye_px: vec2f,
    scale: f32,
}

@group(0) @binding(0) var<uniform> uniforms: GizmoUniforms;

const PLANE_COLOR = vec3f(0.85, 0.9, 1.0);
const PLANE_OPACITY = 0.14;
// The colors that the `uv` view has in each corner, lightened.
const RAY_COLORS = array(vec3f(0.45, 0.6, 1.0), vec3f(1.0, 0.4, 0.35), vec3f(0.4, 1.0, 0.5), vec3f(1.0, 0.9, 0.35));
// The corners in order around the plane.
const OUTLINE = array(0, 1, 3, 2, 0);
const OUTLINE_RADIUS_PX = 1.0;
const RAY_RADIUS_PX = 1.8;
const DOT_RADIUS_PX = 7.0;
const MIN_LENGTH_SQUARED = 1e-6;

// Blends a line segment with round caps over `background`.
fn draw_segment(background: vec4f, pixel: vec2f, start: vec2f, end: vec2f, radius_px: f32, color: vec3f) -> vec4f {
    let line = end - start;
    let nearest = start + line * saturate(dot(pixel - start, line) / max(dot(line, line), MIN_LENGTH_SQUARED));
    return mix(background, vec4f(color, 1.0), saturate(radius_px * uniforms.scale + 0.5 - distance(pixel, nearest)));
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy;
    var color = vec4f(0.0);
    var side_sum = 0.0;
    for (var side = 0; side < 4; side++) {
        let start = uniforms.plane_corners_px[OUTLINE[side]].xy;
        let end = uniforms.plane_corners_px[OUTLINE[side + 1]].xy;
        color = draw_segment(color, pixel, start, end, OUTLINE_RADIUS_PX, PLANE_COLOR);
        side_sum += sign(determinant(mat2x2f(end - start, pixel - start)));
    }
    // Inside, the pixel is on the same side of all four edges.
    color += (1.0 - color.a) * vec4f(PLANE_COLOR, 1.0) * PLANE_OPACITY * f32(abs(side_sum) == 4.0);

    for (var corner = 0; corner < 4; corner++) {
        let end = uniforms.ray_ends_px[corner].xy;
        color = draw_segment(color, pixel, uniforms.eye_px, end, RAY_RADIUS_PX, RAY_COLORS[corner]);
        color = draw_segment(color, pixel, end, end, DOT_RADIUS_PX, RAY_COLORS[corner]);
    }
    return draw_segment(color, pixel, uniforms.eye_px, uniforms.eye_px, DOT_RADIUS_PX, vec3f(1.0));
}
