//! How a pulse expands. Gameplay queries and the shaders use the same functions.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use super::{
    frustum::compute_y_up_from_world,
    settings::{ScanSettings, ScanStyle},
};

/// The number of pulses that can be drawn at once.
pub const MAX_PULSES: usize = 8;

/// One scan, expanding from its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pulse {
    /// Its origin in the world.
    pub origin: Vec3,
    /// The world direction of its cone's axis. The component along the up axis is ignored.
    pub heading: Vec3,
    /// The time since it was fired.
    pub age_s: f32,
}

impl Pulse {
    /// Creates a pulse whose cone, if it has one, points along −Z, or along +Y if +Z is up.
    pub fn new(origin: Vec3, age_s: f32) -> Self {
        Self { origin, heading: Vec3::NEG_Z, age_s }
    }

    /// Returns the radius of the front. It exceeds `settings.range` while the trail fades.
    pub fn compute_radius_m(&self, settings: &ScanSettings) -> f32 {
        settings.range * (self.age_s / settings.get_travel_time_s()).powf(settings.easing)
    }

    /// Whether the ring or the trail is visible.
    pub fn is_live(&self, settings: &ScanSettings) -> bool {
        let is_ring_visible = self.compute_radius_m(settings) < settings.range + settings.width;
        let is_trail_visible = settings.style == ScanStyle::Survey
            && self.age_s < settings.get_travel_time_s() + settings.trail_time;
        self.age_s >= 0.0 && (is_ring_visible || is_trail_visible)
    }

    /// Whether `point` is behind the front, in range, and inside the cone around the axis `up`.
    pub fn covers_point(&self, settings: &ScanSettings, point: Vec3, up: Vec3) -> bool {
        let offset = point - self.origin;
        let is_in_cone = || {
            let y_up_from_world = compute_y_up_from_world(up);
            let heading = self.compute_heading_xz(settings, y_up_from_world);
            let direction = (y_up_from_world * offset).xz().normalize_or(heading);
            heading.angle_to(direction).abs() <= settings.cone.to_radians() / 2.0
        };
        offset.length() <= self.compute_radius_m(settings).min(settings.range)
            && (settings.is_full_circle() || is_in_cone())
    }

    /// Returns the distance that the front covered in the last `trail_time`. For a younger pulse,
    /// its mean speed is extrapolated.
    pub(super) fn compute_trail_length_m(&self, settings: &ScanSettings) -> f32 {
        let span_s = settings.trail_time.min(self.age_s);
        let earlier = Self { age_s: self.age_s - span_s, ..*self };
        let speed = (self.compute_radius_m(settings) - earlier.compute_radius_m(settings)) / span_s;
        (speed * settings.trail_time).max(settings.width)
    }

    /// Returns the cone's axis after `settings.spin`, as a unit vector in the ground plane.
    pub(super) fn compute_heading_xz(
        &self,
        settings: &ScanSettings,
        y_up_from_world: Mat3,
    ) -> Vec2 {
        /// Below this length, the direction of a projected unit vector is rounding error.
        const MIN_LENGTH: f32 = 1e-4;
        let projected = (y_up_from_world * self.heading.normalize_or_zero()).xz();
        let heading =
            if projected.length() > MIN_LENGTH { projected.normalize() } else { Vec2::NEG_Y };
        Vec2::from_angle(settings.spin.to_radians() * self.age_s).rotate(heading)
    }
}
