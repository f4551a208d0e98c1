//! Chooses the spawn: a marker, the first camera, a standing position, or an overview.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::{
    collision::Collision,
    player::{EYE_HEIGHT_M, Player},
    standing_search::find_standing_position,
};
use crate::level::Level;

/// The overview camera's direction, and its distance in bounding radii.
const OVERVIEW_FORWARD: Vec3 = Vec3::new(-0.3, -0.36, -0.883);
const OVERVIEW_RADII: f32 = 2.1;
const ENCLOSURE_RAY_COUNT: u16 = 128;
const MIN_FLOOR_NORMAL_Y: f32 = 0.7;
const VIEW_RAY_COUNT: u16 = 32;
/// This many rays may reach beyond the view distance, as through a door.
const VIEW_OUTLIER_COUNT: usize = 3;
/// A ray that leaves the level counts as this multiple of its diagonal.
const OPEN_VIEW_DIAGONALS: f32 = 1.2;

pub(super) fn find_spawn(level: &Level, collision: &Collision) -> Player {
    if let Some(marker) = level.find_spawn_marker() {
        return Player::from_eye(marker.position + Vec3::Y * EYE_HEIGHT_M, marker.forward, false);
    }
    if let Some(camera) =
        level.camera.as_ref().filter(|camera| !is_inside_solid(collision, camera.position))
    {
        let ground = collision.cast_ray(camera.position, Vec3::NEG_Y, 2.0 * EYE_HEIGHT_M, |_| true);
        let can_stand =
            !level.is_single_model() && ground.is_some_and(|hit| hit.distance_m >= EYE_HEIGHT_M);
        return Player::from_eye(camera.position, camera.forward, !can_stand);
    }
    find_standing_position(level, collision).unwrap_or_else(|| {
        let radius_m = level.bounds.get_size().length() / 2.0;
        let eye = level.bounds.get_center() - OVERVIEW_FORWARD * radius_m * OVERVIEW_RADII;
        Player::from_eye(eye, OVERVIEW_FORWARD, true)
    })
}

/// Whether every ray from `point` hits a back face, or the ground that the solid stands on.
fn is_inside_solid(collision: &Collision, point: Vec3) -> bool {
    // A Fibonacci lattice distributes the rays evenly over the sphere.
    (0..ENCLOSURE_RAY_COUNT).all(|index| {
        let y = 1.0 - 2.0 * (f32::from(index) + 0.5) / f32::from(ENCLOSURE_RAY_COUNT);
        let azimuth =
            Quat::from_rotation_y(TAU * f32::from(index) / std::f32::consts::GOLDEN_RATIO);
        let direction = azimuth * Vec3::new((1.0 - y * y).sqrt(), y, 0.0);
        let hit = collision.cast_ray(point, direction, f32::MAX, |_| true);
        hit.is_some_and(|hit| !hit.is_front || hit.normal.y > MIN_FLOOR_NORMAL_Y)
    })
}

/// Returns how far most horizontal rays from `spawn` reach, up to `max_distance_m`.
pub(super) fn measure_view_distance_m(
    level: &Level,
    collision: &Collision,
    spawn: &Player,
    max_distance_m: f32,
) -> f32 {
    let eye = spawn.get_eye();
    let open_distance_m = OPEN_VIEW_DIAGONALS * level.bounds.get_size().length()
        + level.bounds.compute_distance_to(eye);
    let mut distances_m = Vec::new();
    for index in 0..VIEW_RAY_COUNT {
        let direction =
            Quat::from_rotation_y(TAU * f32::from(index) / f32::from(VIEW_RAY_COUNT)) * Vec3::NEG_Z;
        let hit = collision.cast_ray(eye, direction, max_distance_m, |_| true);
        distances_m.push(hit.map_or(open_distance_m, |hit| hit.distance_m));
        // Stopping early avoids building the BVHs of a large level.
        if distances_m.iter().filter(|&&distance_m| distance_m >= max_distance_m).count()
            > VIEW_OUTLIER_COUNT
        {
            return max_distance_m;
        }
    }
    distances_m.sort_by(|a, b| b.total_cmp(a));
    distances_m[VIEW_OUTLIER_COUNT]
}
