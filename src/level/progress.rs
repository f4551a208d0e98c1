//! Load progress, which another thread can read.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Counts meshes and images as they are decoded.
#[derive(Debug, Default)]
pub struct Progress {
    total_steps: AtomicUsize,
    completed_steps: AtomicUsize,
}

impl Progress {
    /// From 0 to 1.
    pub fn get_fraction(&self) -> f32 {
        self.completed_steps.load(Relaxed) as f32 / self.total_steps.load(Relaxed).max(1) as f32
    }

    pub(super) fn add_steps(&self, step_count: usize) {
        self.total_steps.fetch_add(step_count, Relaxed);
    }

    pub(super) fn complete_step(&self) {
        self.completed_steps.fetch_add(1, Relaxed);
    }
}
