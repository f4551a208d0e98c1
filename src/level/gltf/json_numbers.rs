//! glTF allows an integer to be written as `4.0` or `4e0`, which serde reads only as a float.

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Deserializes `text`. The slower path through `Value` runs only after a type mismatch.
pub(super) fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    let describe_error = |error: serde_json::Error| {
        let description = if error.is_eof() { "is truncated" } else { "is not valid glTF 2.0" };
        anyhow!("the JSON {description} ({error}); re-export the file")
    };
    let error = match serde_json::from_str(text) {
        Ok(parsed) => return Ok(parsed),
        Err(error) => error,
    };
    if !error.is_data() {
        return Err(describe_error(error));
    }
    let mut value: Value = serde_json::from_str(text).map_err(describe_error)?;
    // The first error has the line number in the file, so it is kept unless the value changes.
    match normalize_integers(&mut value) {
        true => T::deserialize(value).map_err(describe_error),
        false => Err(describe_error(error)),
    }
}

/// Replaces each float that equals a `u32` with that integer. Returns whether there was any.
pub(super) fn normalize_integers(value: &mut Value) -> bool {
    let visit = |changed, child| normalize_integers(child) | changed;
    match value {
        Value::Array(items) => items.iter_mut().fold(false, visit),
        Value::Object(fields) => fields.values_mut().fold(false, visit),
        Value::Number(number) if number.is_f64() => {
            let integer = number.as_f64().filter(|&float| f64::from(float as u32) == float);
            integer.map(|integer| *number = (integer as u32).into()).is_some()
        }
        _ => false,
    }
}
