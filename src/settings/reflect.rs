//! Access to settings by string key.

use std::ops::RangeInclusive;

use super::value::{Kind, Setting, Value};

/// One setting's metadata and current value.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// `section.name`, or only the name within a single section.
    pub key: String,
    /// Its description.
    pub help: String,
    /// Its physical unit; empty if it is dimensionless.
    pub unit: &'static str,
    /// Its valid range, if it is numeric.
    pub range: Option<RangeInclusive<f32>>,
    /// Its type, which selects the editor widget.
    pub kind: Kind,
    /// Its current value.
    pub value: Value,
}

impl Field {
    /// Returns the part of the key before the dot.
    pub fn get_section(&self) -> &str {
        self.key.split_once('.').map_or("", |(section, _)| section)
    }

    /// Returns the part of the key after the dot.
    pub fn get_name(&self) -> &str {
        self.key.split_once('.').map_or(&self.key, |(_, name)| name)
    }
}

/// The reason why a setting was not changed.
#[derive(Clone, Debug, PartialEq)]
pub enum SetError {
    /// No setting has the key.
    UnknownKey,
    /// The value has the wrong type or is out of range. The string describes the valid values.
    Expected(String),
}

/// Settings that can be listed, read and written by key.
pub trait SettingsReflect {
    /// Returns every setting, in declaration order.
    fn fields(&self) -> Vec<Field>;

    /// Returns the value of the setting `key`.
    fn get(&self, key: &str) -> Option<Value>;

    /// Sets the setting `key` to `value`. On error, nothing changes.
    fn set(&mut self, key: &str, value: &Value) -> Result<(), SetError>;
}

/// Stores `value` in `setting`. Numbers outside `range`, and therefore NaN, are rejected.
pub fn assign_checked<T: Setting>(
    setting: &mut T,
    value: &Value,
    range: Option<RangeInclusive<f32>>,
    unit: &str,
) -> Result<(), SetError> {
    let is_in_range = |number: &f32| range.as_ref().is_none_or(|range| range.contains(number));
    *setting = T::from_value(value)
        .filter(|_| value.get_numbers().iter().all(is_in_range))
        .ok_or_else(|| SetError::Expected(T::KIND.describe(range.as_ref(), unit)))?;
    Ok(())
}
