//! World-space positions and dimensions of the level's features, in meters.
//!
//! North is -Z. The moon is to the north-northeast, behind the tower as seen from the overlook.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use crate::math::compute_polyline_distance_m;

/// A straight flight of steps along Z. `bottom` and `top` are on its centerline.
pub struct Staircase {
    pub bottom: Vec3,
    pub top: Vec3,
    pub half_width_m: f32,
}

pub const OVERLOOK: Vec3 = vec3(0.0, 21.0, 92.0);
pub const PLAZA: Vec3 = vec3(-4.0, 3.0, 34.0);
pub const PLAZA_RADIUS_M: f32 = 18.0;
/// The center of the hall's floor. Its long axis is Z, with a door at each end.
pub const HALL: Vec3 = vec3(50.0, 3.0, 30.0);
pub const HALL_HALF_SIZE: Vec2 = vec2(8.0, 17.0);
pub const CAUSEWAY_SOUTH: Vec3 = vec3(20.0, 3.0, -2.0);
pub const CAUSEWAY_NORTH: Vec3 = vec3(20.0, 3.0, -36.0);
pub const CAUSEWAY_HALF_WIDTH_M: f32 = CAUSEWAY_TILE_SIZE_M * CAUSEWAY_COLUMN_COUNT as f32 / 2.0;
pub const CAUSEWAY_TILE_SIZE_M: f32 = 1.36;
pub const CAUSEWAY_COLUMN_COUNT: u8 = 7;
pub const TOWER: Vec3 = vec3(20.0, 9.0, -80.0);
pub const STAIRS: [Staircase; 2] = [
    Staircase { bottom: vec3(0.0, 3.0, 52.0), top: vec3(0.0, 21.0, 86.6), half_width_m: 1.7 },
    Staircase { bottom: vec3(20.0, 3.0, -46.0), top: vec3(20.0, 9.0, -61.0), half_width_m: 4.0 },
];
pub const WATCH_POST: Vec3 = vec3(-47.0, 9.5, 72.0);
pub const STONE_CIRCLE: Vec3 = vec3(-62.0, 5.0, 20.0);
pub const COTTAGE: Vec3 = vec3(22.0, 3.5, 58.0);
pub const SHRINE: Vec3 = vec3(-28.0, 5.0, -62.0);
pub const ANNEX: Vec3 = vec3(56.0, 7.0, -66.0);
pub const HALL_RELIC: Vec3 = vec3(55.0, 3.0, 25.0);

/// Disks in which the terrain is flattened: (center, radius).
pub const TERRACES: [(Vec3, f32); 13] = [
    (WATCH_POST, 6.0),
    (STONE_CIRCLE, 9.0),
    (COTTAGE, 7.0),
    (SHRINE, 7.0),
    (ANNEX, 8.0),
    (PLAZA, PLAZA_RADIUS_M + 2.0),
    (vec3(50.0, 3.0, 41.0), 14.0),
    (vec3(50.0, 3.0, 30.0), 12.0),
    (vec3(50.0, 3.0, 19.0), 14.0),
    (vec3(20.0, 3.0, 2.0), 8.0),
    (vec3(20.0, 3.0, -40.0), 7.0),
    (TOWER, 20.0),
    (OVERLOOK, 4.6),
];

/// Disks of scattered flagstones at doors and at the causeway's ends: (center, radius).
pub const PAVED_AREAS: [(Vec2, f32); 5] = [
    (vec2(50.0, 53.0), 6.5),
    (vec2(47.0, 8.0), 5.0),
    (vec2(20.0, 4.0), 6.0),
    (vec2(20.0, -41.5), 5.0),
    (vec2(22.0, 50.0), 4.0),
];

/// Centerlines of the footpaths. The terrain is blended to their heights.
pub const PATHS: [&[Vec3]; 7] = [
    &[
        vec3(-3.0, 21.0, 93.0),
        vec3(-8.0, 21.0, 93.0),
        vec3(-22.0, 17.0, 91.0),
        vec3(-34.0, 12.5, 82.0),
        vec3(-38.0, 9.5, 70.0),
        vec3(-33.0, 5.5, 56.0),
        vec3(-19.0, 3.0, 45.0),
    ],
    &[vec3(-22.0, 3.0, 30.0), vec3(-38.0, 3.5, 28.0), vec3(-53.0, 5.0, 22.0)],
    &[vec3(12.0, 3.0, 42.0), vec3(26.0, 3.2, 48.0), vec3(40.0, 3.0, 54.0), vec3(50.0, 3.0, 52.0)],
    &[vec3(50.0, 3.0, 9.0), vec3(36.0, 3.0, 8.0), vec3(20.0, 3.0, 4.0)],
    &[vec3(4.0, 3.0, 18.0), vec3(12.0, 3.0, 9.0), vec3(20.0, 3.0, 4.0)],
    &[
        vec3(20.0, 3.0, -42.0),
        vec3(2.0, 3.2, -47.0),
        vec3(-14.0, 4.5, -53.0),
        vec3(-23.0, 5.0, -58.0),
    ],
    &[vec3(33.0, 9.0, -66.0), vec3(42.0, 7.6, -64.0), vec3(49.0, 7.0, -66.0)],
];

/// Waypoints from the spawn point to the causeway, past every relic south of the chasm.
pub const ROUTE_SOUTH: &[Vec2] = &[
    vec2(0.0, 87.0),
    vec2(0.0, 47.0),
    vec2(-13.0, 40.5),
    vec2(-19.0, 45.0),
    vec2(-33.0, 56.0),
    vec2(-38.0, 72.0),
    vec2(-46.0, 72.0),
    vec2(-38.0, 72.0),
    vec2(-33.0, 56.0),
    vec2(-19.0, 45.0),
    vec2(-13.0, 40.5),
    vec2(-14.0, 32.0),
    vec2(-22.0, 30.0),
    vec2(-38.0, 28.0),
    vec2(-53.0, 22.0),
    vec2(-61.0, 20.2),
    vec2(-53.0, 22.0),
    vec2(-38.0, 28.0),
    vec2(-22.0, 30.0),
    vec2(-14.0, 32.0),
    vec2(-6.0, 42.0),
    vec2(6.0, 39.0),
    vec2(12.0, 42.0),
    vec2(22.0, 46.5),
    vec2(22.0, 57.0),
    vec2(22.0, 47.0),
    vec2(26.0, 48.0),
    vec2(40.0, 54.0),
    vec2(50.0, 52.0),
    vec2(50.0, 44.0),
    vec2(44.5, 43.5),
    vec2(44.5, 38.5),
    vec2(50.0, 38.5),
    vec2(50.0, 25.0),
    vec2(54.0, 25.0),
    vec2(50.0, 25.0),
    vec2(50.0, 21.5),
    vec2(55.5, 21.5),
    vec2(55.5, 16.5),
    vec2(50.0, 16.0),
    vec2(50.0, 9.0),
    vec2(36.0, 8.0),
    vec2(20.0, 4.0),
];

/// Waypoints from the causeway to the goal, past every relic north of the chasm.
pub const ROUTE_NORTH: &[Vec2] = &[
    vec2(20.0, -42.0),
    vec2(2.0, -47.0),
    vec2(-14.0, -53.0),
    vec2(-27.2, -61.4),
    vec2(-14.0, -53.0),
    vec2(2.0, -47.0),
    vec2(20.0, -42.0),
    vec2(20.0, -63.5),
    vec2(33.0, -65.0),
    vec2(42.0, -64.0),
    vec2(49.0, -66.0),
    vec2(55.0, -66.0),
    vec2(49.0, -66.0),
    vec2(42.0, -64.0),
    vec2(33.0, -65.0),
    vec2(20.0, -63.5),
    vec2(20.0, -77.0),
];

/// Returns the horizontal distance from `xz` to the nearest centerline in `PATHS`.
pub fn compute_path_distance_m(xz: Vec2) -> f32 {
    PATHS
        .iter()
        .map(|path| compute_polyline_distance_m(path.iter().copied(), xz))
        .fold(f32::MAX, f32::min)
}

/// Returns the signed distance from `xz` to the scatter exclusion zone: the paths, the route, the
/// terraces and the stairs. It is negative inside the zone.
pub fn compute_clearance_m(xz: Vec2) -> f32 {
    let route_distances_m = [ROUTE_SOUTH, ROUTE_NORTH].into_iter().map(|route| {
        compute_polyline_distance_m(route.iter().map(|point| vec3(point.x, 0.0, point.y)), xz) - 1.2
    });
    let terrace_distances_m =
        TERRACES.iter().map(|(center, radius_m)| center.xz().distance(xz) - radius_m + 1.0);
    let stair_distances_m = STAIRS.iter().map(|&Staircase { bottom, top, half_width_m }| {
        compute_polyline_distance_m([bottom, top].into_iter(), xz) - half_width_m - 0.8
    });
    route_distances_m
        .chain(terrace_distances_m)
        .chain(stair_distances_m)
        .fold(compute_path_distance_m(xz) - 1.8, f32::min)
}
