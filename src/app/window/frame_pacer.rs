//! Schedules the next frame, and measures the time between frames.

use std::time::Duration;

use crate::app::platform::Instant;

pub(super) struct FramePacer {
    /// `None` after an idle period, which must not count as frame time.
    previous_frame_start: Option<Instant>,
    deadline: Option<Instant>,
}

impl FramePacer {
    pub fn new() -> Self {
        Self { previous_frame_start: None, deadline: Some(Instant::now()) }
    }

    /// Returns the seconds since the previous call, or `None` after [`Self::reset_clock`].
    pub fn begin_frame(&mut self) -> Option<f32> {
        let previous_frame_start = self.previous_frame_start.replace(Instant::now())?;
        Some(previous_frame_start.elapsed().as_secs_f32())
    }

    pub fn reset_clock(&mut self) {
        self.previous_frame_start = None;
    }

    pub fn request_redraw(&mut self) {
        self.schedule_redraw(Duration::ZERO);
    }

    /// Replaces the deadline. A `delay` of `Duration::MAX` removes it.
    pub fn schedule_redraw(&mut self, delay: Duration) {
        self.deadline = Instant::now().checked_add(delay);
    }

    pub fn get_deadline(&self) -> Option<Instant> {
        self.deadline
    }
}
