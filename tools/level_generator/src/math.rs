//! Interpolation and geometry functions. Y is up, and a `Vec2` position holds world X and Z.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};

/// Hermite interpolation from 0 at `edge0` to 1 at `edge1`. `edge0` may be the greater.
pub fn smoothstep(edge0: f32, edge1: f32, value: f32) -> f32 {
    let t = ((value - edge0) / (edge1 - edge0)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Returns the horizontal unit vector at `azimuth`, in radians from +Z toward +X.
pub fn azimuth_to_direction(azimuth: f32) -> Vec3 {
    vec3(azimuth.sin(), 0.0, azimuth.cos())
}

/// Returns the rotation about Y that maps +X to the horizontal component of `direction`.
pub fn align_x_axis(direction: Vec3) -> Quat {
    Quat::from_rotation_y((-direction.z).atan2(direction.x))
}

/// Returns the point on `polyline` with the least horizontal distance to `xz`.
pub fn project_onto_polyline(polyline: impl Iterator<Item = Vec3> + Clone, xz: Vec2) -> Vec3 {
    let project_onto_segment = |(start, end): (Vec3, Vec3)| {
        let delta = (end - start).xz();
        start.lerp(end, ((xz - start.xz()).dot(delta) / delta.length_squared()).clamp(0.0, 1.0))
    };
    let segments = polyline.clone().zip(polyline.skip(1));
    segments
        .map(project_onto_segment)
        .min_by(|a, b| a.xz().distance(xz).total_cmp(&b.xz().distance(xz)))
        .expect("`polyline` has at least 2 points")
}

/// Returns the horizontal distance from `xz` to `polyline`.
pub fn compute_polyline_distance_m(polyline: impl Iterator<Item = Vec3> + Clone, xz: Vec2) -> f32 {
    project_onto_polyline(polyline, xz).xz().distance(xz)
}
