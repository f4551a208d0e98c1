//! Every settings section, and its prefix in keys.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::keys::KeySettings;
use crate::{
    game::{PlayerSettings, RevealSettings},
    render::{CameraSettings, VisualSettings},
    settings::{SetError, SettingsReflect, Value, sections, settings},
};

settings! {
    /// The part of the `mask` section that refers to files and to the level.
    pub struct MaskSourceSettings {
        /// An image to use instead of the generated noise.
        texture: String = String::new();
        /// Also mask materials with these names; `*` and `?` are wildcards.
        materials: Vec<String> = Vec::new();
    }
}

settings! {
    /// The effects on the image behind the pause menu.
    pub struct MenuSettings {
        /// The blur of the image around the glass, as a fraction of `blur.sigma`.
        blur: f32 = 0.2, 0.0..=1.0;
        /// The desaturation of the image behind the menu.
        greyscale: f32 = 0.15, 0.0..=1.0;
        /// The darkening of the image behind the menu.
        darken: f32 = 0.15, 0.0..=1.0;
    }
}

settings! {
    pub struct ControlSettings {
        /// Scales the camera's rotation per unit of mouse motion.
        sensitivity: f32 = 1.0, 0.01..=20.0;
        /// Invert the mouse's vertical axis.
        invert_y: bool = false;
    }
}

settings! {
    pub struct DisplaySettings {
        /// Use a borderless full-screen window.
        fullscreen: bool = false;
        /// Limit `scan.front_glow` and `scan.spin`, and fade the menu in without sliding it.
        reduced_motion: bool = false;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub visual: VisualSettings,
    pub reveal: RevealSettings,
    pub mask_source: MaskSourceSettings,
    pub menu: MenuSettings,
    pub camera: CameraSettings,
    pub player: PlayerSettings,
    pub controls: ControlSettings,
    pub display: DisplaySettings,
    pub keys: KeySettings,
}

sections!(Settings {
    "scan" => visual.scene.scan,
    "scan" => reveal,
    "scan" => visual.scene.x_ray,
    "mask" => visual.scene.mask,
    "mask" => mask_source,
    "" => visual.effects,
    "glass" => visual.glass,
    "menu" => menu,
    "bloom" => visual.scene.bloom,
    "tone" => visual.scene.tone,
    "light" => visual.scene.light,
    "sky" => visual.scene.sky,
    "fog" => visual.scene.fog,
    "render" => visual.scene.render,
    "camera" => camera,
    "player" => player,
    "controls" => controls,
    "display" => display,
    "keys" => keys,
});

/// Keys with their values, applied in order.
pub type Overrides = Vec<(String, Value)>;

/// Changes by key. `None` resets the key to its default.
pub type Edits = BTreeMap<String, Option<Value>>;

pub fn find_override<'a>(overrides: &'a Overrides, key: &str) -> Option<&'a Value> {
    overrides.iter().rfind(|(entry_key, _)| entry_key == key).map(|(_, value)| value)
}

/// Returns false for the keys that depend on the player or the machine, which presets preserve.
pub fn is_preset_key(key: &str) -> bool {
    let excluded_sections = ["render.", "camera.", "player.", "controls.", "display.", "keys."];
    !excluded_sections.iter().any(|section| key.starts_with(section))
}

impl Settings {
    /// Returns whether `a` and `b` have the same effect on `key`. `None` keeps the current value.
    pub(super) fn is_equivalent(&self, key: &str, a: Option<&Value>, b: Option<&Value>) -> bool {
        let apply_value = |value: Option<&Value>| {
            let mut settings = self.clone();
            value.is_none_or(|value| settings.set(key, value).is_ok()).then_some(settings)
        };
        apply_value(a) == apply_value(b)
    }

    /// Sets `key` to `value`. The error gives the valid values or the most similar key.
    pub fn set_value(&mut self, key: &str, value: &Value) -> Result<()> {
        match self.set(key, value) {
            Ok(()) => Ok(()),
            Err(SetError::Expected(expected)) => bail!("{key} must be {expected}"),
            Err(SetError::UnknownKey) => {
                let compute_similarity = |known_key: &String| {
                    let name = known_key.rsplit('.').next().unwrap_or(known_key);
                    let name_bonus = if key.ends_with(name) { 0.2 } else { 0.0 };
                    strsim::normalized_damerau_levenshtein(known_key, &key.to_lowercase())
                        + name_bonus
                };
                let keys = self.fields().into_iter().map(|field| field.key);
                let nearest = keys
                    .max_by(|a, b| compute_similarity(a).total_cmp(&compute_similarity(b)))
                    .unwrap_or_default();
                bail!("unknown setting {key}; did you mean {nearest}?")
            }
        }
    }
}
