//! Run-time overrides that blend over the stored settings without changing them.

use glam::FloatExt;

use super::{
    reflect::{SetError, SettingsReflect},
    value::Value,
};

/// A weighted set of overrides.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Higher priorities are applied later, so they take precedence.
    pub priority: i32,
    /// From 0 (no effect) to 1 (replaces the value). Non-numeric values switch at 0.5.
    pub weight: f32,
    /// Keys and the values they have at full weight.
    pub overrides: Vec<(&'static str, Value)>,
}

/// Returns a copy of `base` with `layers` blended over it.
pub fn apply_layers<T: SettingsReflect + Clone>(
    base: &T,
    mut layers: Vec<Layer>,
) -> Result<T, SetError> {
    layers.retain(|layer| layer.weight > 0.0);
    layers.sort_by_key(|layer| layer.priority);
    let mut blended = base.clone();
    for layer in &layers {
        for (key, override_value) in &layer.overrides {
            let base_value = blended.get(key).ok_or(SetError::UnknownKey)?;
            blended.set(key, &blend_values(base_value, override_value, layer.weight))?;
        }
    }
    Ok(blended)
}

fn blend_values(base_value: Value, override_value: &Value, weight: f32) -> Value {
    // The clamp prevents rounding error from leaving the valid range.
    let mix = |(&from, &to): (&f32, &f32)| from.lerp(to, weight).clamp(from.min(to), from.max(to));
    match (base_value, override_value) {
        (Value::Number(from), Value::Number(to)) => Value::Number(mix((&from, to))),
        (Value::Numbers(from), Value::Numbers(to)) => {
            Value::Numbers(from.iter().zip(to).map(mix).collect())
        }
        (base_value, _) if weight < 0.5 => base_value,
        _ => override_value.clone(),
    }
}
