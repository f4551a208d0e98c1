//! The named empty nodes that the game reads.

use glam::{Vec2, Vec3, vec3};

use crate::{
    layout::{CAUSEWAY_SOUTH, OVERLOOK, ROUTE_NORTH, ROUTE_SOUTH, TOWER},
    scene::Scene,
};

/// (node name, position, text).
const HINTS: [(&str, Vec3, &str); 3] = [
    (
        "Plaza",
        vec3(0.0, 3.0, 48.0),
        "Six relics lie around the valley.  The lanterns lead to them.",
    ),
    ("Hall", vec3(50.0, 3.0, 49.0), "No light reaches into the hall.  Scan to see."),
    (
        "Causeway",
        vec3(20.0, 3.0, 3.0),
        "The holes are real.  A scan marks the tiles that will hold.",
    ),
];

/// Camera path keyframes: (position, look-at target).
const TOUR_KEYFRAMES: [(Vec3, Vec3); 5] = [
    (vec3(0.0, 22.8, 87.6), vec3(6.0, 14.0, 0.0)),
    (vec3(1.0, 22.5, 78.0), vec3(8.0, 12.0, -10.0)),
    (vec3(6.0, 17.0, 50.0), vec3(14.0, 13.0, -50.0)),
    (vec3(14.0, 11.0, 20.0), vec3(20.0, 14.0, -80.0)),
    (vec3(19.0, 7.5, 0.0), vec3(21.0, 16.0, -80.0)),
];

/// `causeway_route` holds the waypoints between `ROUTE_SOUTH` and `ROUTE_NORTH`.
pub fn add_markers(scene: &mut Scene, causeway_route: &[Vec2]) {
    scene.add_marker("Spawn", OVERLOOK + vec3(0.0, 0.1, -4.6), vec3(0.05, -0.125, -1.0), None);
    let goal_hint = "That is all six.  Bring them to the tower.";
    scene.add_marker("Goal", TOWER + Vec3::Y * 1.5, Vec3::NEG_Z, Some(goal_hint));
    scene.add_marker("Mist", Vec3::ZERO, Vec3::NEG_Z, None);
    for (name, position, text) in HINTS {
        scene.add_marker(name, position, Vec3::NEG_Z, Some(text));
    }
    for (index, (position, target)) in TOUR_KEYFRAMES.into_iter().enumerate() {
        scene.add_marker(&format!("Tour.{index:03}"), position, target - position, None);
    }
    for (index, xz) in [ROUTE_SOUTH, causeway_route, ROUTE_NORTH].concat().into_iter().enumerate() {
        let terrain_point = scene.project_onto_terrain(xz);
        // Over the chasm, the waypoint is on the causeway's deck.
        let position = terrain_point.with_y(terrain_point.y.max(CAUSEWAY_SOUTH.y));
        scene.add_marker(&format!("Route.{index:03}"), position, Vec3::NEG_Z, None);
    }
}
