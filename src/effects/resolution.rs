//! Keeps sizes on screen independent of the resolution.

/// Settings in pixels refer to a viewport of this height, and scale with the actual height.
pub const REFERENCE_HEIGHT_PX: f32 = 1080.0;
