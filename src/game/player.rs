//! Walking, jumping and flying.
//!
//! The body is a capsule that starts at step height, and the feet are five downward rays. So steps
//! need no special case, and the player falls through exactly those holes that are wider than the feet.

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};
use rapier3d::parry::shape::Capsule;

use super::{
    collision::RayHit,
    collision_query::CollisionQuery,
    settings::{PlayerSettings, STEP_S},
};

/// The eye's height above the feet.
pub const EYE_HEIGHT_M: f32 = 1.65;
const HEIGHT_M: f32 = 1.8;
const BODY_RADIUS_M: f32 = 0.32;
/// The tallest step that is walked up, and the deepest that is walked down without a fall.
const STEP_HEIGHT_M: f32 = 0.5;
/// The step height while falling through a hole in the mask.
const HOLE_STEP_HEIGHT_M: f32 = 0.08;
const FOOT_RADIUS_M: f32 = 0.2;
const FOOTPRINT: [Vec3; 5] = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
/// Exponential smoothing rates in 1/s: of the velocity, and of the eye after a step.
const GROUND_DAMPING: f32 = 14.0;
const AIR_DAMPING: f32 = 3.0;
const EYE_DAMPING: f32 = 14.0;
const TERMINAL_SPEED_M_S: f32 = 50.0;
/// The duration of the jump buffer and of coyote time.
const JUMP_GRACE_S: f32 = 0.12;
const MAX_PITCH: f32 = FRAC_PI_2 - 0.01;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveInput {
    /// Right and forwards, each from −1 to 1.
    pub walk: Vec2,
    /// Up, from −1 to 1, while flying.
    pub rise: f32,
    pub sprint: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    /// The point between the feet.
    pub feet: Vec3,
    /// Radians to the left of −Z.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
    /// Flying disables collision.
    pub flying: bool,
    /// Whether the feet are on walkable ground.
    pub grounded: bool,
    velocity: Vec3,
    /// How far the eye lags behind a step up or down.
    eye_lag_m: f32,
    in_hole: bool,
    jump_buffer_s: f32,
    coyote_time_s: f32,
}

impl Player {
    /// Returns a stationary player with the eye at `eye`, looking along `forward`.
    pub fn from_eye(eye: Vec3, forward: Vec3, flying: bool) -> Self {
        let mut player = Self { feet: eye - Vec3::Y * EYE_HEIGHT_M, flying, ..Self::default() };
        player.look_along(forward);
        player
    }

    /// Returns a stationary player at `feet`, with the same orientation.
    pub(super) fn with_position(&self, feet: Vec3) -> Self {
        Self { feet, yaw: self.yaw, pitch: self.pitch, ..Self::default() }
    }

    pub fn get_eye(&self) -> Vec3 {
        self.feet + Vec3::Y * (EYE_HEIGHT_M - self.eye_lag_m)
    }

    /// Returns the feet's position or, while flying, the eye's.
    pub fn get_scan_origin(&self) -> Vec3 {
        if self.flying { self.get_eye() } else { self.feet }
    }

    /// Returns the rotation from −Z to the view direction.
    pub fn get_rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    /// Returns the horizontal direction that the player faces.
    pub fn get_heading(&self) -> Vec3 {
        -Vec3::new(self.yaw.sin(), 0.0, self.yaw.cos())
    }

    pub fn look_along(&mut self, forward: Vec3) {
        let horizontal = forward.xz().try_normalize().unwrap_or(Vec2::NEG_Y);
        self.yaw = (-horizontal.x).atan2(-horizontal.y);
        self.pitch = forward.y.atan2(forward.xz().length());
    }

    /// Turns right and down by these angles.
    pub fn turn(&mut self, radians: Vec2) {
        self.yaw = (self.yaw - radians.x) % std::f32::consts::TAU;
        self.pitch = (self.pitch - radians.y).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Jumps now, or on landing if that is very soon.
    pub fn jump(&mut self) {
        self.jump_buffer_s = JUMP_GRACE_S;
    }

    pub fn toggle_flying(&mut self) {
        *self = Self { flying: !self.flying, ..self.with_position(self.feet) };
    }

    pub(super) fn step(&mut self, move_input: MoveInput, query: &CollisionQuery<'_>) {
        let settings = query.game_settings.player;
        let speed_factor = if move_input.sprint { settings.sprint } else { 1.0 };
        let target_velocity = Vec3::new(move_input.walk.x, 0.0, -move_input.walk.y)
            .clamp_length_max(1.0)
            * speed_factor;
        self.eye_lag_m *= 1.0 - compute_smoothing_factor(EYE_DAMPING);
        if self.flying {
            let target_velocity = (self.get_rotation() * target_velocity
                + Vec3::Y * move_input.rise * speed_factor)
                * settings.fly_speed;
            self.velocity =
                self.velocity.lerp(target_velocity, compute_smoothing_factor(GROUND_DAMPING));
            self.feet += self.velocity * STEP_S;
        } else {
            self.update_jump(settings);
            self.walk(
                Quat::from_rotation_y(self.yaw) * target_velocity * settings.walk_speed,
                query,
            );
            self.update_vertical_motion(query);
        }
    }

    fn update_jump(&mut self, settings: &PlayerSettings) {
        self.coyote_time_s = if self.grounded { JUMP_GRACE_S } else { self.coyote_time_s - STEP_S };
        if self.jump_buffer_s > 0.0 && self.coyote_time_s > 0.0 {
            self.velocity.y = (2.0 * settings.gravity * settings.jump_height).sqrt();
            (self.grounded, self.jump_buffer_s, self.coyote_time_s) = (false, 0.0, 0.0);
        }
        self.jump_buffer_s -= STEP_S;
    }

    fn walk(&mut self, target_velocity: Vec3, query: &CollisionQuery<'_>) {
        let damping =
            compute_smoothing_factor(if self.grounded { GROUND_DAMPING } else { AIR_DAMPING });
        self.velocity = self.velocity.lerp(target_velocity.with_y(self.velocity.y), damping);
        let mut motion = self.velocity.with_y(0.0) * STEP_S;
        // A slope that is too steep stops the feet before the body touches it.
        let ahead = cast_foot_rays(self.feet + motion, STEP_HEIGHT_M, STEP_HEIGHT_M, query);
        if !ahead.iter().any(|hit| is_walkable(hit, query))
            && let Some(slope) = ahead.iter().find(|hit| hit.point.y > self.feet.y)
        {
            let downhill = slope.normal.with_y(0.0).normalize_or_zero();
            motion -= downhill * motion.dot(downhill).min(0.0);
        }
        self.feet += self.slide(motion, query);
    }

    fn update_vertical_motion(&mut self, query: &CollisionQuery<'_>) {
        let gravity = query.game_settings.player.gravity;
        let drop_m = (gravity * STEP_S / 2.0 - self.velocity.y) * STEP_S;
        let above_m = if self.in_hole { HOLE_STEP_HEIGHT_M } else { STEP_HEIGHT_M };
        let below_m = if self.grounded { STEP_HEIGHT_M } else { drop_m };
        let hits =
            if drop_m > 0.0 { cast_foot_rays(self.feet, above_m, below_m, query) } else { vec![] };
        let ground = hits.iter().filter(|hit| is_walkable(hit, query)).map(|hit| hit.point.y);

        if let Some(ground_y) = ground.reduce(f32::max) {
            let rise_m = ground_y - self.feet.y;
            // Stepping up under a low ceiling must not push the head through it.
            let rise_m = if rise_m > 0.0 { self.slide(Vec3::Y * rise_m, query).y } else { rise_m };
            self.eye_lag_m += if self.grounded { rise_m } else { rise_m.max(0.0) };
            self.feet.y += rise_m;
            (self.grounded, self.in_hole, self.velocity.y) = (true, false, 0.0);
            return;
        }
        self.in_hole |=
            drop_m > 0.0 && query.is_over_mask(self.feet + Vec3::Y * above_m, above_m + below_m);
        let displacement = self.slide(Vec3::NEG_Y * drop_m, query);
        self.feet += displacement;
        let is_blocked = displacement.y.abs() < drop_m.abs() / 10.0;
        // A player wedged between steep slopes counts as grounded, and so can jump.
        self.grounded = is_blocked && drop_m > 0.0;
        self.velocity.y = match is_blocked {
            true => 0.0,
            false => (self.velocity.y - gravity * STEP_S).max(-TERMINAL_SPEED_M_S),
        };
    }

    fn slide(&self, motion: Vec3, query: &CollisionQuery<'_>) -> Vec3 {
        let body = Capsule::new_y((HEIGHT_M - STEP_HEIGHT_M) / 2.0 - BODY_RADIUS_M, BODY_RADIUS_M);
        let center = self.feet + Vec3::Y * (HEIGHT_M + STEP_HEIGHT_M) / 2.0;
        query.slide(&body, center, motion, self.in_hole)
    }
}

/// Returns the interpolation factor of exponential smoothing for one step.
fn compute_smoothing_factor(damping: f32) -> f32 {
    1.0 - (-damping * STEP_S).exp()
}

fn cast_foot_rays(
    feet: Vec3,
    above_m: f32,
    below_m: f32,
    query: &CollisionQuery<'_>,
) -> Vec<RayHit> {
    let start = |offset: &Vec3| feet + offset * FOOT_RADIUS_M + Vec3::Y * above_m;
    let cast_ray = |start| query.cast_ray(start, Vec3::NEG_Y, above_m + below_m);
    FOOTPRINT.iter().map(start).filter_map(cast_ray).collect()
}

pub(super) fn is_walkable(hit: &RayHit, query: &CollisionQuery<'_>) -> bool {
    hit.normal.y >= query.game_settings.scan.slope_limit.to_radians().cos()
}
