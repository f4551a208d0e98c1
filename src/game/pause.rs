//! The menu's animation. It runs on real time, since game time stops behind it.
//!
//! Only one number changes, at a constant rate, and every track is a function of it. So reversing
//! half-way cannot jump, and the frame rate cannot matter.

use keyframe::{
    AnimationSequence, EasingFunction, Keyframe,
    functions::{EaseInOut, EaseOutQuart, Linear},
};

const DURATION_S: f32 = 0.55;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pause {
    /// From 0 (closed) to 1 (open).
    pub progress: f32,
    /// Whether `progress` is increasing.
    pub opening: bool,
}

/// The animated values, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PauseTracks {
    pub blur: f32,
    /// The panels' slide in from the sides.
    pub slide: f32,
    /// The text's opacity.
    pub text: f32,
}

impl Pause {
    pub fn advance_time(&mut self, elapsed_s: f32) {
        let direction = if self.opening { 1.0 } else { -1.0 };
        self.progress = (self.progress + direction * elapsed_s / DURATION_S).clamp(0.0, 1.0);
    }

    /// The game stays paused until the menu has fully closed.
    pub fn is_paused(&self) -> bool {
        self.opening || self.progress > 0.0
    }

    /// Whether the menu is fully open.
    pub fn is_at_rest(&self) -> bool {
        self.opening && self.progress == 1.0
    }

    pub fn sample_tracks(&self) -> PauseTracks {
        PauseTracks {
            blur: self.sample_track(0.0, 0.7, EaseInOut),
            slide: self.sample_track(0.1, 0.9, EaseOutQuart),
            text: self.sample_track(0.5, 1.0, EaseInOut),
        }
    }

    /// Returns 0 up to progress `start`, and 1 from progress `end`.
    fn sample_track(
        &self,
        start: f32,
        end: f32,
        easing: impl EasingFunction + Send + Sync + 'static,
    ) -> f32 {
        let mut sequence = AnimationSequence::from(vec![
            Keyframe::new(0.0, 0.0, easing),
            Keyframe::new(1.0, end - start, Linear),
        ]);
        sequence.advance_to(f64::from(self.progress - start));
        sequence.now()
    }
}
