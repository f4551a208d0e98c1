//! A camera path through a level's `Tour` markers.

use glam::Vec3;

use crate::{
    game::Player,
    level::{Level, Marker},
};

pub(super) struct CameraPath(Vec<Marker>);

impl CameraPath {
    /// `None` if the level has fewer than two markers whose names start with `CameraPath`.
    pub fn from_level(level: &Level) -> Option<Self> {
        let markers: Vec<Marker> =
            level.find_markers_by_prefix(Marker::TOUR_PREFIX).into_iter().cloned().collect();
        (markers.len() >= 2).then_some(Self(markers))
    }

    /// Returns the camera pose at `fraction` of the path, from 0 to 1.
    pub fn sample_pose(&self, fraction: f32) -> Player {
        let path_position = fraction * (self.0.len() - 1) as f32;
        let get_marker = |offset: isize| {
            &self.0[(path_position as usize).saturating_add_signed(offset).min(self.0.len() - 1)]
        };
        let interpolate = |get_vector: fn(&Marker) -> Vec3| {
            evaluate_catmull_rom(
                [-1, 0, 1, 2].map(|offset| get_vector(get_marker(offset))),
                path_position.fract(),
            )
        };
        Player::from_eye(
            interpolate(|marker| marker.position),
            interpolate(|marker| marker.forward),
            true,
        )
    }
}

/// Evaluates a uniform Catmull-Rom spline from the second point (`t` = 0) to the third (`t` = 1).
fn evaluate_catmull_rom([before, from, to, after]: [Vec3; 4], t: f32) -> Vec3 {
    let (start_tangent, end_tangent) = ((to - before) / 2.0, (after - from) / 2.0);
    let cubic = 2.0 * (from - to) + start_tangent + end_tangent;
    from + t * (start_tangent + t * (to - from - start_tangent - cubic + t * cubic))
}
