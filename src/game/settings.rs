//! The settings that the simulation reads.

use crate::{
    effects::{
        mask::{MaskSettings, MaskTexture},
        scan::ScanSettings,
    },
    settings::settings,
};

/// The duration of one simulation step.
pub const STEP_S: f32 = 1.0 / 60.0;

settings! {
    pub struct PlayerSettings {
        /// The walking speed.
        walk_speed: f32 = 4.6, 0.1..=30.0, "m/s";
        /// The speed multiplier while sprinting.
        sprint: f32 = 1.7, 1.0..=5.0;
        /// The flying speed.
        fly_speed: f32 = 14.0, 1e-6..=1e8, "m/s";
        /// The height of a jump.
        jump_height: f32 = 1.1, 0.0..=10.0, "m";
        /// The gravitational acceleration.
        gravity: f32 = 20.0, 1.0..=100.0, "m/s²";
        /// After a fall of this height, the player respawns on the last safe ground.
        fall_limit: f32 = 14.0, 1.0..=10000.0, "m";
        /// The cooldown between two scans.
        recharge: f32 = 1.0, 0.0..=30.0, "s";
    }
}

settings! {
    /// Part of the `scan` section.
    pub struct RevealSettings {
        /// How long a scannable shows through walls once the front has reached it.
        reveal_time: f32 = 10.0, 0.0..=120.0, "s";
    }
}

/// These may change from one frame to the next.
#[derive(Clone, Copy)]
pub struct GameSettings<'a> {
    pub player: &'a PlayerSettings,
    pub scan: &'a ScanSettings,
    pub reveal: &'a RevealSettings,
    pub mask: &'a MaskSettings,
    pub mask_texture: &'a MaskTexture,
    /// The name patterns of `mask.materials`.
    pub mask_materials: &'a [String],
}
