//! The custom properties that level authors put on nodes, meshes and materials.

use gltf::json::Extras;
use serde_json::Value;

/// `None` is an absent tag, which is inherited.
#[derive(Clone, Debug, Default)]
pub(super) struct Tags {
    pub noise_mask: Option<bool>,
    pub no_scan: Option<bool>,
    pub scannable: Option<bool>,
    pub label: Option<String>,
    pub hint: Option<String>,
}

impl Tags {
    pub fn from_extras(extras: &Extras) -> Self {
        let extras: Option<Value> =
            extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok());
        let Some(extras) = extras else { return Self::default() };
        let get_text =
            |key| extras.get(key)?.as_str().filter(|text| !text.is_empty()).map(String::from);
        Self {
            noise_mask: extras.get("noise_mask").map(is_truthy),
            no_scan: extras.get("no_scan").map(is_truthy),
            // Any text is a label, even "0" or "false".
            scannable: extras
                .get("scannable")
                .map(|value| is_truthy(value) || get_text("scannable").is_some()),
            label: get_text("scannable"),
            hint: get_text("hint"),
        }
    }

    /// Fills absent tags from `parent`. Hints are not inherited.
    pub fn inherit_from(self, parent: &Self) -> Self {
        Self {
            noise_mask: self.noise_mask.or(parent.noise_mask),
            no_scan: self.no_scan.or(parent.no_scan),
            scannable: self.scannable.or(parent.scannable),
            label: self.label.or_else(|| parent.label.clone()),
            hint: self.hint,
        }
    }
}

/// Blender writes true as `true`, `1` or `1.0`, depending on its version and the property's type.
fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Bool(value) => *value,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => {
            !["", "0", "false", "no", "off"].contains(&text.trim().to_lowercase().as_str())
        }
        _ => false,
    }
}
