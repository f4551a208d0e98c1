//! The objective: find every scannable, then reach the `Goal` if the level has one.

use glam::Vec3;

use crate::level::{Level, Marker};

/// Distances from the center of the player's body.
const PICKUP_RADIUS_M: f32 = 1.2;
const GOAL_RADIUS_M: f32 = 4.0;
/// A scannable larger than this stays in the level when it is found.
const MAX_PICKUP_SIZE_M: f32 = 3.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Quest {
    /// Indexed by scannable.
    pub found: Vec<bool>,
    /// Indexed by scannable: found, and small enough to have been picked up.
    pub taken: Vec<bool>,
    /// The game time at which it was completed.
    pub finished_at_s: Option<f32>,
}

impl Quest {
    pub(super) fn new(level: &Level) -> Self {
        let none = vec![false; level.scannables.len()];
        Self { found: none.clone(), taken: none, finished_at_s: None }
    }

    pub fn count_found(&self) -> usize {
        self.found.iter().filter(|&&found| found).count()
    }

    /// Whether the level has scannables and all are found.
    pub fn has_all(&self) -> bool {
        !self.found.is_empty() && !self.found.contains(&false)
    }

    /// Returns the scannable that this step found, if any.
    pub(super) fn step(&mut self, level: &Level, body_center: Vec3, time_s: f32) -> Option<usize> {
        let at_goal = || {
            level
                .find_marker(Marker::GOAL)
                .is_none_or(|goal| goal.position.distance(body_center) < GOAL_RADIUS_M)
        };
        if self.has_all() && at_goal() {
            self.finished_at_s.get_or_insert(time_s);
        }
        let max_distance_m = PICKUP_RADIUS_M * level.compute_scale_factor().min(1.0);
        let is_near = |index: &usize| {
            level.scannables[*index].bounds.compute_distance_to(body_center) < max_distance_m
        };
        let index = (0..self.found.len()).filter(|&index| !self.found[index]).find(is_near)?;
        self.found[index] = true;
        self.taken[index] =
            level.scannables[index].bounds.get_size().max_element() <= MAX_PICKUP_SIZE_M;
        Some(index)
    }
}
