//! Key bindings by physical key, so that WASD has the same position on every keyboard layout.

use serde::{Deserialize, de::IntoDeserializer};
use winit::keyboard::KeyCode;

use crate::settings::{Kind, Setting, Value, settings};

/// A physical key, named as in `KeyboardEvent.code`: `KeyE`, `Digit1`, `Space`, `ArrowUp`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key(pub KeyCode);

impl Setting for Key {
    const KIND: Kind = Kind::Key;

    fn to_value(&self) -> Value {
        Value::Text(format!("{:?}", self.0))
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::Text(name) = value else { return None };
        let parse_key_code = |name: &str| {
            KeyCode::deserialize(IntoDeserializer::<serde::de::value::Error>::into_deserializer(
                name,
            ))
            .ok()
        };
        // A single letter or digit is shorthand for its key.
        let spellings =
            [name.clone(), format!("Key{}", name.to_uppercase()), format!("Digit{name}")];
        spellings.iter().find_map(|name| parse_key_code(name)).map(Self)
    }
}

settings! {
    pub struct KeySettings {
        /// Move forward.
        forward: Key = Key(KeyCode::KeyW);
        /// Move backward.
        back: Key = Key(KeyCode::KeyS);
        /// Strafe left.
        left: Key = Key(KeyCode::KeyA);
        /// Strafe right.
        right: Key = Key(KeyCode::KeyD);
        /// Sprint.
        sprint: Key = Key(KeyCode::ShiftLeft);
        /// Jump, or ascend while flying.
        jump: Key = Key(KeyCode::Space);
        /// Descend while flying.
        descend: Key = Key(KeyCode::KeyC);
        /// Start a pulse at the player's position.
        scan: Key = Key(KeyCode::KeyQ);
        /// Toggle flying.
        fly: Key = Key(KeyCode::KeyF);
        /// Return to the spawn point.
        respawn: Key = Key(KeyCode::KeyR);
        /// Show the next view; with the sprint key, the previous one.
        next_view: Key = Key(KeyCode::KeyV);
        /// Toggle the pause menu.
        pause: Key = Key(KeyCode::Escape);
        /// Toggle the tuning panel.
        panel: Key = Key(KeyCode::Tab);
        /// Open a level with the file dialog.
        open: Key = Key(KeyCode::KeyO);
        /// Toggle full screen.
        fullscreen: Key = Key(KeyCode::F11);
        /// Save a screenshot in the working directory.
        screenshot: Key = Key(KeyCode::F12);
    }
}
