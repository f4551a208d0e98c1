//! The placement of one shadow cascade.
//!
//! A cascade's center snaps to whole texels in light space. A moved cascade therefore has the same
//! texel grid, and shadow edges do not shimmer: Valient, "Stable Rendering of Cascaded Shadow
//! Maps", ShaderX6.

use glam::{DVec3, Mat4, Quat, Vec3};

use crate::level::Aabb;

/// `SHADOW_MAP_SIZE` in `shadow.wgsl`.
pub(super) const SHADOW_MAP_SIZE: u32 = 2048;
/// Casters count up to this many half-widths away, which keeps one depth step well below a texel.
const MAX_CASTER_DISTANCE: f32 = 24.0;
/// Cascade margin as a fraction of `range_m`. A cached cascade is valid until the camera moves
/// `range_m * CASCADE_MARGIN` from its center.
const CASCADE_MARGIN: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct CascadeBounds {
    pub center: Vec3,
    to_light: Vec3,
    half_width_m: f32,
    /// The distance from the camera up to which the cascade is sampled.
    pub range_m: f32,
}

impl CascadeBounds {
    /// Returns bounds that cover `range_m` around `eye`: `previous`, if it still does.
    pub fn fit_to_camera(
        previous: Option<Self>,
        eye: Vec3,
        to_light: Vec3,
        range_m: f32,
        level_bounds: Aabb,
    ) -> Self {
        let centered =
            Self { center: eye, to_light, half_width_m: range_m * (1.0 + CASCADE_MARGIN), range_m };
        let level_radius_m = (level_bounds.get_size().length() / 2.0).max(f32::EPSILON);
        if level_radius_m <= centered.half_width_m {
            let center = level_bounds.get_center();
            return Self { center, to_light, half_width_m: level_radius_m, range_m: f32::MAX };
        }
        let is_valid = |previous: &Self| {
            Self { center: eye, ..*previous } == centered
                && previous.center.distance(eye) < range_m * CASCADE_MARGIN
        };
        previous.filter(is_valid).unwrap_or_else(|| centered.snap_to_texels())
    }

    pub fn covers_whole_level(&self) -> bool {
        self.range_m == f32::MAX
    }

    pub fn get_texel_size_m(&self) -> f32 {
        2.0 * self.half_width_m / SHADOW_MAP_SIZE as f32
    }

    /// Z is reversed, like the camera's.
    pub fn clip_from_center(&self, level_bounds: Aabb) -> Mat4 {
        let depths =
            level_bounds.get_corners().map(|corner| (self.center - corner).dot(self.to_light));
        let half = self.half_width_m;
        let near = depths.into_iter().fold(-half, f32::min).max(-MAX_CASTER_DISTANCE * half);
        glam::camera::rh::proj::directx::orthographic(-half, half, -half, half, half, near)
            * Mat4::from_quat(self.light_from_world())
    }

    fn light_from_world(&self) -> Quat {
        let up = if self.to_light.y.abs() < 0.99 { Vec3::Y } else { Vec3::Z };
        glam::camera::rh::view::look_to_quat(-self.to_light, up)
    }

    fn snap_to_texels(self) -> Self {
        let rotation = self.light_from_world().as_dquat().normalize();
        let texel_size_m = f64::from(self.get_texel_size_m());
        let snapped: DVec3 =
            (rotation * self.center.as_dvec3() / texel_size_m).round() * texel_size_m;
        Self { center: (rotation.inverse() * snapped).as_vec3(), ..self }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec3Swizzles, vec3};

    use super::*;

    const RANGE_M: f32 = 30.0;

    fn get_level_bounds() -> Aabb {
        Aabb::from_center(Vec3::ZERO, 500.0)
    }

    /// Returns each camera position of a 200 m walk, with its cascade.
    fn walk_camera() -> Vec<(Vec3, CascadeBounds)> {
        let (to_light, mut previous) = (vec3(0.3, 0.6, -0.5).normalize(), None);
        let fit = |step: u16| {
            let eye = vec3(0.8, 0.05, 0.6) * f32::from(step);
            let bounds =
                CascadeBounds::fit_to_camera(previous, eye, to_light, RANGE_M, get_level_bounds());
            (eye, *previous.insert(bounds))
        };
        (0..200).map(fit).collect()
    }

    fn project_to_clip(bounds: &CascadeBounds, point: Vec3) -> Vec3 {
        bounds.clip_from_center(get_level_bounds()).project_point3(point - bounds.center)
    }

    #[test]
    fn moved_cascade_keeps_texel_grid() {
        let walk = walk_camera();
        let to_texels = |bounds| {
            project_to_clip(bounds, vec3(3.0, 1.0, 7.0)).xy() * SHADOW_MAP_SIZE as f32 / 2.0
        };
        for (eye, bounds) in &walk {
            let shift = to_texels(bounds) - to_texels(&walk[0].1);
            assert!(shift.abs_diff_eq(shift.round(), 0.01), "shift of {shift} texels at {eye}");
        }
    }

    #[test]
    fn cascade_covers_range_and_moves_only_at_margin() {
        let walk = walk_camera();
        for (eye, bounds) in &walk {
            for direction in Aabb::from_center(Vec3::ZERO, 1.0).get_corners() {
                let clip = project_to_clip(bounds, eye + direction.normalize() * RANGE_M);
                assert!(clip.abs().max_element() <= 1.0 && clip.z >= 0.0, "{clip} at {eye}");
            }
        }
        // The margin is 7.5 m and a step is 1 m, so each cascade lasts for 8 steps.
        assert_eq!(walk.chunk_by(|a, b| a.1 == b.1).count(), 200 / 8);
    }

    #[test]
    fn shadow_map_size_matches_wgsl() {
        let source = include_str!("../../../shaders/scene/shadow.wgsl");
        assert!(source.contains(&format!("const SHADOW_MAP_SIZE = {SHADOW_MAP_SIZE}.0;")));
    }
}
