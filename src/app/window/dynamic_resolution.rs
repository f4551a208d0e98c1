//! Dynamic resolution: adjusts the render scale to maintain 30 frames per second.
//!
//! A static scene is rendered once and cached, so it uses the full scale.

use crate::render::SceneSnapshot;

const TARGET_FRAME_MS: f32 = 1000.0 / 30.0;
/// Hysteresis: the scale increases only if this fraction of the frame budget is unused.
const HEADROOM_FRACTION: f32 = 0.3;
/// Below this scale, the loss of image quality outweighs the gain in frame rate.
const MIN_SCALE: f32 = 0.4;
const SCALE_STEP: f32 = 0.05;
/// The scale follows the median of this many frame times, which ignores a single spike.
const SAMPLE_COUNT: usize = 7;
/// The scene counts as static after this time, so that a short stop causes no slow full-scale
/// frame.
const STATIC_DELAY_MS: f32 = 500.0;

pub(super) struct DynamicResolution {
    /// Multiplies `render.scale` while the scene is changing.
    dynamic_scale: f32,
    frame_times_ms: Vec<f32>,
    previous_scene: Option<SceneSnapshot>,
    has_scene_changed: bool,
    static_time_ms: f32,
}

impl Default for DynamicResolution {
    fn default() -> Self {
        Self {
            dynamic_scale: 1.0,
            frame_times_ms: Vec::new(),
            previous_scene: None,
            has_scene_changed: false,
            static_time_ms: 0.0,
        }
    }
}

impl DynamicResolution {
    /// Returns the current multiplier of `render.scale`.
    pub fn get_scale(&self) -> f32 {
        if self.static_time_ms >= STATIC_DELAY_MS { 1.0 } else { self.dynamic_scale }
    }

    /// Scales the render settings of `scene`. Call it once per frame.
    pub fn apply_scale(&mut self, scene: &mut SceneSnapshot) {
        self.has_scene_changed = self.previous_scene.replace(scene.clone()).as_ref() != Some(scene);
        if self.has_scene_changed {
            self.static_time_ms = 0.0;
        }
        let render = &mut scene.settings.render;
        if render.adapt {
            render.scale *= self.get_scale();
            // Scaling the LOD threshold too keeps the same LODs, so none pops when the scale
            // changes.
            render.simplify *= self.get_scale();
        }
    }

    /// The time of a cached frame does not measure the GPU's speed, so it does not affect the
    /// scale.
    pub fn record_frame_time(&mut self, frame_ms: f32) {
        if self.has_scene_changed {
            self.update_scale(frame_ms);
        } else {
            self.static_time_ms += frame_ms;
        }
    }

    fn update_scale(&mut self, frame_ms: f32) {
        self.frame_times_ms.push(frame_ms);
        if self.frame_times_ms.len() < SAMPLE_COUNT {
            return;
        }
        self.frame_times_ms.sort_by(f32::total_cmp);
        let load = self.frame_times_ms[SAMPLE_COUNT / 2] / TARGET_FRAME_MS;
        self.frame_times_ms.clear();
        // Frame time is proportional to the pixel count, which is quadratic in the scale.
        let target_scale = match load {
            _ if load > 1.0 + SCALE_STEP => {
                (self.dynamic_scale / load.sqrt()).min(self.dynamic_scale - SCALE_STEP)
            }
            _ if load < 1.0 - HEADROOM_FRACTION => self.dynamic_scale + SCALE_STEP,
            _ => self.dynamic_scale,
        };
        self.dynamic_scale =
            ((target_scale / SCALE_STEP).round() * SCALE_STEP).clamp(MIN_SCALE, 1.0);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{app::state::AppState, level::Level};

    fn simulate_converged_scale(initial_scale: f32, full_size_ms: f32) -> f32 {
        let mut resolution =
            DynamicResolution { dynamic_scale: initial_scale, ..Default::default() };
        for _ in 0..300 {
            resolution
                .update_scale(full_size_ms * resolution.dynamic_scale * resolution.dynamic_scale);
        }
        resolution.dynamic_scale
    }

    #[test]
    fn scale_converges_within_frame_budget_and_recovers() {
        let scale = simulate_converged_scale(1.0, 100.0);
        assert!((23.0..=35.0).contains(&(100.0 * scale * scale)), "{scale}");
        assert_eq!(simulate_converged_scale(MIN_SCALE, 10.0), 1.0);
        assert_eq!(simulate_converged_scale(1.0, 5000.0), MIN_SCALE);
    }

    #[test]
    fn static_scene_uses_full_scale_until_camera_moves() {
        let level = Arc::new(Level::new_placeholder());
        let scene = AppState::new(level, Default::default()).build_frame(glam::UVec2::ONE).scene;
        let mut resolution = DynamicResolution::default();
        let mut simulate_frame = |x: f32, frame_ms: f32| {
            let mut scene = scene.clone();
            scene.camera.eye.x = x;
            resolution.apply_scale(&mut scene);
            resolution.record_frame_time(frame_ms);
            scene.settings.render.scale
        };
        (1..20).for_each(|step| _ = simulate_frame(step as f32, 1000.0));
        assert_eq!(simulate_frame(0.0, 1000.0), MIN_SCALE);
        (0..60).for_each(|_| _ = simulate_frame(0.0, 10.0));
        assert_eq!((simulate_frame(0.0, 10.0), simulate_frame(1.0, 10.0)), (1.0, MIN_SCALE));
    }
}
