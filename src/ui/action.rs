//! The requests that the UI returns. The app executes them.

use crate::{render::ViewMode, settings::Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Resume,
    Restart,
    Quit,
    /// Sets the setting with this key.
    Set(String, Value),
    /// Resets the setting with this key to its default.
    Reset(String),
    Undo,
    Redo,
    LoadPreset(String),
    SavePreset(String),
    /// Saves the values from `--preset` and `--set` too.
    KeepOverrides,
    OpenLevel,
    ShowView(ViewMode),
    /// Freezes the newest pulse at this age in seconds, or unfreezes it.
    Scrub(Option<f32>),
    /// Starts or stops the blur's ping-pong animation.
    PingPong(bool),
}
