//! Origin rebasing. At map coordinates such as 5,000,000 m, consecutive `f32` values are 0.5 m
//! apart, so positions are stored relative to a nearby origin that is computed in `f64`.

use glam::{DAffine3, DVec3, Vec3};

use super::{Aabb, Level};

/// An axis is rebased if the center's coordinate exceeds both this distance and
/// `MIN_DISTANCE_IN_DIAGONALS` times the diagonal of the bounds.
const MIN_DISTANCE: f64 = 1000.0;
const MIN_DISTANCE_IN_DIAGONALS: f64 = 10.0;

/// Returns an origin for `points`, which is zero on each axis that needs no rebasing.
///
/// It is the center rounded to a power of ten, so a small edit to a level rarely changes it.
pub(super) fn choose_origin(points: impl IntoIterator<Item = DVec3>) -> DVec3 {
    let (min, max) =
        points.into_iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), point| {
            (min.min(point), max.max(point))
        });
    let diagonal = min.distance(max).max(1.0);
    let threshold = MIN_DISTANCE.max(MIN_DISTANCE_IN_DIAGONALS * diagonal);
    let grid_step = 10_f64.powf(diagonal.log10().ceil());
    min.midpoint(max).map(|center| match center.abs() > threshold {
        true => (center / grid_step).round() * grid_step,
        false => 0.0,
    })
}

/// Returns the origin of `positions`, and the positions relative to it.
pub(super) fn rebase_positions(
    positions: impl Iterator<Item = DVec3> + Clone,
) -> (DVec3, Vec<Vec3>) {
    let origin = choose_origin(positions.clone());
    (origin, positions.map(|position| (position - origin).as_vec3()).collect())
}

/// Sets `level.origin`, and each instance's transform from its element of `world_from_mesh`.
pub(super) fn rebase_instances(level: &mut Level, world_from_mesh: &[DAffine3]) {
    let mesh_bounds: Vec<Aabb> =
        level.meshes.iter().map(|mesh| mesh.positions.iter().copied().collect()).collect();
    let corners = level.instances.iter().zip(world_from_mesh).flat_map(|(instance, transform)| {
        let corners = mesh_bounds[instance.mesh].get_corners();
        corners.map(|corner| transform.transform_point3(corner.as_dvec3()))
    });
    level.origin = choose_origin(corners);
    for (instance, transform) in level.instances.iter_mut().zip(world_from_mesh) {
        let translation = transform.translation - level.origin;
        instance.world_from_mesh = DAffine3 { translation, ..*transform }.as_affine3a();
    }
}
