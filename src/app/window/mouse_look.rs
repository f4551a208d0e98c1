//! Converts pointer events to one motion per frame, for relative and absolute pointers.
//!
//! On X11 and Windows, winit reports the *position* of an absolute pointer (remote desktop, virtual
//! machine, pen tablet) as the `delta` of `MouseMotion`, with no flag. This module detects such
//! values, and then uses the cursor's displacement instead.

use glam::{UVec2, Vec2};
use winit::{event::WindowEvent, window::CursorGrabMode};

/// A shorter raw value is always treated as a delta.
const MIN_POSITION_COUNTS: f32 = 32.0;
/// No mouse reports a larger delta in one event. Positions range up to 65535.
const MAX_DELTA_COUNTS: f32 = 4096.0;
/// The upper bound of one raw delta, per pixel that the cursor moves in the whole frame.
const MAX_COUNTS_PER_PX: f32 = 4.0;
/// An absolute pointer has a finite range, so the view keeps turning while the cursor is within
/// this distance of the window's left or right edge.
const EDGE_WIDTH_PX: f32 = 8.0;
const EDGE_SPEED_COUNTS_S: f32 = 900.0;

#[derive(Default)]
pub(super) struct MouseLook {
    /// The raw values since the previous frame.
    raw_values: Vec<Vec2>,
    /// The last raw value, until its duplicate arrives or the cursor moves.
    expected_duplicate: Option<Vec2>,
    /// `None` while the cursor is outside the window.
    cursor_px: Option<Vec2>,
    cursor_delta_px: Vec2,
    had_raw_values: bool,
    is_absolute: bool,
}

impl MouseLook {
    pub fn is_absolute(&self) -> bool {
        self.is_absolute
    }

    pub fn handle_window_event(&mut self, event: &WindowEvent, is_captured: bool) {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                let position = Vec2::new(position.x as f32, position.y as f32);
                if let Some(previous) = self.cursor_px.replace(position)
                    && is_captured
                {
                    self.cursor_delta_px += position - previous;
                }
                self.expected_duplicate = None;
            }
            WindowEvent::CursorLeft { .. } => self.cursor_px = None,
            _ => {}
        }
    }

    /// Set `is_duplicated` if the system sends each value twice in succession.
    pub fn record_raw_value(&mut self, value: Vec2, is_duplicated: bool) {
        if self.expected_duplicate.take() != Some(value) {
            self.expected_duplicate = is_duplicated.then_some(value);
            self.raw_values.push(value);
        }
    }

    /// Returns the motion since the previous call, in mouse counts. A pixel equals one count.
    pub fn take_motion(
        &mut self,
        grab_mode: CursorGrabMode,
        window_size: UVec2,
        elapsed_s: f32,
    ) -> Vec2 {
        let cursor_delta_px = std::mem::take(&mut self.cursor_delta_px);
        let free_cursor_px = self.cursor_px.filter(|_| grab_mode != CursorGrabMode::Locked);
        let far_edge_px = window_size.as_vec2() - EDGE_WIDTH_PX;
        // On an axis where the cursor is blocked, its displacement does not bound the delta.
        let max_delta = free_cursor_px
            .map_or(Vec2::INFINITY, |cursor_px| {
                let bound =
                    MIN_POSITION_COUNTS + MAX_COUNTS_PER_PX * cursor_delta_px.max(Vec2::ZERO);
                Vec2::select(cursor_px.cmplt(far_edge_px), bound, Vec2::INFINITY)
            })
            .min(Vec2::splat(MAX_DELTA_COUNTS));

        let is_delta =
            |value: &Vec2| value.min_element() < 0.0 || value.length() < MIN_POSITION_COUNTS;
        let is_position = |value: &Vec2| !is_delta(value) && value.cmpgt(max_delta).any();
        let has_delta = self.raw_values.iter().any(is_delta);
        let has_position = self.raw_values.iter().any(is_position);
        // Some remote desktops only warp the cursor. A frame boundary can also separate a raw value
        // from its cursor event, so the previous frame must have none either.
        let has_raw_values = !self.raw_values.is_empty();
        let had_raw_values = std::mem::replace(&mut self.had_raw_values, has_raw_values);
        let is_warped = !has_raw_values
            && !had_raw_values
            && free_cursor_px.is_some()
            && cursor_delta_px != Vec2::ZERO;
        // A mouse that reverses within a frame has large deltas and a small displacement.
        self.is_absolute = !has_delta && (self.is_absolute || has_position || is_warped);
        let raw_motion: Vec2 =
            self.raw_values.drain(..).filter(|value| value.max_element() <= MAX_DELTA_COUNTS).sum();
        if !self.is_absolute {
            return raw_motion;
        }
        let edge_direction = free_cursor_px.map_or(0.0, |cursor_px| {
            f32::from(cursor_px.x >= far_edge_px.x) - f32::from(cursor_px.x < EDGE_WIDTH_PX)
        });
        cursor_delta_px + Vec2::X * edge_direction * EDGE_SPEED_COUNTS_S * elapsed_s
    }
}
