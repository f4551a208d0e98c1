//! The labels of the physical keys in the active keyboard layout.

use std::collections::BTreeMap;

use winit::{
    event::WindowEvent,
    keyboard::{Key, KeyCode, PhysicalKey},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

use crate::app::platform;

/// Maps a key's name in the settings, such as `KeyW`, to its label.
pub(super) struct KeyLabels(BTreeMap<String, char>);

impl KeyLabels {
    pub fn new() -> Self {
        let mut labels = Self(BTreeMap::new());
        labels.query_layout();
        labels
    }

    pub fn get_labels(&self) -> &BTreeMap<String, char> {
        &self.0
    }

    /// winit has no event for a layout change, so this detects one from the key presses. They are
    /// also the only source of labels where the layout cannot be queried.
    pub fn handle_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::Focused(true) => self.query_layout(),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                let character = match event.key_without_modifiers() {
                    Key::Character(text) => text.chars().next(),
                    Key::Dead(character) => character,
                    _ => None,
                };
                if let (PhysicalKey::Code(code), Some(character)) = (event.physical_key, character)
                    && self.set_label(code, character)
                {
                    self.query_layout();
                    self.set_label(code, character);
                }
            }
            _ => {}
        }
    }

    pub fn query_layout(&mut self) {
        for (code, character) in platform::query_keyboard_layout() {
            self.set_label(code, character);
        }
    }

    /// Returns whether the label changed. Space, Tab and the numeric keypad keep their names.
    fn set_label(&mut self, code: KeyCode, character: char) -> bool {
        let name = format!("{code:?}");
        if character.is_control() || character.is_whitespace() || name.starts_with("Numpad") {
            return false;
        }
        // The uppercase of ß is SS, which is not the key's label.
        let label = character.to_uppercase().to_string().parse().unwrap_or(character);
        self.0.insert(name, label) != Some(label)
    }
}
