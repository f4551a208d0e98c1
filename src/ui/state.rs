//! The read-only input of one UI frame.

use std::collections::BTreeMap;

use super::layout::Layout;
use crate::{
    game::{Game, Pause},
    render::{Frame, PassTime},
    settings::{Field, Value},
};

#[derive(Clone, Copy)]
pub struct UiState<'a> {
    pub frame: &'a Frame,
    pub game: &'a Game,
    /// The scan's recharge progress, from 0 to 1.
    pub charge: f32,
    pub pause: Pause,
    pub layout: &'a Layout,
    /// Every setting, with its effective value.
    pub fields: &'a [Field],
    pub is_hud_visible: bool,
    /// `None` while the inspector is closed.
    pub inspector: Option<&'a InspectorView<'a>>,
    /// The keyboard layout's labels by key name, such as `KeyW`. Other keys have their US label.
    pub key_labels: Option<&'a BTreeMap<String, char>>,
    pub notifications: &'a [Notification],
    /// From 0 to 1, while a level is loading.
    pub load_progress: Option<f32>,
}

impl UiState<'_> {
    pub(super) fn get_value(&self, key: &str) -> Option<&Value> {
        self.fields.iter().find(|field| field.key == key).map(|field| &field.value)
    }

    /// Returns the label of the key in the setting `keys.{name}`.
    pub(super) fn get_key_label(&self, name: &str) -> String {
        let Some(Value::Text(code)) = self.get_value(&format!("keys.{name}")) else {
            return String::new();
        };
        if let Some(label) = self.key_labels.and_then(|labels| labels.get(code)) {
            return label.to_string();
        }
        let label =
            code.trim_start_matches("Key").trim_start_matches("Digit").trim_start_matches("Arrow");
        match label {
            "Escape" => "Esc",
            "ShiftLeft" => "Shift",
            "ControlLeft" => "Ctrl",
            label => label,
        }
        .into()
    }
}

/// The data that only the inspector reads.
#[derive(Clone, Copy, Default)]
pub struct InspectorView<'a> {
    /// Indexed like [`UiState::fields`].
    pub defaults: &'a [Field],
    pub preset_names: &'a [String],
    pub can_undo: bool,
    pub can_redo: bool,
    /// Whether `--preset` or `--set` sets a value that is not saved.
    pub has_overrides: bool,
    /// The age of the frozen pulse, if there is one.
    pub frozen_age_s: Option<f32>,
    pub is_ping_pong_enabled: bool,
    /// The radiance that the ring adds, from its trailing edge to its front.
    pub ring_profile: &'a [[f32; 4]],
    /// Oldest first.
    pub frame_times_ms: &'a [f32],
    /// From the most recent timed frame.
    pub pass_times: &'a [PassTime],
    pub adapter_name: &'a str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notification {
    pub text: String,
    pub is_error: bool,
}
