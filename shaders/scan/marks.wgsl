// Isolines and slope marks with a constant width on screen. They fade out before they alias.

import package::scan::depth_derivatives::{SurfaceDerivatives, linear_step, load_neighbor_depth};
import package::scan::reconstruct::{DepthSample, DepthTexture};

// Lines fade in as their spacing on screen grows over this range.
const LINE_SPACING_FADE_PX = vec2f(4.0, 11.0);

// Returns a pixel's coverage by a line at every multiple of `spacing_m`.
fn compute_isoline_coverage(value_m: f32, spacing_m: f32, meters_per_pixel: f32, width_px: f32) -> f32 {
    let spacing_px = spacing_m / meters_per_pixel;
    let distance_px = abs(fract(value_m / spacing_m + 0.5) - 0.5) * spacing_px;
    // A line thinner than a pixel is drawn one pixel wide and fainter, so that it stays continuous:
    // Persson, "Phone-wire AA", 2012.
    let coverage = saturate((max(width_px, 1.0) + 1.0) / 2.0 - distance_px) * min(width_px, 1.0);
    return coverage * linear_step(LINE_SPACING_FADE_PX, spacing_px - width_px);
}

const WALKABLE = 0;
const STEEP = 1;
const IMPASSABLE = 2;

// Sizes as fractions of a grid cell.
const DOT_RADIUS = 0.024;
const TRIANGLE_INRADIUS = 0.045;
const CROSS_HALF_LENGTH = 0.1;
const CROSS_HALF_WIDTH = 0.016;
// Near the camera, marks stop growing at this cell size.
const MAX_CELL_SIZE_PX = 80.0;
// Marks fade in as a cell's minor axis on screen grows over this range.
const CELL_FADE_PX = vec2f(4.0, 11.0);
// At a grazing angle, the cell size is limited to this multiple of the minor axis, so that a mark fits.
const MAX_CELL_ANISOTROPY = 4.5;
// Walls have no marks: they fade out as the normal's y falls through this range.
const WALL_FADE_NORMAL_Y = vec2f(0.2, 0.35);
// A mark fades out as the surface at its opposite side deviates from the plane by these pixel sizes.
const PLANE_DEVIATION_FADE_PX = vec2f(1.5, 3.0);
const SQRT_HALF = 0.70710678;
const SIN_60 = 0.8660254;
const MIN_DETERMINANT_M2 = 1e-20;

// Returns a pixel's coverage by the screen-aligned mark at the center of its cell, in a grid over
// the world's x and z.
fn compute_mark_coverage(
    depth_texture: DepthTexture,
    viewport: vec4i,
    center: DepthSample,
    world: vec3f,
    surface: SurfaceDerivatives,
    spacing_m: f32,
    grade: i32,
) -> f32 {
    // Solving `offset_m = x·ddx + y·ddy` by Cramer's rule converts the offset to pixels.
    let ddx = surface.position_ddx.xz;
    let ddy = surface.position_ddy.xz;
    let offset_m = (fract(world.xz / spacing_m) - 0.5) * spacing_m;
    let determinant_m2 = cross2(ddx, ddy);
    let inverse_determinant = sign(determinant_m2) / max(abs(determinant_m2), MIN_DETERMINANT_M2);
    let offset_px = vec2f(cross2(offset_m, ddy), cross2(ddx, offset_m)) * inverse_determinant;
    let minor_axis_px = spacing_m / max(length(ddx), length(ddy));
    let cell_size_px = min(min(spacing_m / surface.pixel_size_m, MAX_CELL_ANISOTROPY * minor_axis_px), MAX_CELL_SIZE_PX);

    // A bevel or a rim would show partial marks, so the mirrored point must lie on this plane too.
    let to_opposite_px = round(-2.0 * offset_px);
    let opposite = clamp(vec2i(vec2f(center.pixel) + to_opposite_px), viewport.xy, viewport.zw);
    let raw_deviation = load_neighbor_depth(depth_texture, center, opposite) - center.raw_depth - dot(surface.raw_gradient, to_opposite_px);
    let foreshortening = minor_axis_px * surface.pixel_size_m / spacing_m;
    return saturate(0.5 - evaluate_marker_sdf(offset_px, cell_size_px, grade))
        * (1.0 - linear_step(PLANE_DEVIATION_FADE_PX, abs(raw_deviation * surface.pixels_per_raw) * min(foreshortening, 1.0)))
        * linear_step(CELL_FADE_PX, minor_axis_px)
        * linear_step(WALL_FADE_NORMAL_Y, surface.normal.y);
}

fn cross2(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

// Returns the signed distance to a dot, a triangle or a cross, so that color is not the only cue.
fn evaluate_marker_sdf(point: vec2f, cell_size: f32, grade: i32) -> f32 {
    let dot_sdf = length(point) - DOT_RADIUS * cell_size;
    let triangle_sdf = max(abs(point.x) * SIN_60 - point.y / 2.0, point.y) - TRIANGLE_INRADIUS * cell_size;
    let rotated = abs(vec2f(point.x + point.y, point.x - point.y)) * SQRT_HALF;
    let cross_sdf = max(min(rotated.x, rotated.y) - CROSS_HALF_WIDTH * cell_size, max(rotated.x, rotated.y) - CROSS_HALF_LENGTH * cell_size);
    return select(select(cross_sdf, triangle_sdf, grade == STEEP), dot_sdf, grade == WALKABLE);
}
