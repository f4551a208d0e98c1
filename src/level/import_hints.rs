//! Warnings for geometry that suggests another unit or up axis. Neither can be known for certain.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::{Instance, Level};

/// Warns if both the level and its typical triangle are too large for a person. A large landscape
/// around detailed buildings has small triangles.
pub(super) fn suggest_scale(level: &Level) -> Option<String> {
    const MIN_EXTENT_M: f32 = 2500.0;
    const MIN_MEDIAN_EDGE_M: f32 = 10.0;
    let extent_m = level.bounds.get_size().max_element();
    (extent_m > MIN_EXTENT_M && estimate_median_edge_m(level) > MIN_MEDIAN_EDGE_M).then(|| {
        format!(
            "the level is {extent_m:.0} m across, so its unit may not be the meter; use --scale 0.001 for millimeters or --scale 0.01 for centimeters"
        )
    })
}

/// Warns if the level is a wide slab in the XY plane, with relief and most of its area along Z.
pub(super) fn suggest_up_axis(level: &Level, format_specifies_y_up: bool) -> Option<String> {
    /// Below this range the level is a flat image or a 2D tile map.
    const DEPTH_PER_WIDTH: std::ops::Range<f32> = 0.02..0.5;
    const MIN_AREA_RATIO: f64 = 2.0;
    // If the format specifies +Y, a slab the size of a wall is more likely a backdrop.
    let min_width_m = if format_specifies_y_up { 30.0 } else { 10.0 };
    let size = level.bounds.get_size();
    let width_m = size.x.min(size.y);
    if width_m < min_width_m || !DEPTH_PER_WIDTH.contains(&(size.z / width_m)) {
        return None;
    }
    let compute_projected_area = |instance| -> DVec3 {
        let triangles = iterate_world_triangles(level, instance, 1);
        triangles.map(|[a, b, c]| (b - a).cross(c - a).abs().as_dvec3() / 2.0).sum()
    };
    let area: DVec3 = level.instances.par_iter().map(compute_projected_area).sum();
    // A ground surface covers much of the bounds, unlike a sparse arrangement of objects.
    let has_ground = area.z > f64::from(size.x * size.y) / 2.0;
    (has_ground && area.z > MIN_AREA_RATIO * area.y).then(|| {
        format!(
            "the level measures {:.0} x {:.0} x {:.0} m and mostly faces along Z, so it may be Z-up; if it stands on its side, use --up z",
            size.x, size.y, size.z
        )
    })
}

/// Returns the median of the longest edge, over an evenly strided sample of the triangles.
fn estimate_median_edge_m(level: &Level) -> f32 {
    const SAMPLE_COUNT: u64 = 10_000;
    let stride = level.count_triangles().div_ceil(SAMPLE_COUNT) as usize;
    let triangles = level
        .instances
        .iter()
        .flat_map(|instance| iterate_world_triangles(level, instance, stride));
    let mut edges_m: Vec<f32> =
        triangles.map(|[a, b, c]| a.distance(b).max(b.distance(c)).max(c.distance(a))).collect();
    let median_index = edges_m.len() / 2;
    *edges_m.select_nth_unstable_by(median_index, f32::total_cmp).1
}

fn iterate_world_triangles(
    level: &Level,
    instance: &Instance,
    stride: usize,
) -> impl Iterator<Item = [Vec3; 3]> {
    let mesh = &level.meshes[instance.mesh];
    let get_position =
        |index: u32| instance.world_from_mesh.transform_point3(mesh.positions[index as usize]);
    mesh.triangles.iter().step_by(stride).map(move |triangle| triangle.map(get_position))
}
